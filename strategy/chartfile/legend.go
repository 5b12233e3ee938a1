package chartfile

import (
	"fmt"
	"slices"

	"github.com/upcard-go/upcard/internal/textfile"
)

// A definition is what a file says that one of its codes means.
type definition struct {
	code    textfile.Field
	meaning reading
}

// A legend holds a file's definitions by cellKey. Prose can look like a definition,
// so one counts only if a cell uses its code.
type legend map[string][]definition

func (l legend) add(definitions ...definition) {
	for _, next := range definitions {
		key := cellKey(next.code.Text)
		if !slices.ContainsFunc(l[key], func(known definition) bool { return known.meaning == next.meaning }) {
			l[key] = append(l[key], next)
		}
	}
}

// lookUp returns the fullest meaning given to a cell, if that differs from the usual
// one or adds to it.
func (l legend) lookUp(cell string) (meaning reading, ok bool, err error) {
	definitions := l[cellKey(cell)]
	usual, known := parseCell(cell)
	if len(definitions) == 0 || usual.answer == yes || usual.answer == no {
		return reading{}, false, nil
	}
	fullest := definitions[0]
	for _, other := range definitions[1:] {
		said, saidBefore := other.meaning.actions.Actions(), fullest.meaning.actions.Actions()
		if said[0] != saidBefore[0] {
			return reading{}, false, other.code.Errorf("the legend gives %.40q as %v here, but as %v on line %d; use a code for each",
				cell, said[0], saidBefore[0], fullest.code.Line)
		}
		if len(said) > len(saidBefore) {
			fullest = other
		}
	}
	said := fullest.meaning.actions.Actions()
	isUsual := known && usual.answer == noAnswer && (usual == fullest.meaning || len(said) == 1 && said[0] == usual.actions.Actions()[0])
	return fullest.meaning, !isUsual, nil
}

// looksLikeCell reports whether text is a play or an answer, marked or not.
func (l legend) looksLikeCell(text string) bool {
	unmarked, _ := cutMark(text)
	said, ok := parseCell(unmarked)
	return ok && said.answer != blank || len(l[cellKey(text)]) > 0
}

// readCell reads a cell by the file's legend, its footnotes or the usual codes.
func (b *builder) readCell(field textfile.Field, at spot) (reading, error) {
	if said, known := b.readings[field.Text]; known {
		return said, nil
	}
	said, ok, err := b.legend.lookUp(field.Text)
	switch unmarked, mark := cutMark(field.Text); {
	case err != nil:
	case ok:
		b.note(fmt.Sprintf("read %q as %s, as the file's legend says", field.Text, said.actions.Describe()))
	case mark != "" && unmarked != "":
		said, err = b.readMarkedCell(field, at)
	default:
		if said, ok = parseCell(field.Text); !ok {
			err = field.Errorf(`unknown cell %.40q for %v against %v; use H, S, D, P or R, with a fallback as in Dh, or define it in a line such as "X = stand"`,
				field.Text, at.row, at.up)
		} else if said.reversed {
			b.note(fmt.Sprintf("read %q as %s", field.Text, said.actions.Describe()))
		}
	}
	if err == nil {
		b.readings[field.Text] = said
	}
	return said, err
}
