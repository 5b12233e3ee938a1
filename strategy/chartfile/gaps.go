package chartfile

import (
	"fmt"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// fillGaps checks that the chart is whole, and fills in the rows that go without saying.
func (b *builder) fillGaps() error {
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
	case len(filled) > 0:
		b.note("filled in the missing rows " + strings.Join(filled, ", "))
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
