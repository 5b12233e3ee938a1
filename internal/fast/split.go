package fast

import (
	"math/bits"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/dealer"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/problem"
	"github.com/upcard-go/upcard/internal/resplit"
	"github.com/upcard-go/upcard/rules"
)

// A splitResult is the value of splitting one pair.
type splitResult struct {
	// payoff is the expected net win over all the hands. Unless a blackjack takes
	// every wager, it leaves out the deals in which the dealer has one.
	payoff  float64
	hands   int
	refused bool
}

// An account is the place of a running sum in Worker.accounts.
type account int

// A splitting is a pair being split with a fixed resplit limit. Its hands are
// numbered by the cards that they drew.
type splitting struct {
	problem.Split
	supply
	weights  *splitWeights
	takesAll bool
}

// A splitHand is one hand of a splitting.
type splitHand struct {
	split *splitting
	drawn lattice.Index
	kind  resplit.Kind
}

func (h splitHand) class() dealer.Class {
	node, aces := &lattice.Get().Nodes[h.drawn], 0
	if h.split.Pair == composition.Ace {
		aces = 1
	}
	return classOf(int(h.split.Pair)+int(node.Total), aces+int(node.Held[0]))
}

// chances returns the weight of one sequence of the hand's cards, and the part of
// it in which the dealer has no blackjack.
func (h splitHand) chances() (all, noBlackjack float64) {
	split, node := h.split, &lattice.Get().Nodes[h.drawn]
	weights, held := split.weights.plain[h.kind], int(node.Held[split.Pair-1])
	all = weights.At(held, int(node.Cards))
	if split.blackjack == split.Pair {
		held++
	}
	return all, all - split.blackjackCards(node)*weights.At(held, int(node.Cards)+1)
}

// stake returns the cost of one wager on the hand.
func (h splitHand) stake() float64 {
	all, noBlackjack := h.chances()
	if h.split.takesAll {
		return all
	}
	return noBlackjack
}

// draws returns the number of ranks that the hand can draw without busting.
func (s *splitting) draws(node *lattice.Node) int {
	return min(composition.NumRanks, lattice.MaxTotal-int(s.Pair)-int(node.Total))
}

// begin readies the worker's splitting.
func (w *Worker) begin(c *Column, split problem.Split) *splitting {
	s := &w.splitting
	s.Split, s.takesAll = split, c.takesAll
	s.fill(split.Stock, c.up, lattice.MaxTotal-int(split.Pair))
	s.weights = w.weights.get(w.problem, &s.Split, &c.stock)
	return s
}

// splitPairs values the splitting of some pairs, once the column is played.
func (w *Worker) splitPairs(c *Column, losses lossSource, pairs rules.RankSet) {
	// Each pair has an account for each resplit limit that the player may choose.
	var first, end [composition.NumRanks]account
	w.accounts = w.accounts[:0]
	for i := range composition.NumRanks {
		if pair := composition.Rank(i + 1); pairs.Has(pair) {
			first[i] = account(len(w.accounts))
			w.openSplit(c, losses, pair)
			end[i] = account(len(w.accounts))
		}
	}
	losses.settle(w.accounts, w.weights.cells)
	for i := range composition.NumRanks {
		if payoffs := w.accounts[first[i]:end[i]]; len(payoffs) > 0 {
			c.splits[i].keepBest(payoffs)
		}
	}
}

// keepBest takes the best of the payoffs, the last of which is for the most
// hands. A tie goes to the fewest hands.
func (r *splitResult) keepBest(payoffs []float64) {
	best := 0
	for i, payoff := range payoffs {
		if payoff > payoffs[best]+1.0/problem.TieInverse {
			best = i
		}
	}
	r.payoff, r.hands = payoffs[best], r.hands-(len(payoffs)-1-best)
}

func (w *Worker) openSplit(c *Column, losses lossSource, pair composition.Rank) {
	split, err := w.problem.Split(pair, c.up)
	w.fail(err)
	c.splits[pair-1] = splitResult{hands: split.Resplits + 2, refused: !w.problem.SplitFits(&split)}
	if c.splits[pair-1].refused {
		return
	}
	var regrets regretTable
	if w.problem.Play != problem.CDZ {
		w.guide(c, &split, &regrets)
	}
	for resplits := w.problem.FewestResplits(&split); resplits <= split.Resplits; resplits++ {
		limited := split
		limited.Resplits = resplits
		w.accounts = append(w.accounts, regrets.gain(&limited))
		w.walk(c, losses, w.begin(c, limited), account(len(w.accounts)-1))
	}
}

