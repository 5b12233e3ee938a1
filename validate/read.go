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
	stated       []cell
	section      section
	labelled     []cell // see addLabelledValues
	roundsFollow bool   // see readRounds
	cells        []cell // reused from row to row
	columns      map[string]*column
	byText       map[settingText]gameOrError
	bySettings   map[setting]*game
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
	values, err := textfile.ParseJSON(quoteFailures(text))
	for i := 0; err == nil && i < len(values); i++ {
		err = r.readJSON(values[i], nil)
	}
	return err
}

func (r *reader) readTable(text string) error {
	var current *table
	for line := range textfile.Lines(text) {
		current = r.readLine(line, current)
		if err := r.stopped(line.Number); err != nil {
			return err
		}
	}
	if r.addLabelledValues(); current == nil && len(r.games)+len(r.skipped) == 0 {
		return noTable(text)
	}
	return r.stopped(strings.Count(text, "\n"))
}

// readLine returns the table that the next line is in, or nil before the first.
func (r *reader) readLine(line textfile.Line, current *table) *table {
	var fields []textfile.Field
	if current != nil {
		fields = line.Split(current.delimiter)
	}
	isComment := strings.HasPrefix(line.Text, "#") && (current == nil || !isFailure(fields[0].Text))
	if isComment || !current.hasValues(fields) {
		if r.readCaption(line) {
			return current
		}
		if found := r.findTable(line); found != nil {
			return found
		}
		if isComment || current == nil {
			r.noteRulesInTitle(line)
			return current
		}
		if isUnknownTitle(line) {
			r.section = section{}
		}
	}
	var err error
	if r.cells, err = current.cells(r.sectionCells(append(r.cells[:0], r.stated...), current), line, fields); err != nil {
		r.skip(line.Number, err.Error())
	} else {
		r.addRow(line.Number, r.cells)
	}
	return current
}

// stopped returns the limit or the cancellation that ends reading at a line.
func (r *reader) stopped(line int) error {
	if len(r.games) > MaxGames {
		return fmt.Errorf("%w: by line %d there are more than %d different games", ErrTooLarge, line, MaxGames)
	}
	return r.ctx.Err()
}
