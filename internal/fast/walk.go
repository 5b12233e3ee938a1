package fast

import (
	"math/bits"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/problem"
	"github.com/upcard-go/upcard/internal/resplit"
	"github.com/upcard-go/upcard/rules"
)

// sequences counts, by kind, the sequences of a stock's cards that lead to a hand.
type sequences struct{ mixed, paired float64 }

// A frontier holds the split hands that a walk has reached but not yet played.
type frontier struct {
	reached [lattice.Size]sequences
	waiting [(lattice.Size + 63) / 64]uint64
}

func (f *frontier) reach(drawn lattice.Index, from sequences, cards float64) {
	to := &f.reached[drawn]
	to.mixed += cards * from.mixed
	to.paired += cards * from.paired
	f.waiting[drawn/64] |= 1 << (drawn % 64)
}

// take removes the first hand that waits in a word of the frontier.
func (f *frontier) take(word int) (drawn lattice.Index, reached sequences) {
	drawn = lattice.Index(word*64 + bits.TrailingZeros64(f.waiting[word]))
	f.waiting[word] &= f.waiting[word] - 1
	reached, f.reached[drawn] = f.reached[drawn], sequences{}
	return drawn, reached
}

// walk follows the strategy forward from one card of the pair. It lists the hands
// that stand in w.standing, and returns the split's payoff but for their losses.
func (w *Worker) walk(c *Column, split *splitting) (payoff float64) {
	nodes, front := &c.hands.Nodes, &w.frontier
	w.standing = w.standing[:0]
	for rank, drawn := range nodes[0].Next {
		if cards := split.left[rank][0]; cards > 0 {
			kind, first := resplit.KindOf(composition.Rank(rank+1), split.Pair), sequences{mixed: 1}
			if kind == resplit.Paired {
				first = sequences{paired: 1}
			}
			front.reach(drawn, first, cards)
			payoff -= cards * split.stake(&nodes[drawn], kind)
		}
	}
	asUnsplit := w.problem.Play == problem.CDZ && w.problem.Policy == nil
	for word := range front.waiting {
		for front.waiting[word] != 0 {
			drawn, reached := front.take(word)
			node := &nodes[drawn]
			// A drawn hand whose best unsplit action is to stand or hit may still do so.
			action := c.choice[c.splitIndex(split, drawn)]
			if !asUnsplit || node.Cards == 1 || action > rules.Hit {
				action = w.splitAction(c, split, drawn)
			}
			switch action {
			case rules.Stand:
				w.stand(drawn, reached, 1)
			case rules.Hit:
				for rank, next := range node.Next[:split.draws(node)] {
					if cards := split.remaining(node, rank); cards > 0 {
						front.reach(next, reached, cards)
					}
				}
			case rules.Double:
				payoff -= reached.mixed*split.stake(node, resplit.Mixed) + reached.paired*split.stake(node, resplit.Paired)
				for rank, next := range node.Next[:split.draws(node)] {
					w.stand(next, reached, 2*split.remaining(node, rank))
				}
			default:
				payoff += (reached.mixed*split.noBlackjack(node, resplit.Mixed) + reached.paired*split.noBlackjack(node, resplit.Paired)) / 2
			}
		}
	}
	wins := 0.0
	for _, hand := range w.standing {
		wins += hand.weight * split.noBlackjack(&nodes[hand.drawn], hand.kind)
	}
	return payoff + 2*wins
}

func (w *Worker) stand(drawn lattice.Index, reached sequences, factor float64) {
	if weight := factor * reached.mixed; weight > 0 {
		w.standing = append(w.standing, splitHand{drawn, resplit.Mixed, weight})
	}
	if weight := factor * reached.paired; weight > 0 {
		w.standing = append(w.standing, splitHand{drawn, resplit.Paired, weight})
	}
}

// splitIndex returns the number in the column of a split hand's cards. The
// column's base is empty, or else it is one card of the pair.
func (c *Column) splitIndex(split *splitting, drawn lattice.Index) lattice.Index {
	if c.room < lattice.MaxTotal {
		return drawn
	}
	return c.hands.Nodes[drawn].Next[split.Pair-1]
}

// splitAction returns what a split hand does.
func (w *Worker) splitAction(c *Column, split *splitting, drawn lattice.Index) rules.Action {
	if w.problem.Play != problem.CDZ {
		return w.guideChoice[drawn]
	}
	situation := w.problem.Game.SplitSituation(c.hands.Hands[drawn].With(split.Pair), c.up, split.Pair, split.Hands)
	if w.problem.Policy != nil {
		return w.ask(situation)
	}
	var worth worths
	noBlackjack := c.laterWorths(c.splitIndex(split, drawn), situation.Legal, &worth)
	return problem.Choose(situation.Legal, &worth, c.tolerance(noBlackjack))
}
