package fast

import (
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/dealer"
	"github.com/upcard-go/upcard/internal/kernel"
	"github.com/upcard-go/upcard/internal/lattice"
)

// These sizes are powers of two, so that a mask stands in for a bounds check.
const (
	tableCells = 8192 // at least the cores up to maxDealerTotal, times kernel.Wide
	maxMoments = 4096
	aceFactors = 16
)

// An expansion gives the loss of standing by the identity
//
//	ff(S-h, d) = ff(S, d) · Σ_m (-1)^m · C(h,m) · C(d,m) / C(S,m)
//
// which separates a hand's h cards of a rank from the dealer's d. Applied to every
// rank but the ace, it turns a sum over the dealer's thousand draws into a sum
// over the hand's few subsets.
type expansion struct {
	// table comes first, to be aligned as the allocation is. For one class and one
	// number of aces in the hand, it has a row for each core.
	table   [tableCells]float64
	moments [dealer.Classes][maxMoments]float64

	plan     *plan
	stock    dealer.Stock
	maxTotal int // of the cores that moments are kept for
	ways     dealer.Ways
	scales   [lattice.Cores]float64 // Π (-1)^M_r / C(S_r, M_r)
	queue    splitQueue
}

// prepare computes the moments of the cores up to a total.
func (e *expansion) prepare(column *Column, maxTotal int) {
	e.plan, e.stock = planFor(column.problem.Game, column.up), column.stock
	// Nothing leaves the infinite shoe, so only the empty subset counts.
	e.maxTotal = min(maxTotal, e.plan.maxTotal) * e.stock.Step
	e.ways.Count(&e.stock, column.up)
	e.computeScales()

	count := e.plan.momentsUpTo(e.maxTotal)
	for class := range e.moments {
		clear(e.moments[class][:count])
	}
	lists, feeds := subsets(), e.plan.feeds
	for i := range e.plan.draws {
		draw := &e.plan.draws[i]
		if ways := draw.Orders * e.ways.Cores[draw.Core]; ways != 0 {
			moments, terms := &e.moments[draw.Class], lists.list(draw.Core, e.maxTotal)
			for j, feed := range feeds[:len(terms)] {
				moments[feed%maxMoments] += ways * terms[j].Coefficient * e.scales[terms[j].Row]
			}
		}
		feeds = feeds[e.plan.jobs[draw.Core].Count:]
	}
	// So far a moment is by the dealer's total. A hand loses 1 to its own total,
	// and 2 to each above it.
	for i := range min(count, maxMoments) {
		above := 0.0
		for class := dealer.Totals; class > 0; class-- {
			tie := e.moments[class][i]
			e.moments[class][i] = above + tie
			above += 2 * tie
		}
		e.moments[0][i] = above
	}
}

func (e *expansion) computeScales() {
	hands := lattice.Get()
	e.scales[0] = 1
	for core, end := 1, hands.CoresUpTo(e.maxTotal); core < end; core++ {
		node := &hands.CoreNodes[core]
		left := e.stock.Count(node.Highest) - int(node.Repeats) + 1
		e.scales[core] = -e.scales[node.Parent] * float64(node.Repeats) * dealer.Reciprocal(left)
	}
}

// tabulate fills the table's rows up to a total, for hands of a class that hold
// some aces: the sum over d of ff(S_A - aces, d) times the moment.
func (e *expansion) tabulate(class dealer.Class, aces, maxTotal int) {
	maxTotal = e.clearRows(maxTotal)
	var factors [aceFactors]float64
	e.stock.Falling(factors[:e.plan.maxAces+1], e.stock.After(e.stock.Count(composition.Ace), aces))
	moments := e.plan.moments[:e.plan.momentsUpTo(maxTotal)]
	values := e.moments[class][:len(moments)]
	for i, moment := range moments {
		e.table[moment.cell%tableCells] += factors[moment.aces%aceFactors] * values[i]
	}
}

// tabulateDealerAces fills the table's rows with the moments of one d alone.
func (e *expansion) tabulateDealerAces(class dealer.Class, dealerAces, maxTotal int) {
	for total := range e.clearRows(maxTotal) + 1 {
		starts := &e.plan.firstMoment[total]
		for i := starts[dealerAces]; i < starts[dealerAces+1]; i++ {
			e.table[e.plan.moments[i].cell] = e.moments[class][i]
		}
	}
}

// clearRows clears the rows up to a total, or all there are, and returns the total.
func (e *expansion) clearRows(maxTotal int) int {
	maxTotal = min(maxTotal, e.maxTotal)
	clear(e.table[:lattice.Get().CoresUpTo(maxTotal)*int(e.plan.width)])
	return maxTotal
}

// unsplitLosses fills in the loss of standing on each of the column's hands.
func (e *expansion) unsplitLosses(column *Column, losses *[lattice.Size]float64) {
	// perSequence[n][lane] is the chance of one sequence of the lane's cards, with n gone.
	var perSequence [(lattice.MaxTotal + 1) * kernel.Wide]float64
	for held := range column.room + 1 {
		chance := 1.0
		for cards := 1; cards < e.plan.fewestCards+int(e.plan.width); cards++ {
			chance *= column.perCard[held+cards-1]
			perSequence[held*int(kernel.Wide)+max(cards-e.plan.fewestCards, 0)] = chance
		}
	}
	hands := lattice.Get()
	operands := kernel.Operands{Terms: subsets().terms, Table: e.table[:], Width: e.plan.width}
	for aces := range column.mostAces() + 1 {
		operands.Weights = perSequence[aces*int(kernel.Wide):]
		// One table serves all of a class's totals, so take the highest first.
		var totals [dealer.Classes][]int
		var storage [dealer.Classes][lattice.MaxTotal + 1]int
		for total := column.room; total >= aces; total-- {
			class := column.class(total, aces)
			storage[class][len(totals[class])] = total
			totals[class] = storage[class][:len(totals[class])+1]
		}
		for class := range dealer.Class(dealer.Classes) {
			for i, total := range totals[class] {
				if i == 0 {
					e.tabulate(class, aces, total-aces)
				}
				first, end := hands.Group(total, aces)
				e.sumGroup(losses[first:end], total-aces, &operands)
			}
		}
	}
}

// sumGroup sums the table over the subsets of each core that has a total.
func (e *expansion) sumGroup(losses []float64, total int, operands *kernel.Operands) {
	first, end := lattice.Get().CoresOf(total)
	jobs := e.plan.jobs[first:end]
	if e.stock.Step == 0 {
		e.queue.scratch = slices.Grow(e.queue.scratch[:0], len(jobs))
		for _, job := range jobs {
			job.Count = 1
			e.queue.scratch = append(e.queue.scratch, job)
		}
		jobs = e.queue.scratch
	}
	kernel.Dots(losses, jobs, operands)
}
