package chartfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// A reading is what a cell says, before its row and the game are known.
type reading struct {
	actions strategy.Cell
	answer  answer
	// ifDAS makes the split depend on whether doubling after it is allowed.
	ifDAS bool
}

// An answer is a cell of a table that asks only whether to split, or to surrender.
type answer uint8

const (
	noAnswer answer = iota
	yes
	no
	blank
)

// actionWords are in the order to try them, longest first where one starts another.
var actionWords = []struct {
	word   string
	action rules.Action
}{
	{"surrender", rules.Surrender}, {"surr", rules.Surrender}, {"sur", rules.Surrender},
	{"doubledown", rules.Double}, {"double", rules.Double}, {"dbl", rules.Double},
	{"split", rules.Split}, {"spl", rules.Split},
	{"stand", rules.Stand}, {"stay", rules.Stand}, {"stick", rules.Stand}, {"hit", rules.Hit}, {"draw", rules.Hit},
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
	"pd": {actions: strategy.NewCell(rules.Split, rules.Double, rules.Hit), ifDAS: true},
	"ps": {actions: strategy.NewCell(rules.Split, rules.Stand), ifDAS: true},
}

// parseCell reads letters or words, in any case: "Dh", "D/S", "SU", "DoubleOrHit", "Y".
func (f *File) parseCell(text string) (reading, bool) {
	if strings.Trim(text, "-.") == "" {
		return reading{answer: blank}, true
	}
	key := textfile.Key(text)
	if own, ok := f.legend[key]; ok {
		return own, true
	}
	if whole, ok := wholeCells[key]; ok {
		return whole, true
	}
	// A mark that is not a separator, as in "H?" or "S*", says something that is not known.
	if len(text) > 60 || strings.ContainsAny(text, "?*!=+@<>%$\x1b") {
		return reading{}, false
	}
	var actions []rules.Action
	for key != "" {
		var action rules.Action
		if action, key = cutAction(key); key == unknownWord {
			return reading{}, false
		} else if action != 0 {
			actions = append(actions, action)
		}
	}
	return reading{actions: strategy.NewCell(actions...)}, sensible(actions)
}

const unknownWord = "?"

// cutAction takes an action or a filler word from the front of a key.
func cutAction(key string) (action rules.Action, rest string) {
	for _, word := range fillerWords {
		if rest, ok := strings.CutPrefix(key, word); ok {
			return 0, rest
		}
	}
	for _, known := range actionWords {
		if rest, ok := strings.CutPrefix(key, known.word); ok {
			return known.action, rest
		}
	}
	return 0, unknownWord
}

// sensible reports whether each action is listed once, and none after one that is
// always legal. "H/S" is a writer's doubt, not a fallback.
func sensible(actions []rules.Action) bool {
	for i, action := range actions {
		if slices.Contains(actions[:i], action) || i < len(actions)-1 && (action == rules.Hit || action == rules.Stand) {
			return false
		}
	}
	return len(actions) > 0
}

// readLegend notes the codes that a line defines, as in "X = surrender, S = split",
// where they are not what this package would take them for.
func (f *File) readLegend(line string) {
	parts := strings.Split(strings.ReplaceAll(line, ":", "="), "=")
	for i, meaning := range parts[1:] {
		before := strings.FieldsFunc(parts[i], func(char rune) bool { return strings.ContainsRune(" \t,;|\"*`(", char) })
		if len(before) == 0 || len(before[len(before)-1]) > 3 {
			continue
		}
		code := before[len(before)-1]
		words := textfile.Words(meaning)
		if i+2 < len(parts) && len(words) > 0 {
			words = words[:len(words)-1] // the next code
		}
		if defined, ok := legendReading(words); ok && textfile.Key(code) != "" {
			f.define(code, defined)
		}
	}
}

func legendReading(words []string) (reading, bool) {
	var actions []rules.Action
	for i, word := range words {
		action, err := rules.ParseAction(word)
		if slices.Contains([]string{"after", "das", "don", "never", "no"}, word) || i == 0 && err != nil {
			return reading{}, false // a condition, which the usual codes already cover
		} else if err == nil {
			actions = append(actions, action)
		}
	}
	return reading{actions: strategy.NewCell(actions...)}, sensible(actions)
}

func (f *File) define(code string, defined reading) {
	usual, known := f.parseCell(code)
	said, meant := defined.actions.Actions(), usual.actions.Actions()
	if known && (usual.answer != noAnswer || said[0] == meant[0] && (len(said) == 1 || usual == defined)) {
		return
	}
	f.legend[textfile.Key(code)] = defined
	f.notes = append(f.notes, fmt.Sprintf("read %q as %s, as the file's legend says", code, defined.actions.Describe()))
}
