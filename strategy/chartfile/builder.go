package chartfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// A spot is one cell's position in a chart.
type spot struct {
	row strategy.Row
	up  composition.Rank
}

// A builder turns what was written into a chart for one game.
type builder struct {
	*File
	game  rules.Rules
	chart strategy.Chart
	notes []string

	source     map[spot]textfile.Field
	labels     map[strategy.Row]textfile.Field
	surrenders []spot
	// The first bare S among pairs and among totals. A file with only the first may
	// mean split by it.
	sInPairs, sInTotals *textfile.Field
}

func newBuilder(f *File, game rules.Rules) *builder {
	return &builder{File: f, game: game, notes: slices.Clone(f.notes), source: map[spot]textfile.Field{}, labels: map[strategy.Row]textfile.Field{}}
}

func (b *builder) note(text string) {
	if !slices.Contains(b.notes, text) {
		b.notes = append(b.notes, text)
	}
}

func (b *builder) addRow(written writtenRow) error {
	rows, err := parseLabel(written.label.Text, written.section)
	if err != nil {
		return written.label.Errorf("%.40q %v", written.label.Text, err)
	}
	if len(rows) == 0 {
		b.note("ignored the rows of totals that have no decision")
	}
	if written.section == softSection && slices.Equal(rows, []strategy.Row{strategy.Pair(composition.Ace)}) && !b.splitsAnywhere(written) {
		rows = []strategy.Row{strategy.Soft(12)}
	}
	for _, row := range rows {
		for _, cell := range written.cells {
			if err := b.addCell(written, spot{row, cell.up}, cell.Field); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) splitsAnywhere(written writtenRow) bool {
	return slices.ContainsFunc(written.cells, func(cell writtenCell) bool {
		said, _ := b.parseCell(cell.Text)
		return said.answer == yes || slices.Contains(said.actions.Actions(), rules.Split)
	})
}

func (b *builder) addCell(written writtenRow, at spot, field textfile.Field) error {
	said, ok := b.parseCell(field.Text)
	if !ok {
		return field.Errorf("unknown cell %.40q for %v against %v; use H, S, D, P or R, with a fallback as in Dh", field.Text, at.row, at.up)
	}
	if written.section == surrenderSection && (said.answer != noAnswer || said.actions == strategy.NewCell(rules.Surrender)) {
		if said.answer != no && said.answer != blank {
			b.surrenders = append(b.surrenders, at)
		}
		return nil
	}
	isPair := at.row.Kind() == strategy.PairRow
	switch {
	case said.answer == blank && !isPair:
		return field.Errorf("the cell for %v against %v is empty", at.row, at.up)
	case said.answer != noAnswer && !isPair:
		return field.Errorf("%.40q answers whether to split, but %v is not a pair", field.Text, at.row)
	case strings.EqualFold(field.Text, "s") && len(b.legend) == 0 && isPair && b.sInPairs == nil:
		b.sInPairs = &field
	case strings.EqualFold(field.Text, "s") && !isPair:
		b.sInTotals = &field
	}
	cell := b.resolve(said, at.row)
	if earlier, taken := b.source[at]; taken && b.chart.Cell(at.row, at.up) != cell {
		return field.Errorf("%v against %v is %.40q here, but %.40q at %v; if one row is soft or a pair, label it so",
			at.row, at.up, field.Text, earlier.Text, earlier.Place)
	}
	b.source[at], b.labels[at.row], b.chart = field, written.label, b.chart.With(at.row, at.up, cell)
	return nil
}

// resolve settles what a cell leaves to its row and the game.
func (b *builder) resolve(said reading, row strategy.Row) strategy.Cell {
	actions := said.actions.Actions()
	if said.answer == yes {
		actions = []rules.Action{rules.Split}
	}
	switch {
	case said.ifDAS && b.game.NoDoubleAfterSplit:
		b.note(`read Ph, Y/N and the like as "split only if doubling after a split is allowed": here it is not`)
		actions = actions[1:]
	case said.ifDAS:
		b.note(`read Ph, Y/N and the like as "split only if doubling after a split is allowed": here it is`)
	case said.answer == no || said.answer == blank:
		b.note("a pair marked N, or left empty, is played by its total")
	}
	if len(actions) == 0 {
		return strategy.Cell{}
	}
	fallback := rules.Hit
	switch pair, _ := row.Pair(); actions[len(actions)-1] {
	case rules.Double:
		b.note(`read a bare D as "double, else hit", but "else stand" on soft 18 and up`)
		if row.Kind() == strategy.SoftRow && row.Total() >= 18 {
			fallback = rules.Stand
		}
	case rules.Surrender:
		b.note(`read a bare surrender as "else hit", but "else stand" on 17 and up and "else split" on 8,8`)
		if pair == composition.Eight {
			fallback = rules.Split
		} else if row.Total() >= 17 {
			fallback = rules.Stand
		}
	default:
		return strategy.NewCell(actions...)
	}
	return strategy.NewCell(append(actions, fallback)...)
}

// finish checks that the chart is whole, and fills in the rows that go without saying.
func (b *builder) finish() error {
	var missing, filled []string
	for _, row := range strategy.Rows() {
		label, written := b.labels[row]
		cell, obvious := b.obvious(row)
		for _, up := range strategy.Upcards() {
			if _, has := b.source[spot{row, up}]; written && !has {
				return label.Errorf("%v has no cell against %v", row, up)
			} else if !written {
				b.chart = b.chart.With(row, up, cell)
			}
		}
		switch {
		case !written && !obvious:
			missing = append(missing, row.String())
		case !written && cell == strategy.Cell{}:
			filled = append(filled, row.String()+" (by its total)")
		case !written:
			filled = append(filled, fmt.Sprintf("%v (%s)", row, cell.Describe()))
		}
	}
	switch {
	case len(missing) > 0:
		return b.placeOfGap().Errorf("the chart has no row for %s", strings.Join(missing, ", "))
	case b.sInPairs != nil && b.sInTotals == nil:
		return b.sInPairs.Errorf(`"S" is used only for pairs, so it could mean split or stand; write P for split`)
	case len(filled) > 0:
		b.note("filled in the missing rows " + strings.Join(filled, ", "))
	}
	for _, at := range b.surrenders {
		cell := b.chart.Cell(at.row, at.up)
		b.chart = b.chart.With(at.row, at.up, strategy.NewCell(append([]rules.Action{rules.Surrender}, cell.Actions()...)...))
	}
	return nil
}

// obvious returns the play for a row that charts often leave out. Hard 8, hard 17
// and soft 19 have real choices, so they may be left out only where the chart stops.
func (b *builder) obvious(row strategy.Row) (strategy.Cell, bool) {
	has := func(row strategy.Row) bool { _, ok := b.labels[row]; return ok }
	total := row.Total()
	switch pair, _ := row.Pair(); {
	case pair != 0:
		return strategy.Cell{}, pair == composition.Five || pair == composition.Ten || b.game.HandLimit(pair) == 1
	case row.Kind() == strategy.SoftRow && total > 12:
		return strategy.NewCell(rules.Stand), total >= 20 || total == 19 && !has(strategy.Soft(20))
	case row.Kind() == strategy.SoftRow || total <= 8:
		return strategy.NewCell(rules.Hit), total != 8 || !has(strategy.Hard(7))
	}
	return strategy.NewCell(rules.Stand), total >= 18 || total == 17 && !has(strategy.Hard(18))
}

// placeOfGap returns the label of the row before the first that is missing, or else
// the last label.
func (b *builder) placeOfGap() textfile.Place {
	place := textfile.Place{Line: 1, Column: 1}
	if len(b.rows) > 0 {
		place = b.rows[len(b.rows)-1].label.Place
	}
	for _, row := range strategy.Rows() {
		if label, written := b.labels[row]; written {
			place = label.Place
		} else if _, obvious := b.obvious(row); !obvious {
			break
		}
	}
	return place
}