// A frontier holds the split hands that a walk has reached but not yet played.
type frontier struct {
	// sequences counts, by kind, the sequences of the stock's cards that lead to a hand.
	sequences [lattice.Size][resplit.Kinds]float64
	waiting   [(lattice.Size + 63) / 64]uint64
}

func (f *frontier) reach(drawn lattice.Index, mixed, paired float64) {
	f.sequences[drawn][resplit.Mixed] += mixed
	f.sequences[drawn][resplit.Paired] += paired
	f.waiting[drawn/64] |= 1 << (drawn % 64)
}

// walk follows the strategy forward from one card of the pair, and books to an
// account each hand's wagers and what it gets back.
func (w *Worker) walk(c *Column, losses lossSource, split *splitting, to account) {
	nodes, front := &lattice.Get().Nodes, &w.frontier
	for rank, drawn := range nodes[0].Next {
		if count := split.left[rank][0]; count > 0 {
			var sequences [resplit.Kinds]float64
			kind := resplit.KindOf(composition.Rank(rank+1), split.Pair)
			sequences[kind] = count
			front.reach(drawn, sequences[resplit.Mixed], sequences[resplit.Paired])
			w.accounts[to] -= count * splitHand{split, drawn, kind}.stake()
		}
	}
	for word := range front.waiting {
		for front.waiting[word] != 0 {
			drawn := lattice.Index(word*64 + bits.TrailingZeros64(front.waiting[word]))
			front.waiting[word] &= front.waiting[word] - 1
			sequences := front.sequences[drawn]
			front.sequences[drawn] = [resplit.Kinds]float64{}

			action, node := w.splitAction(c, split, drawn), &nodes[drawn]
			if action == rules.Hit {
				for rank := range split.draws(node) {
					if count := split.remaining(node, rank); count > 0 {
						front.reach(node.Next[rank], count*sequences[resplit.Mixed], count*sequences[resplit.Paired])
					}
				}
				continue
			}
			for kind, weight := range sequences {
				if weight > 0 {
					w.finish(losses, splitHand{split, drawn, resplit.Kind(kind)}, action, charge{to, weight})
				}
			}
		}
	}
}

// finish books a hand that stands, doubles or surrenders.
func (w *Worker) finish(losses lossSource, hand splitHand, action rules.Action, to charge) {
	_, noBlackjack := hand.chances()
	switch action {
	case rules.Surrender:
		w.accounts[to.account] += to.weight * noBlackjack / 2
	case rules.Double:
		w.accounts[to.account] -= to.weight * hand.stake()
		node := &lattice.Get().Nodes[hand.drawn]
		for rank := range hand.split.draws(node) {
			if count := hand.split.remaining(node, rank); count > 0 {
				w.finish(losses, splitHand{hand.split, node.Next[rank], hand.kind}, rules.Stand, charge{to.account, 2 * count * to.weight})
			}
		}
	default:
		w.accounts[to.account] += to.weight * 2 * noBlackjack
		losses.chargeSplitLoss(hand, to)
	}
}

// splitAction returns what a split hand does.
func (w *Worker) splitAction(c *Column, split *splitting, drawn lattice.Index) rules.Action {
	hands, game := lattice.Get(), &w.problem.Game
	if w.problem.Play != problem.CDZ {
		return w.guideChoice[drawn]
	}
	// The column's base is empty, or else it is one card of the pair.
	index, node := drawn, &hands.Nodes[drawn]
	if c.base.Len() == 0 {
		index = node.Next[split.Pair-1]
	}
	if w.problem.Policy == nil && node.Cards > 1 && c.choice[index] <= rules.Hit {
		return c.choice[index] // the best of all unsplit actions is still legal
	}
	situation := game.SplitSituation(hands.Hands[drawn].With(split.Pair), c.up, split.Pair, split.Hands)
	if w.problem.Policy != nil {
		return w.ask(situation)
	}
	var worth worths
	return problem.Choose(situation.Legal, &worth, c.tolerance(c.laterWorths(index, situation.Legal, &worth)))
}
