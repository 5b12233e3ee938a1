package fast

import (
	"math/bits"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/problem"
	"github.com/upcard-go/upcard/internal/resplit"
	"github.com/upcard-go/upcard/rules"
)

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
// With a cutoff, it gives an upper bound: see cutoffs.
func (w *Worker) walk(c *Column, split *splitting, to account, cutoff float64) (payoff float64) {
	nodes, front := &c.hands.Nodes, &w.frontier
	for rank, drawn := range nodes[0].Next {
		if cards := split.left[rank][0]; cards > 0 {
			first := split.secondCard(rank)
			front.reach(drawn, first, cards)
			payoff -= cards * split.stake(&nodes[drawn], first)
		}
	}
	standing, asUnsplit := w.standing[:0], w.problem.Play == problem.CDZ && w.problem.Policy == nil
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
				standing = append(standing, splitHand{reached, to, drawn})
			case rules.Hit:
				if cutoff > 0 && split.weight(reached, int(node.Held[split.Pair-1]), int(node.Cards)) < cutoff {
					payoff += split.mostFromHitting(c, node, reached)
					break
				}
				for rank, next := range node.Next[:split.draws(node)] {
					if cards := split.remaining(node, rank); cards > 0 {
						front.reach(next, reached, cards)
					}
				}
			case rules.Double:
				payoff -= split.stake(node, reached)
				for rank, next := range node.Next[:split.draws(node)] {
					if cards := split.remaining(node, rank); cards > 0 {
						standing = append(standing, splitHand{reached.times(2 * cards), to, next})
					}
				}
			default:
				payoff += split.noBlackjack(node, reached) / 2
			}
		}
	}
	w.standing = standing
	wins := 0.0
	for i := range standing {
		wins += split.noBlackjack(&nodes[standing[i].drawn], standing[i].sequences)
	}
	return payoff + 2*wins
}

// mostFromHitting returns what a hand gets back if it wins whenever its next card
// does not bust it, and the dealer has no blackjack.
func (s *splitting) mostFromHitting(c *Column, node *lattice.Node, reached sequences) float64 {
	survives := 0.0
	for rank, next := range node.Next[:s.draws(node)] {
		survives += s.remaining(node, rank) * s.noBlackjack(&c.hands.Nodes[next], reached)
	}
	if c.problem.Game.DoubleAnyNumber {
		return 3 * survives // four back, for one more wagered
	}
	return 2 * survives
}

// secondCard returns one sequence of the kind that a second card makes. The rank
// is given less one.
func (s *splitting) secondCard(rank int) sequences {
	if resplit.KindOf(composition.Rank(rank+1), s.Pair) == resplit.Paired {
		return sequences{paired: 1}
	}
	return sequences{mixed: 1}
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
