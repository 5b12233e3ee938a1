package fast

import (
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/problem"
	"github.com/upcard-go/upcard/rules"
)

var (
	onlyStand  = rules.NewActionSet(rules.Stand)
	standOrHit = rules.NewActionSet(rules.Stand, rules.Hit)
)

// play values standing and hitting on every hand of the column, from the highest
// total down. Hands that the stock does not hold get finite values that mean
// nothing, and that are only ever multiplied by a count of 0.
func (w *Worker) play(c *Column, losses lossSource) {
	losses.unsplitLosses(c, &c.stand)
	for total := c.room; total >= 0; total-- {
		// The same actions are legal for all hands of three or more cards that have
		// the same total, and either all have an ace or all lack one.
		var legal [2]rules.ActionSet
		for aces := range min(total, c.mostAces()) + 1 {
			first, end := c.hands.Group(total, aces)
			w.playGroup(c, first, end, &legal[min(aces, 1)])
		}
	}
}

func (w *Worker) playGroup(c *Column, first, end lattice.Index, drawnLegal *rules.ActionSet) {
	nodes, stands, hits := c.hands.Nodes[first:end], c.stand[first:end], c.hit[first:end]
	choices, chosen := c.choice[first:end], w.chosen[first:end]
	opening := 2 - c.base.Len() // the cards that make an opening hand
	for i := range nodes {
		node := &nodes[i]
		noBlackjack := c.noBlackjack(node)
		stand, hit := 2*noBlackjack-stands[i], c.afterDraw(node, &w.chosen)
		stands[i], hits[i] = stand, hit
		choices[i], chosen[i] = rules.Stand, stand

		switch cards := int(node.Cards); {
		case cards > opening && *drawnLegal == standOrHit && c.problem.Policy == nil:
			if hit > stand+c.tolerance(noBlackjack) {
				choices[i], chosen[i] = rules.Hit, hit
			}
		case cards > opening && *drawnLegal != onlyStand:
			if *drawnLegal == (rules.ActionSet{}) {
				*drawnLegal = c.situation(first + lattice.Index(i)).Legal
			}
			w.decide(c, first+lattice.Index(i), *drawnLegal)
		case cards == opening && (c.problem.Policy != nil || c.splitFrom != 0):
			w.decide(c, first+lattice.Index(i), c.situation(first+lattice.Index(i)).Legal.Without(rules.Split))
		}
	}
}

// decide settles a hand that was drawn to. The opening two cards have more
// choices, which Column.opening weighs.
func (w *Worker) decide(c *Column, index lattice.Index, legal rules.ActionSet) {
	var worth worths
	noBlackjack := c.laterWorths(index, legal, &worth)
	action := rules.Stand
	if c.problem.Policy == nil {
		action = problem.Choose(legal, &worth, c.tolerance(noBlackjack))
	} else if c.stock.Holds(c.hands.Hands[index]) {
		action = w.ask(c.situation(index))
	}
	c.choice[index], w.chosen[index] = action, worth[action]
}

// ask returns the policy's action, and keeps the first error for the solve's end.
func (w *Worker) ask(situation rules.Situation) rules.Action {
	action, err := w.problem.Ask(situation)
	w.fail(err)
	return action
}
