package rules

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// An Action is a player's choice. The zero Action is none of them.
type Action uint8

// The actions, in the order that breaks ties.
const (
	Stand Action = iota + 1
	Hit
	Double
	Split
	Surrender
)

var actionNames = [...]string{Stand: "stand", Hit: "hit", Double: "double", Split: "split", Surrender: "surrender"}

var actionLetters = [...]string{Stand: "s", Hit: "h", Double: "d", Split: "p", Surrender: "r"}

// Actions returns every action, in the order that breaks ties.
func Actions() [5]Action { return [5]Action{Stand, Hit, Double, Split, Surrender} }

// ParseAction reads an action's name, or its letter in a chart (S, H, D, P or R), in
// any letter case.
func ParseAction(text string) (Action, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	for _, action := range Actions() {
		if word == action.String() || word == actionLetters[action] {
			return action, nil
		}
	}
	return 0, fmt.Errorf("%w action %.40q; use stand, hit, double, split or surrender", ErrUnknown, text)
}

// Valid reports whether a is one of the five actions.
func (a Action) Valid() bool { return Stand <= a && a <= Surrender }

// String returns the action's name in lower case.
func (a Action) String() string {
	if !a.Valid() {
		return "Action(" + strconv.Itoa(int(a)) + ")"
	}
	return actionNames[a]
}

// MarshalText returns the form of [Action.String].
func (a Action) MarshalText() ([]byte, error) {
	if !a.Valid() {
		return nil, fmt.Errorf("%w action %v", ErrUnknown, a)
	}
	return []byte(a.String()), nil
}

// UnmarshalText reads the form of [ParseAction].
func (a *Action) UnmarshalText(text []byte) error {
	action, err := ParseAction(string(text))
	if err == nil {
		*a = action
	}
	return err
}

// An ActionSet is a set of actions. It is comparable, and its zero value is empty.
type ActionSet struct{ bits uint8 }

// NewActionSet returns the set of the valid actions among those given.
func NewActionSet(actions ...Action) ActionSet {
	var set ActionSet
	for _, action := range actions {
		set = set.With(action)
	}
	return set
}

// Has reports whether the set holds action.
func (s ActionSet) Has(action Action) bool { return s.bits>>action&1 != 0 }

// With returns the set with action added, if it is valid.
func (s ActionSet) With(action Action) ActionSet {
	if action.Valid() {
		s.bits |= 1 << action
	}
	return s
}

// Without returns the set with action taken out.
func (s ActionSet) Without(action Action) ActionSet { return ActionSet{s.bits &^ (1 << action)} }

// All yields the set's actions, in the order that breaks ties.
func (s ActionSet) All() iter.Seq[Action] {
	return func(yield func(Action) bool) {
		for action := Stand; action <= Surrender; action++ {
			if s.Has(action) && !yield(action) {
				return
			}
		}
	}
}

// String returns the names, as in "stand, hit, double".
func (s ActionSet) String() string {
	var names []string
	for action := range s.All() {
		names = append(names, action.String())
	}
	return strings.Join(names, ", ")
}

// MarshalText returns the form of [ActionSet.String].
func (s ActionSet) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the form of [ActionSet.String].
func (s *ActionSet) UnmarshalText(text []byte) error {
	var set ActionSet
	for name := range strings.FieldsSeq(strings.ReplaceAll(string(text), ",", " ")) {
		action, err := ParseAction(name)
		if err != nil {
			return err
		}
		set = set.With(action)
	}
	*s = set
	return nil
}
