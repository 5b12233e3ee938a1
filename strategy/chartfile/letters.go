package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// A census sorts a chart's cells by what they show of the letter S, which some
// people write for split.
type census struct {
	sInPairs  []spot // in chart order
	sInTotals bool
	// What the other cells of pairs do: split outright, say no, or anything else.
	split, decline, play bool
}

func (b *builder) takeCensus() (c census) {
	for _, row := range strategy.Rows() {
		for _, up := range strategy.Upcards() {
			field, written := b.source[spot{row, up}]
			said := b.readings[field.Text]
			switch isS := strings.EqualFold(field.Text, "s") && !said.splits(); {
			case !written:
			case row.Kind() != strategy.PairRow:
				c.sInTotals = c.sInTotals || isS
			case isS:
				c.sInPairs = append(c.sInPairs, spot{row, up})
			case b.chart.Cell(row, up) == strategy.NewCell(rules.Split) && !said.ifDAS:
				c.split = true
			case said.declines():
				c.decline = true
			default:
				c.play = true
			}
		}
	}
	return c
}

// settleLetterS decides whether an S among pairs is stand or split.
func (b *builder) settleLetterS() error {
	c := b.takeCensus()
	// Nobody stands on two aces who would draw to an ace and a two.
	oddStand := slices.IndexFunc(c.sInPairs, func(at spot) bool {
		return at.row == strategy.Pair(composition.Ace) && b.chart.Cell(strategy.Soft(13), at.up) != strategy.NewCell(rules.Stand)
	})
	isDefined := len(b.legend["s"]) > 0
	switch {
	case c.split || len(c.sInPairs) == 0:
	case oddStand >= 0 && c.decline && !c.play:
		b.note(`read "S" among pairs as split, since they hold no other play`)
		for _, at := range c.sInPairs {
			b.chart = b.chart.With(at.row, at.up, strategy.NewCell(rules.Split))
		}
	case !c.sInTotals && !isDefined:
		return b.source[c.sInPairs[0]].Errorf(`"S" is used only for pairs, so it could mean split or stand; write P for split, or add the line "S = split"`)
	case oddStand >= 0 && !isDefined:
		return b.source[c.sInPairs[oddStand]].Errorf(`no cell says split outright, so "S" on two aces could mean split or stand; write P for split, or add the line "S = stand"`)
	}
	return nil
}
