package fast

import (
	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/problem"
	"github.com/upcard-go/upcard/rules"
)

// A round needs the value of a split only if the split is made. One that looks bad
// is first bounded from above: its unlikely hands are not followed, and count as
// wins. These settings decide only how much work is saved, never a result.
const (
	// leastGap is how bad a split must look, in bets, for a bound to be tried.
	leastGap = 0.04
	// cutoffPerGap scales the gap to the weight below which a hand is not followed.
	cutoffPerGap = 0.008
	// boundMargin is how far a bound must fall short, to be clear of ties and rounding.
	boundMargin = 1e-9
)

// cutoffs hold, by rank less one, the weight below which a split's hands are not
// followed. At 0 the split's value is exact.
type cutoffs [composition.NumRanks]float64

// Round returns the round's EV given an upcard.
func (w *Worker) Round(up composition.Rank) (float64, error) {
	c := &w.column
	losses := w.playAll(c, up)
	var cut cutoffs
	w.splitPairs(c, losses, c.pairs(func(pair composition.Rank, index lattice.Index) bool {
		if w.problem.Policy != nil {
			return c.choice[index] == rules.Split
		}
		if gap := c.splitGap(pair, index); gap > leastGap && w.problem.Play == problem.CDZ {
			cut[pair-1] = gap * cutoffPerGap
		}
		return true
	}), &cut)
	w.splitPairs(c, losses, c.pairs(func(pair composition.Rank, index lattice.Index) bool {
		return cut[pair-1] > 0 && !c.rulesOutSplit(index)
	}), &cutoffs{})
	if w.err != nil {
		return 0, w.err
	}
	return c.Round()
}

// splitGap guesses how much worse splitting a pair is than standing or hitting, by
// taking it for two unsplit hands.
func (c *Column) splitGap(pair composition.Rank, index lattice.Index) float64 {
	single, twoHands := &c.hands.Nodes[c.hands.Nodes[0].Next[pair-1]], 0.0
	for rank, next := range single.Next {
		node := &c.hands.Nodes[next]
		if cards := c.remaining(single, rank); cards > 0 {
			worth := max(c.stand[next], c.hit[next], 2*c.afterDraw(node, &c.stand)-c.noBlackjack(node))
			twoHands += 2 * cards * c.perCard[1] * worth
		}
	}
	node := &c.hands.Nodes[index]
	kept := max(c.stand[index], c.hit[index], 2*c.afterDraw(node, &c.stand)-c.noBlackjack(node))
	return kept - (twoHands - c.stake(c.noBlackjack(node)))
}

// rulesOutSplit reports whether the bound on a pair's split is below its best action.
func (c *Column) rulesOutSplit(index lattice.Index) bool {
	var worth worths
	verdict, _ := c.unsplitWorths(index, &worth)
	return verdict.Best != 0 && worth[rules.Split] < worth[verdict.Best]-boundMargin
}
