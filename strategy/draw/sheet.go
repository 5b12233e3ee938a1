// Package draw writes strategy charts: for a terminal, and as Markdown, CSV, JSON,
// SVG and HTML. It computes no EVs.
//
// Every form carries the rules in plain words, the house edge and a legend. The
// forms for people merge equal rows. Their colours are from Paul Tol's light scheme
// for colour-blind readers, and each cell has its letters too. Package chartfile
// reads the text, Markdown, CSV and JSON of a total-dependent chart back unchanged.
package draw

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// ErrSheet reports a Sheet that lacks what it is to show.
var ErrSheet = errors.New("incomplete sheet")

// A Sheet is a chart and what is printed around it. Only Analysis must be set.
type Sheet struct {
	_ struct{} // fields are set by name, so that more can be added

	Analysis *strategy.Analysis
	// TwoCard and BestPlay add their house edges, beside the chart's.
	TwoCard  *strategy.TwoCardChart
	BestPlay *ev.Result
	// Play is the split play that BestPlay was solved with.
	Play ev.Play
	// ShowTwoCard draws TwoCard's rows, and not the total-dependent chart's.
	ShowTwoCard bool
}

// write renders a sheet whole before any of it is written.
func (s Sheet) write(w io.Writer, render func(*strings.Builder)) error {
	if s.Analysis == nil || s.ShowTwoCard && s.TwoCard == nil {
		return fmt.Errorf("%w: it has no chart to draw", ErrSheet)
	}
	var out strings.Builder
	render(&out)
	_, err := io.WriteString(w, out.String())
	return err
}

func (s Sheet) title() string {
	if s.ShowTwoCard {
		return "Two-card strategy"
	}
	return "Basic strategy"
}

// depleted reports whether the shoe is not the game's full one.
func (s Sheet) depleted() bool { return s.Analysis.Shoe() != s.Analysis.Game().Shoe() }

// inWords returns the game's phrases.
func (s Sheet) inWords() []string {
	phrases := s.Analysis.Game().Describe()
	if s.depleted() {
		phrases[0] = fmt.Sprintf("a shoe of %d cards (%v)", s.Analysis.Shoe().Len(), s.Analysis.Shoe())
	}
	return phrases
}

func (s Sheet) sentence() string {
	text := strings.Join(s.inWords(), "; ")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func (s Sheet) ev() float64 {
	if s.ShowTwoCard {
		return s.TwoCard.EV()
	}
	return s.Analysis.EV()
}

// edges returns the house edge of the chart that is shown, then those beside it.
func (s Sheet) edges() (own string, others []string) {
	percent := func(ev float64) string { return fmt.Sprintf("%.4f%%", 0-100*ev) }
	if s.ShowTwoCard {
		others = append(others, percent(s.Analysis.EV())+" by totals alone")
	} else if s.TwoCard != nil {
		others = append(others, percent(s.TwoCard.EV())+" by two-card play")
	}
	if s.BestPlay != nil {
		others = append(others, fmt.Sprintf("%s by full composition (%v)", percent(s.BestPlay.EV()), s.Play))
	}
	return "House edge " + percent(s.ev()) + " by this chart", others
}

func (s Sheet) edgeSentence() string {
	own, others := s.edges()
	return strings.Join(append([]string{own}, others...), "; ") + "."
}

const pairNote = "A pair that cannot be split is played by its total."

// legend returns the cells in use, by their first action.
func (s Sheet) legend() []strategy.Cell {
	var cells []strategy.Cell
	for _, part := range s.sections() {
		for _, row := range part.lines {
			for _, cell := range row.cells {
				if !slices.Contains(cells, cell) {
					cells = append(cells, cell)
				}
			}
		}
	}
	slices.SortFunc(cells, func(a, b strategy.Cell) int { return slices.Compare(a.Actions(), b.Actions()) })
	return cells
}

// A colour is a cell's background, under black letters.
type colour struct {
	hex   string
	xterm uint8
}

func colourOf(cell strategy.Cell) colour {
	action, _ := cell.First(rules.NewActionSet(rules.Stand, rules.Hit, rules.Double, rules.Split, rules.Surrender))
	return [...]colour{
		rules.Stand: {"#eedd88", 222}, rules.Hit: {"#f4f4f4", 255}, rules.Double: {"#77aadd", 110},
		rules.Split: {"#44bb99", 72}, rules.Surrender: {"#ee8866", 209},
	}[action]
}

// upcardName is as people write it, with 10 for the ten.
func upcardName(up composition.Rank) string {
	if up == composition.Ten {
		return "10"
	}
	return up.String()
}

// wrap fills lines of at most a width with words.
func wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
