package chartfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// marks are the signs that point to a footnote.
const marks = "*†‡§^¹²³⁴"

// cutMark parts a cell or a label from the mark at its end.
func cutMark(text string) (unmarked, mark string) {
	unmarked = strings.TrimRight(text, marks)
	return strings.TrimSpace(unmarked), text[len(unmarked):]
}

// A footnote adds actions before a marked cell's own, or after them.
type footnote struct{ before, after strategy.Cell }

// readFootnote reads a line such as "* Surrender if allowed" or "† otherwise stand".
// Any other word makes a condition that a chart cannot hold.
func (f *File) readFootnote(line textfile.Line) {
	text := strings.TrimLeft(line.Text, " \t,;|\"(#\\")
	rest := strings.TrimLeft(text, marks)
	mark, words := text[:len(text)-len(rest)], textfile.Words(rest)
	actions := namedActions(words)
	isCondition := func(word string) bool {
		return !isActionName(word) && !slices.Contains([]string{
			"if", "when", "where", "is", "it", "you", "can", "late", "down", "allowed", "permitted", "possible", "available", "offered",
			"not", "cannot", "otherwise", "else",
		}, word)
	}
	if mark == "" || !sensible(actions) || slices.ContainsFunc(words, isCondition) {
		return
	}
	note := footnote{before: strategy.NewCell(actions...)}
	if len(actions) == 1 && containsAny(words, "not", "cannot", "otherwise", "else") {
		note = footnote{after: note.before}
	}
	if !slices.Contains(f.footnotes[mark], note) {
		f.footnotes[mark] = append(f.footnotes[mark], note)
	}
}

func (b *builder) readMarkedCell(field textfile.Field, at spot) (reading, error) {
	unmarked, mark := cutMark(field.Text)
	said, err := b.readCell(textfile.Field{Text: unmarked, Place: field.Place}, at)
	if err != nil {
		return reading{}, err
	}
	if notes := b.footnotes[mark]; len(notes) == 1 && said.answer == noAnswer && !said.ifDAS {
		if actions := notes[0].around(said.actions); sensible(actions) {
			said = playing(actions...)
			b.note(fmt.Sprintf("read %q as %s, as the file's footnote says", field.Text, said.actions.Describe()))
			return said, nil
		}
	}
	return reading{}, field.Errorf(`the cell %.40q for %v against %v has a mark, and no footnote as plain as "* surrender if allowed" explains it; write the play in the cell, as in Rh`,
		field.Text, at.row, at.up)
}

// around returns a cell's actions with the footnote's, each once.
func (n footnote) around(cell strategy.Cell) []rules.Action {
	return strategy.NewCell(slices.Concat(n.before.Actions(), cell.Actions(), n.after.Actions())...).Actions()
}
