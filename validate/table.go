package validate

import (
	"fmt"
	"math"
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A table is a header, and how to cut the lines under it.
type table struct {
	columns   []*column
	count     [numRoles]int // of the columns in each role
	delimiter textfile.Delimiter
	headings  []span
	above     []textfile.Field // the last row
}

// hasValues reports whether a line has a number where a value belongs, other than
// an upcard or a dealer's total, which could be a heading.
func (t *table) hasValues(fields []textfile.Field) bool {
	for i := 0; t != nil && i < min(len(fields), len(t.columns)); i++ {
		if t.columns[i].holdsValues() && fields[i].Text != "" {
			value, _, err := parseNumber(fields[i].Text, false)
			if err == nil && (value != math.Trunc(value) || value < 1 || value > 22) {
				return true
			}
		}
	}
	return false
}

// cells appends a row's cells.
func (t *table) cells(cells []cell, line textfile.Line, fields []textfile.Field) ([]cell, error) {
	fields, err := t.fit(line, fields)
	if t.fillDown(fields); err != nil {
		return cells, err
	}
	for i, field := range fields {
		cells = append(cells, cell{t.columns[i], field})
	}
	return cells, nil
}

// fit returns a line's fields, each at the index of its column.
func (t *table) fit(line textfile.Line, fields []textfile.Field) ([]textfile.Field, error) {
	for len(fields) > len(t.columns) && fields[len(fields)-1].Text == "" {
		fields = fields[:len(fields)-1]
	}
	fields = t.joinHand(fields)
	if len(fields) < len(t.columns) && t.delimiter.Aligned() {
		// With white space between fields, a missing one would shift the rest unseen.
		for _, delimiter := range []textfile.Delimiter{textfile.Gaps, textfile.Spaces} {
			if placed, ok := t.byPosition(line, line.Split(delimiter)); ok {
				return placed, nil
			}
		}
		if len(fields) < len(t.columns)-1 || t.columns[len(fields)].action != rules.Split {
			return nil, fmt.Errorf("the line has %d fields, which do not line up under the %d headings", len(fields), len(t.columns))
		}
	}
	if len(fields) > len(t.columns) {
		return nil, fmt.Errorf("the line has %d fields, and the heading %d", len(fields), len(t.columns))
	}
	return fields, nil
}

// joinHand puts together a hand that the delimiter cut up.
func (t *table) joinHand(fields []textfile.Field) []textfile.Field {
	at := slices.IndexFunc(t.columns, func(c *column) bool { return c.role == handRole })
	for at >= 0 && len(fields) > len(t.columns) {
		card, _ := cutVersus(fields[at+1].Text)
		if _, err := composition.ParseRank(card); err != nil {
			break
		}
		fields[at].Text += " " + fields[at+1].Text
		fields = slices.Delete(fields, at+1, at+2)
	}
	return fields
}

// fillDown repeats the hand, upcard or action that a group of rows gives only once.
// As in an outline, only labels before the row's own first label are repeated.
func (t *table) fillDown(fields []textfile.Field) {
	for i, field := range fields {
		if t.columns[i].isLabel() && field.Text != "" {
			for blank := range min(i, len(t.above)) {
				if t.columns[blank].isLabel() {
					fields[blank].Text = t.above[blank].Text
				}
			}
			break
		}
	}
	t.above = fields
}
