package strategy

import (
	"context"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/parallel"
	"github.com/upcard-go/upcard/rules"
)

// A TwoCardChart plays each hand of two cards, split hands included, by its
// composition, and longer hands by their total. It is an immutable policy that
// goroutines may share. Only [Analysis.TwoCard] makes a usable one.
type TwoCardChart struct {
	layouts [composition.NumRanks]layout
	later   Chart
	ev      float64
}

// TwoCard returns the best two-card chart, in the same sense as [Derive].
func (a *Analysis) TwoCard(ctx context.Context) (*TwoCardChart, error) {
	var columns [composition.NumRanks]*optimiser
	var evs [composition.NumRanks]float64
	chart := new(TwoCardChart)
	err := parallel.Upcards(ctx, a.workers, a.problem.Shoe, func(up composition.Rank) error {
		start := a.columns[up-1]
		cells := start.cells
		for _, class := range start.classes {
			if rowCount <= class.own && class.own < noSlot {
				cells[class.own] = cells[class.total]
			}
		}
		o := newOptimiser(start.column, cells, noSlot)
		columns[up-1], evs[up-1] = o, o.improve(ctx)
		chart.layouts[up-1] = o.cells
		return nil
	})
	if err != nil {
		return nil, err
	}
	chart.later, chart.ev = chartOf(&columns), a.mean(&evs)
	return chart, nil
}

// EV returns the exact EV of a round under the chart.
func (t *TwoCardChart) EV() float64 { return t.ev }

// Cell returns the cell for a hand: its own if it has two cards, else its total's.
func (t *TwoCardChart) Cell(hand composition.Hand, up composition.Rank) Cell {
	if pair, ok := hand.Pair(); ok {
		return t.later.Cell(Pair(pair), up)
	}
	if up.Valid() && t.layouts[up-1][ownSlot(hand)] != (Cell{}) {
		return t.layouts[up-1][ownSlot(hand)]
	}
	return t.later.Cell(TotalRow(hand), up)
}

// Later returns the chart whose hard and soft rows serve hands of three or more
// cards, and pairs that can be split no further.
func (t *TwoCardChart) Later() Chart { return t.later }

// Decide returns the first legal action in the hand's own cell, then in its total's.
func (t *TwoCardChart) Decide(situation rules.Situation) rules.Action {
	return follow(situation, t.Cell(situation.Hand, situation.Up), t.later.Cell(TotalRow(situation.Hand), situation.Up))
}
