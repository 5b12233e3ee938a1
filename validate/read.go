package validate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A cell is a piece of a row, under a heading that is understood.
type cell struct {
	*column
	textfile.Field
}

// A reader turns a file's rows into claims.
type reader struct {
	claims
	ctx    context.Context
	config Config
	// stated holds what lines such as "# rules: 6D" have said so far.
	stated     []cell
	columns    map[string]*column
	byText     map[settingText]gameOrError
	bySettings map[setting]*game
}

func newReader(ctx context.Context, config Config) *reader {
	return &reader{ctx: ctx, config: config, columns: map[string]*column{}, byText: map[settingText]gameOrError{}, bySettings: map[setting]*game{}}
}

func (r *reader) note(format string, arguments ...any) {
	const mostNotes = 20
	if len(r.notes) < mostNotes {
		if text := fmt.Sprintf(format, arguments...); !slices.Contains(r.notes, text) {
			r.notes = append(r.notes, text)
		}
	}
}

// column returns the same column for the same heading, so that it has one precision.
func (r *reader) column(heading string) *column {
	if r.columns[heading] == nil {
		r.columns[heading] = newColumn(heading)
	}
	return r.columns[heading]
}

func (r *reader) read(text string) error {
	if !textfile.IsJSON(text) {
		return r.readTable(text)
	}
	values, err := textfile.ParseJSON(text)
	for i := 0; err == nil && i < len(values); i++ {
		err = r.readJSON(values[i], nil)
	}
	return err
}

// A table is a header, and how to cut the lines under it.
type table struct {
	columns   []*column
	delimiter textfile.Delimiter
}

func (r *reader) readTable(text string) error {
	var current *table
	var cells []cell
	for line := range textfile.Lines(text) {
		var fields []textfile.Field
		if current != nil {
			fields = line.Split(current.delimiter)
		}
		if strings.HasPrefix(line.Text, "#") || !current.hasValues(fields) {
			if found := r.findTable(line); found != nil {
				current = found
				continue
			}
			if r.readStatement(line) || current == nil || strings.HasPrefix(line.Text, "#") {
				continue
			}
		}
		var err error
		if cells, err = current.cells(append(cells[:0], r.stated...), fields); err != nil {
			r.skip(line.Number, err.Error())
		} else if err := r.addRow(line.Number, cells); err != nil {
			return err
		}
	}
	if current == nil {
		return fmt.Errorf("%w: no table found; it needs a heading such as hand,up,action,ev or hand,up,stand,hit", ErrUnreadable)
	}
	return nil
}

// readStatement notes a line that gives the rules or the shoe of the rows below.
func (r *reader) readStatement(line textfile.Line) bool {
	name, value := line.Setting()
	if name != "rules" && name != "shoe" || value == "" {
		return false
	}
	stated := r.column(name)
	r.stated = slices.DeleteFunc(r.stated, func(c cell) bool { return c.column == stated || name == "rules" })
	r.stated = append(r.stated, cell{stated, textfile.Field{Text: value}})
	return true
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

// findTable returns the table that a line heads, or nil.
func (r *reader) findTable(line textfile.Line) *table {
	const longestHeader = 2000
	line.Text = strings.TrimLeft(line.Text, "# ")
	if len(line.Text) > longestHeader {
		return nil
	}
	for _, delimiter := range textfile.Delimiters() {
		found := &table{delimiter: delimiter}
		for _, field := range line.Split(delimiter) {
			found.columns = append(found.columns, newColumn(field.Text))
		}
		if found.settle(delimiter != textfile.Spaces) {
			for _, c := range found.columns {
				if c.role == unknownRole && c.name != "" {
					r.note("ignored the column %.40q", c.name)
				}
			}
			return found
		}
	}
	return nil
}

// settle reports whether the columns make a header, and names an unnamed first one.
func (t *table) settle(mayHaveStrangers bool) bool {
	var count [upcardValueRole + 1]int
	for _, c := range t.columns {
		count[c.role]++
	}
	first, perHand := t.columns[0], count[actionValueRole] > 1 || count[upcardValueRole] > 1
	if first.role == unknownRole && count[outcomeRole] > 2 && count[upRole] == 0 {
		first.role = upRole
	} else if first.role == unknownRole && perHand && count[handRole] == 0 && first.name == "" {
		first.role = handRole
	}
	has := func(wanted role) bool {
		return slices.ContainsFunc(t.columns, func(c *column) bool { return c.role == wanted })
	}
	if count[outcomeRole] > 2 && !has(upRole) && first.role == handRole {
		first.role = upRole
	}
	switch {
	case has(unknownRole) && !mayHaveStrangers && count[unknownRole] > len(t.columns)/3:
		return false
	case has(handRole):
		return has(upRole) && (has(actionValueRole) || has(evRole)) || has(actionRole) && count[upcardValueRole] > 1
	case has(upRole):
		return has(outcomeRole) || has(evRole)
	}
	return (has(evRole) || has(houseEdgeRole)) && count[unknownRole]+count[upcardValueRole] <= len(t.columns)*2/3 && !has(outcomeRole)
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
