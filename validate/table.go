package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A table is a header, and how to cut the lines under it.
type table struct {
	columns   []*column
	delimiter textfile.Delimiter
}

// hasValues reports whether a line has a fraction where a value belongs, as no header does.
func (t *table) hasValues(fields []textfile.Field) bool {
	for i := 0; t != nil && i < min(len(fields), len(t.columns)); i++ {
		if t.columns[i].holdsValues() && strings.ContainsAny(fields[i].Text, ".,") {
			if _, _, err := parseNumber(fields[i].Text, false); err == nil {
				return true
			}
		}
	}
	return false
}

// count returns the number of columns in each role.
func (t *table) count() (count [upcardValueRole + 1]int) {
	for _, c := range t.columns {
		count[c.role]++
	}
	return count
}

// nameCorner gives a role to a first column whose heading does not say what it holds.
func (t *table) nameCorner() {
	switch count, first := t.count(), t.columns[0]; {
	case count[outcomeRole] > 2 && count[upRole] == 0 && (first.role == unknownRole || first.role == handRole):
		first.role = upRole
	case first.name == "" && count[handRole] == 0 && (count[actionValueRole] > 1 || count[upcardValueRole] > 1):
		first.role = handRole
	}
}

// isHeader reports whether the columns are enough to read values by.
func (t *table) isHeader() bool {
	switch count := t.count(); {
	case t.delimiter == textfile.Spaces && count[unknownRole] > len(t.columns)/3:
		return false // a sentence
	case count[handRole] > 0:
		return count[upRole] > 0 && count[actionValueRole]+count[evRole] > 0 || count[actionRole] > 0 && count[upcardValueRole] > 1
	case count[upRole] > 0:
		return count[outcomeRole]+count[evRole] > 0
	default:
		return count[evRole]+count[houseEdgeRole] > 0 && count[unknownRole]+count[upcardValueRole] <= len(t.columns)*2/3 && count[outcomeRole] == 0
	}
}

// cells appends a row's cells, first joining a hand that the delimiter cut up.
func (t *table) cells(cells []cell, fields []textfile.Field) ([]cell, error) {
	for len(fields) > len(t.columns) && fields[len(fields)-1].Text == "" {
		fields = fields[:len(fields)-1]
	}
	extra := len(fields) - len(t.columns)
	if at := slices.IndexFunc(t.columns, func(c *column) bool { return c.role == handRole }); extra > 0 && at >= 0 {
		for ; extra > 0; extra-- {
			if _, err := composition.ParseRank(fields[at+1].Text); err != nil {
				break
			}
			fields[at].Text += " " + fields[at+1].Text
			fields = slices.Delete(fields, at+1, at+2)
		}
	}
	// With white space between fields, a missing one would shift the rest unseen.
	if extra > 0 || extra < 0 && t.delimiter.Aligned() && !t.onlyTrailingSplitIsMissing(len(fields)) {
		return cells, fmt.Errorf("the line has %d fields, and the heading %d", len(fields), len(t.columns))
	}
	for i, field := range fields {
		cells = append(cells, cell{t.columns[i], field})
	}
	return cells, nil
}

func (t *table) onlyTrailingSplitIsMissing(fields int) bool {
	return fields == len(t.columns)-1 && t.columns[fields].action == rules.Split
}
