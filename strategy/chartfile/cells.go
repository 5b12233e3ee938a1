package chartfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// A reading is what a cell says, before its row and the game are known.
type reading struct {
	actions strategy.Cell
	answer  answer
	// ifDAS makes the split depend on whether doubling after it is allowed.
	ifDAS bool
	// reversed marks a cell written with its fallback first, as in "H/D".
	reversed bool
}

func playing(actions ...rules.Action) reading { return reading{actions: strategy.NewCell(actions...)} }

func (r reading) splits() bool { return r.answer == yes || lists(r.actions, rules.Split) }

func (r reading) declines() bool { return r.answer == no || r.answer == blank }

func lists(cell strategy.Cell, action rules.Action) bool {
	return slices.Contains(cell.Actions(), action)
}

// An answer is a cell of a table that asks only whether to split, or to surrender.
type answer uint8

const (
	noAnswer answer = iota
	yes
	no
	blank
)

// actionNames are the words that name an action in a sentence.
var actionNames = map[string]rules.Action{
	"stand": rules.Stand, "stay": rules.Stand, "stick": rules.Stand, "hit": rules.Hit, "draw": rules.Hit,
	"double": rules.Double, "split": rules.Split, "surrender": rules.Surrender,
}

func isActionName(word string) bool { return actionNames[word] != 0 }

func namedActions(words []string) (actions []rules.Action) {
	for _, word := range words {
		if isActionName(word) {
			actions = append(actions, actionNames[word])
		}
	}
	return actions
}

// actionWords are in the order to try them, longest first where one starts another.
var actionWords = []struct {
	word   string
	action rules.Action
}{
	{"surrender", rules.Surrender}, {"surr", rules.Surrender}, {"sur", rules.Surrender},
	{"doubledown", rules.Double}, {"double", rules.Double}, {"dble", rules.Double}, {"dbl", rules.Double},
	{"split", rules.Split}, {"splt", rules.Split}, {"spl", rules.Split},
	{"stand", rules.Stand}, {"stnd", rules.Stand}, {"std", rules.Stand}, {"stay", rules.Stand}, {"stick", rules.Stand},
	{"hit", rules.Hit}, {"draw", rules.Hit},
	{"su", rules.Surrender}, {"sr", rules.Surrender}, {"sp", rules.Split}, {"st", rules.Stand}, {"dd", rules.Double}, {"db", rules.Double},
	{"s", rules.Stand}, {"h", rules.Hit}, {"d", rules.Double}, {"p", rules.Split}, {"r", rules.Surrender}, {"u", rules.Surrender},
}

var fillerWords = []string{"otherwise", "ifallowed", "ifpossible", "ifnot", "always", "else", "then", "or"}

var wholeCells = map[string]reading{
	"y": {answer: yes}, "yes": {answer: yes}, "true": {answer: yes},
	"n": {answer: no}, "no": {answer: no}, "false": {answer: no},
	"nosplit": {answer: no}, "dontsplit": {answer: no}, "donotsplit": {answer: no}, "neversplit": {answer: no},
	"yn": {answer: yes, ifDAS: true}, "splitifdas": {answer: yes, ifDAS: true},
	"ph": {actions: strategy.NewCell(rules.Split, rules.Hit), ifDAS: true},
	"hp": {actions: strategy.NewCell(rules.Split, rules.Hit), ifDAS: true},
	"pd": {actions: strategy.NewCell(rules.Split, rules.Double, rules.Hit), ifDAS: true},
	"ps": {actions: strategy.NewCell(rules.Split, rules.Stand), ifDAS: true},
}

// cellKey makes the spellings of a cell compare equal. It drops only separators: any
// other sign, as in "H?" or "S*", says something.
func cellKey(text string) string {
	return cmp.Or(strings.Map(func(char rune) rune {
		if unicode.IsSpace(char) || strings.ContainsRune(`/\|,;:.-_&'"()[]`, char) {
			return -1
		}
		return unicode.ToLower(char)
	}, text), text)
}

// parseCell reads the usual letters or words, in any case: "Dh", "D/S", "SU", "DoubleOrHit", "Y".
func parseCell(text string) (reading, bool) {
	if strings.Trim(text, "-.") == "" {
		return reading{answer: blank}, true
	}
	if len(text) > 60 {
		return reading{}, false
	}
	key := cellKey(text)
	if whole, ok := wholeCells[key]; ok {
		return whole, true
	}
	var actions []rules.Action
	for key != "" {
		action, rest, ok := cutAction(key)
		if !ok {
			return reading{}, false
		}
		if key = rest; action != 0 {
			actions = append(actions, action)
		}
	}
	if strings.Contains(text, "/") && len(actions) == 2 && alwaysLegal(actions[0]) && (actions[1] == rules.Double || actions[1] == rules.Surrender) {
		return reading{actions: strategy.NewCell(actions[1], actions[0]), reversed: true}, true
	}
	return playing(actions...), sensible(actions)
}

// cutAction takes an action or a filler word from the front of a key.
func cutAction(key string) (action rules.Action, rest string, ok bool) {
	for _, word := range fillerWords {
		if rest, ok := strings.CutPrefix(key, word); ok {
			return 0, rest, true
		}
	}
	for _, known := range actionWords {
		if rest, ok := strings.CutPrefix(key, known.word); ok {
			return known.action, rest, true
		}
	}
	return 0, key, false
}

func alwaysLegal(action rules.Action) bool { return action == rules.Hit || action == rules.Stand }

// sensible reports whether each action is listed once, and none after one that is
// always legal. "H/S" is a writer's doubt, not a fallback.
func sensible(actions []rules.Action) bool {
	for i, action := range actions {
		if slices.Contains(actions[:i], action) || i < len(actions)-1 && alwaysLegal(action) {
			return false
		}
	}
	return len(actions) > 0
}
