package strategy

import (
	"cmp"
	"context"
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/internal/parallel"
	"github.com/upcard-go/upcard/rules"
)

// A Report is the price of a chart. Its amounts are per initial bet, per round.
type Report struct {
	_ struct{} // fields are set by name, so that more can be added

	// EV is that of following the chart, and BestEV that of following Best.
	EV, BestEV float64
	// Cost is BestEV less EV. Mistakes against one upcard affect each other, so it
	// need not be the sum of their costs.
	Cost float64
	// Best is the chart that [Derive] returns.
	Best Chart
	// Mistakes are the cells that cost something, dearest first.
	Mistakes []Mistake
}

// A Mistake is a cell that should change From what the chart has To what the best has.
type Mistake struct {
	Change
	// Cost is the exact gain from correcting this cell alone.
	Cost float64
	// Masked is set where correcting the cell gains nothing until other mistakes are
	// corrected. Cost is then the gain from correcting it last.
	Masked bool
}

// Grade returns what following a chart costs in a game, and where.
func Grade(ctx context.Context, game rules.Rules, shoe composition.Shoe, chart Chart, options ...Option) (Report, error) {
	a, err := Analyze(ctx, game, shoe, options...)
	if err != nil {
		return Report{}, err
	}
	result, err := ev.Evaluate(ctx, game, shoe, chart, ev.Workers(a.workers))
	if err != nil {
		return Report{}, err
	}
	var evs [composition.NumRanks]float64
	var mistakes [composition.NumRanks][]Mistake
	err = parallel.Upcards(ctx, a.workers, shoe, func(up composition.Rank) error {
		evs[up-1], mistakes[up-1] = a.mistakes(chart, up)
		return nil
	})
	if err != nil {
		return Report{}, err
	}
	report := Report{EV: result.EV(), BestEV: a.EV(), Cost: a.EV() - a.mean(&evs), Best: a.chart, Mistakes: slices.Concat(mistakes[:]...)}
	slices.SortStableFunc(report.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Cost, a.Cost) })
	return report, nil
}

// mistakes returns a chart's EV against an upcard, and its mistakes there.
func (a *Analysis) mistakes(chart Chart, up composition.Rank) (ev float64, mistakes []Mistake) {
	best, played := a.columns[up-1].cells, chart.layout(up)
	pass := a.columns[up-1].newPass()
	ev = pass.follow(&played)
	for _, change := range chart.Changes(a.chart) {
		if change.Up != up {
			continue
		}
		at := change.Row.index()
		corrected, spoiled := played, best
		corrected[at], spoiled[at] = change.To, change.From
		if gain := pass.follow(&corrected) - ev; gain > leastGain {
			mistakes = append(mistakes, Mistake{change, a.chance(up) * gain, false})
		} else if gain := a.evs[up-1] - pass.follow(&spoiled); gain > leastGain {
			mistakes = append(mistakes, Mistake{change, a.chance(up) * gain, true})
		}
	}
	return ev, mistakes
}
