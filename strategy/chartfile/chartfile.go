// Package chartfile reads strategy charts as people keep them: CSV with any
// delimiter, tables set out with spaces, Markdown, or JSON, in any common encoding.
// docs/charts.md lists the layouts, labels and cells that it knows.
//
// It never guesses silently. What it assumes or fills in comes back as notes, and
// what it cannot be sure of is an error that names the line and column.
package chartfile

import (
	"fmt"
	"io"
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// MaxMegabytes is the size of the largest file that is read.
const MaxMegabytes = 1

// Every error of this package wraps one of these.
var (
	// ErrTooLarge reports a file of more than MaxMegabytes.
	ErrTooLarge = textfile.ErrTooLarge
	// ErrUnreadable reports a file that is not one whole, unambiguous chart.
	ErrUnreadable = textfile.ErrUnreadable
)

// A File is a chart as it was written. It is immutable, and may be shared. The zero
// File has no rows.
type File struct {
	rows                    []writtenRow
	legend                  legend
	footnotes               map[string][]footnote // by mark
	statedRules, statedShoe textfile.Field
	unread                  []textfile.Line // remarks that seem to give a play
	notes                   []string
}

// A writtenRow is a label, and its cells against some upcards.
type writtenRow struct {
	section section
	label   textfile.Field
	cells   []writtenCell
	// unordered marks ten cells whose upcards the file does not name.
	unordered bool
}

type writtenCell struct {
	up composition.Rank
	textfile.Field
}

// Read finds the chart in a file. Its labels and cells are read by [File.Chart].
func Read(r io.Reader) (*File, error) {
	text, err := textfile.Read(r, MaxMegabytes)
	if err != nil {
		return nil, err
	}
	file := &File{legend: legend{}, footnotes: map[string][]footnote{}}
	if textfile.IsJSON(text) {
		err = file.readJSON(text)
	} else {
		err = file.readText(text)
	}
	if err == nil && !file.hasTable() {
		err = fmt.Errorf("%w: no chart found; it needs a heading of the dealer's upcards, 2 to 10 and A, with a row under it for each hand", ErrUnreadable)
	}
	if err == nil {
		err = file.settleOrder()
	}
	if err != nil {
		return nil, err
	}
	file.reportUnreadableGame()
	file.reportUnread()
	return file, nil
}

// hasTable reports whether any row was found but surrenders, which a sentence can give.
func (f *File) hasTable() bool {
	return slices.ContainsFunc(f.rows, func(row writtenRow) bool { return row.section != surrenderSection })
}

// Chart returns the chart for a game, and notes of what was assumed or filled in.
// The game decides a cell such as "Ph", and which pairs need a row.
func (f *File) Chart(game rules.Rules) (chart strategy.Chart, notes []string, err error) {
	b := newBuilder(f, game)
	for _, row := range f.rows {
		if err := b.addRow(row); err != nil {
			return strategy.Chart{}, nil, err
		}
	}
	if err := b.finish(); err != nil {
		return strategy.Chart{}, nil, err
	}
	return b.chart, b.notes, nil
}
