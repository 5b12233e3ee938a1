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
		for aces := range min(total, c.mostAces()) + 1 {
			w.playGroup(c, total, aces)
		}
	}
}

func (w *Worker) playGroup(c *Column, total, aces int) {
	hands := lattice.Get()
	first, end := hands.Group(total, aces)
	// Within a group, the same actions are legal for all hands of three or more cards.
	var drawnLegal rules.ActionSet
	for index := first; index < end; index++ {
		node := &hands.Nodes[index]
		noBlackjack := c.noBlackjack(node)
		stand, hit := 2*noBlackjack-c.stand[index], c.afterDraw(node, &w.chosen)
		c.stand[index], c.hit[index] = stand, hit

		legal := drawnLegal
		if cards := c.base.Len() + int(node.Cards); cards < 2 {
			continue
		} else if cards == 2 {
			legal = c.situation(index).Legal.Without(rules.Split)
		} else if legal == (rules.ActionSet{}) {
			drawnLegal = c.situation(index).Legal
			legal = drawnLegal
		}

		switch {
		case legal == onlyStand:
			c.choice[index], w.chosen[index] = rules.Stand, stand
		case legal != standOrHit || c.problem.Policy != nil:
			w.decide(c, index, legal)
		case stand >= hit-c.tolerance(noBlackjack):
			c.choice[index], w.chosen[index] = rules.Stand, stand
		default:
			c.choice[index], w.chosen[index] = rules.Hit, hit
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
	} else if c.stock.Holds(lattice.Get().Hands[index]) {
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
