package validate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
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
		if found.nameCorner(); found.isHeader() {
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
