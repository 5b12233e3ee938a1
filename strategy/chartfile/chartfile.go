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
	rows     []writtenRow
	legend   map[string]reading // the file's own codes, by Key
	notes    []string
	settings map[string]string // what the file says of its rules and shoe
}

// A writtenRow is a label, and its cells against some upcards.
type writtenRow struct {
	section section
	label   textfile.Field
	cells   []writtenCell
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
	file := &File{legend: map[string]reading{}, settings: map[string]string{}}
	if textfile.IsJSON(text) {
		err = file.readJSON(text)
	} else {
		err = file.readText(text)
	}
	if err == nil && len(file.rows) == 0 {
		err = fmt.Errorf("%w: no chart found; it needs a heading of the dealer's upcards, 2 to 10 and A, with a row under it for each hand", ErrUnreadable)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Game returns the rules that the file says it is for, in a "rules:" line or key,
// and its shoe. It reports false if it names none that can be read.
func (f *File) Game() (rules.Rules, composition.Shoe, bool) {
	game, err := rules.Parse(f.settings["rules"])
	shoe := game.Shoe()
	if err == nil && f.settings["shoe"] != "" {
		shoe, err = composition.ParseShoe(f.settings["shoe"])
	}
	if err != nil || f.settings["rules"] == "" {
		return rules.Rules{}, composition.Shoe{}, false
	}
	return game, shoe, true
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

func (f *File) noteSetting(name, value string) {
	if (name == "rules" || name == "shoe") && f.settings[name] == "" {
		f.settings[name] = value
	}
}
