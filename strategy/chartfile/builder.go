package chartfile

import (
	"fmt"
	"slices"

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
	noted map[string]bool

	pairsByTotal bool
	readings     map[string]reading // of the cells met so far, by text

	source     map[spot]textfile.Field
	labels     map[strategy.Row]textfile.Field
	surrenders []spot
}

func newBuilder(f *File, game rules.Rules) *builder {
	return &builder{
		File: f, game: game, notes: slices.Clone(f.notes), noted: map[string]bool{}, pairsByTotal: pairsByTotal(f.rows),
		readings: map[string]reading{}, source: map[spot]textfile.Field{}, labels: map[strategy.Row]textfile.Field{},
	}
}

func (b *builder) note(text string) {
	if !b.noted[text] {
		b.notes, b.noted[text] = append(b.notes, text), true
	}
}

func (b *builder) addRow(written writtenRow) error {
	rows, err := b.rowsOf(written)
	if err != nil {
		return err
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

// rowsOf returns the rows that a label stands for in this file.
func (b *builder) rowsOf(written writtenRow) ([]strategy.Row, error) {
	if pair, ok := pairOfTotal(written.label.Text); ok && b.pairsByTotal && written.section == pairSection {
		b.note("read the numbers among pairs as totals, so that 16 is 8,8")
		return []strategy.Row{pair}, nil
	}
	rows, err := parseLabel(written.label.Text, written.section)
	if err != nil {
		return nil, written.label.Errorf("%.40q %v", written.label.Text, err)
	}
	if _, mark := cutMark(written.label.Text); mark != "" {
		b.note(fmt.Sprintf("ignored the mark %.8q on labels", mark))
	}
	if len(rows) == 0 {
		b.note("ignored the rows of totals that have no decision")
	}
	if written.section == softSection && slices.Equal(rows, []strategy.Row{strategy.Pair(composition.Ace)}) && !b.splitsAnywhere(written) {
		return []strategy.Row{strategy.Soft(12)}, nil
	}
	return rows, nil
}

func (b *builder) splitsAnywhere(written writtenRow) bool {
	return slices.ContainsFunc(written.cells, func(cell writtenCell) bool {
		said, _ := b.readCell(cell.Field, spot{}) // addCell reports the error
		return said.splits()
	})
}

func (b *builder) addCell(written writtenRow, at spot, field textfile.Field) error {
	said, err := b.readCell(field, at)
	if err != nil {
		return err
	}
	if written.section == surrenderSection && (said.answer != noAnswer || said.actions == strategy.NewCell(rules.Surrender)) {
		if !said.declines() {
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
	case said.splits() && !holdsAPair(at.row):
		return field.Errorf(`%.40q means split, but no hand of %v is a pair; if it means something else, say so in a line such as "P = stand"`, field.Text, at.row)
	case said.splits() && !isPair:
		b.note("a split in a total's row counts only for a pair whose own row gives no legal play")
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
	case said.declines():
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

func (b *builder) splitsAPair() bool {
	for at := range b.source {
		if lists(b.chart.Cell(at.row, at.up), rules.Split) {
			return true
		}
	}
	return false
}

func holdsAPair(row strategy.Row) bool {
	return row == strategy.Soft(12) || row.Kind() != strategy.SoftRow && row.Total()%2 == 0
}

// finish settles what only the whole chart can show.
func (b *builder) finish() error {
	if err := b.fillGaps(); err != nil {
		return err
	}
	if err := b.settleLetterS(); err != nil {
		return err
	}
	if !b.splitsAPair() && b.game.HandLimit(composition.Eight) > 1 {
		b.note("the chart splits no pair")
	}
	for _, at := range b.surrenders {
		cell := b.chart.Cell(at.row, at.up)
		b.chart = b.chart.With(at.row, at.up, strategy.NewCell(append([]rules.Action{rules.Surrender}, cell.Actions()...)...))
	}
	return nil
}
