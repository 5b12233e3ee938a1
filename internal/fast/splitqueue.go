package fast

import (
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/dealer"
	"github.com/upcard-go/upcard/internal/kernel"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/resplit"
)

// A splitQueue gathers the standing split hands of one upcard by the table that
// they need, so that each table is built once and used while it is in cache.
type splitQueue struct {
	byHandAces   [dealer.Classes][lattice.MaxTotal + 1]batch
	byDealerAces [dealer.Classes][dealer.MaxCards]batch // for split aces
	losses       []float64
	scratch      []kernel.Job
}

type batch struct {
	jobs     []kernel.Job
	charges  []charge
	maxTotal int // of the rows that the jobs read
}

// A charge says to take a multiple of a job's loss from one of the accounts.
type charge struct {
	account account
	weight  float64
}

func (b *batch) add(job kernel.Job, maxTotal int, to charge) {
	b.jobs, b.charges = append(b.jobs, job), append(b.charges, to)
	b.maxTotal = max(b.maxTotal, maxTotal)
}

func (e *expansion) chargeSplitLosses(split *splitting, standing []splitHand, to account) {
	if split.Pair == composition.Ace {
		e.chargeSplitAces(split, standing, to)
		return
	}
	spans := &splitSubsets().spans[split.Pair-1]
	for _, hand := range standing {
		node, at := &e.hands.Nodes[hand.drawn], &spans[e.hands.CoreOf[hand.drawn]]
		job := kernel.Job{First: at.first, Count: uint32(at.upTo[e.maxTotal]), Weights: e.weightsFor(split, hand.kind, node)}
		e.queue.byHandAces[split.class(node)][node.Held[0]].add(job, e.maxTotal, charge{to, hand.weight})
	}
}

// chargeSplitAces makes a job for each number of aces that the dealer may draw,
// because the weights depend on it.
func (e *expansion) chargeSplitAces(split *splitting, standing []splitHand, to account) {
	spans := &subsets().spans
	for _, hand := range standing {
		node, at := &e.hands.Nodes[hand.drawn], &spans[e.hands.CoreOf[hand.drawn]]
		weights, batches := e.weightsFor(split, hand.kind, node), &e.queue.byDealerAces[split.class(node)]
		for dealerAces := range e.plan.maxAces + 1 {
			maxTotal := min(e.maxTotal, e.plan.maxTotal-dealerAces, int(node.Total-node.Held[0]))
			job := kernel.Job{First: at.first, Count: uint32(at.upTo[maxTotal]), Weights: weights + uint32(dealerAces*weightStride)}
			batches[dealerAces].add(job, maxTotal, charge{to, hand.weight})
		}
	}
}

// weightsFor returns where a split hand's weights start.
func (e *expansion) weightsFor(split *splitting, kind resplit.Kind, node *lattice.Node) uint32 {
	return split.weights.expandedAt(kind, int(node.Held[split.Pair-1])) + uint32(int(node.Cards)+e.plan.fewestCards)
}

func (e *expansion) settle(accounts, weights []float64) {
	operands := kernel.Operands{Table: e.table[:], Weights: weights, Width: e.plan.width}
	for class := range dealer.Class(dealer.Classes) {
		for aces := range e.queue.byHandAces[class] {
			if work := &e.queue.byHandAces[class][aces]; len(work.jobs) > 0 {
				factors := e.dealerAces(aces)
				e.tabulate(class, &factors, work.maxTotal)
				operands.Terms = splitSubsets().terms
				kernel.ShiftedDots(e.queue.room(work), work.jobs, &operands)
				work.settle(accounts, e.queue.losses)
			}
		}
		for dealerAces := range e.queue.byDealerAces[class] {
			if work := &e.queue.byDealerAces[class][dealerAces]; len(work.jobs) > 0 {
				var factors aceFactors
				factors[dealerAces] = 1
				e.tabulate(class, &factors, work.maxTotal)
				operands.Terms = subsets().terms
				kernel.Dots(e.queue.room(work), work.jobs, &operands)
				work.settle(accounts, e.queue.losses)
			}
		}
	}
}

// room returns the queue's losses, with a place for each of a batch's jobs.
func (q *splitQueue) room(work *batch) []float64 {
	q.losses = slices.Grow(q.losses[:0], len(work.jobs))[:len(work.jobs)]
	return q.losses
}

// settle books the batch's losses, and empties it.
func (b *batch) settle(accounts, losses []float64) {
	for i, to := range b.charges {
		accounts[to.account] -= to.weight * losses[i]
	}
	b.jobs, b.charges, b.maxTotal = b.jobs[:0], b.charges[:0], 0
}
