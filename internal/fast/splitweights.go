package fast

import (
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/dealer"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/problem"
	"github.com/upcard-go/upcard/internal/resplit"
)

// weightStride has room for the 20 cards that a split hand can draw, then the
// dealer's fewest cards and a wide row of lanes.
const weightStride = 34

// splitWeights are the tables by which the rest of a split acts on one hand.
type splitWeights struct {
	key weightsKey
	// plain is g(i, n) for each kind of hand.
	plain [resplit.Kinds]resplit.Weights
	// The expanded form is in the store's cells from first on. It has a block for
	// each kind and i, with a row for each shift j.
	first, heldCounts, shifts int
}

// A weightsKey is all that splitWeights depend on within one solve. Upcards other
// than the pair's own rank share one.
type weightsKey struct {
	pair      composition.Rank
	resplits  int
	pairCards int // in the stock that the split draws from
	expanded  int // in the stock that the moments were taken over
}

func (w *splitWeights) expandedAt(kind resplit.Kind, held int) uint32 {
	return uint32(w.first + (int(kind)*w.heldCounts+held)*w.shifts*weightStride)
}

// A weightStore holds the splitWeights of one solve, and reuses their memory.
type weightStore struct {
	tables []*splitWeights
	inUse  int
	cells  []float64
	terms  []resplit.Term
}

func (s *weightStore) reset() { s.inUse, s.cells = 0, s.cells[:0] }

// get returns the weights for a split, when the moments were taken over stock.
func (s *weightStore) get(p *problem.Problem, split *problem.Split, stock *dealer.Stock) *splitWeights {
	pair := split.Pair
	key := weightsKey{pair, split.Resplits, split.Stock.Count(pair), stock.Count(pair)}
	for _, weights := range s.tables[:s.inUse] {
		if weights.key == key {
			return weights
		}
	}
	if s.inUse == len(s.tables) {
		s.tables = append(s.tables, new(splitWeights))
	}
	weights := s.tables[s.inUse]
	s.inUse++

	weights.key, weights.first = key, len(s.cells)
	weights.heldCounts = lattice.MaxTotal / int(pair)
	weights.shifts = min(maxDealerTotal/int(pair)+1, dealer.MaxCards)
	if pair == composition.Ace && !p.Game.HitSplitAces {
		weights.heldCounts = 3 // a second card, and a double
	}
	s.fillPlain(weights, split)
	for kind := range weights.plain {
		for held := range weights.heldCounts {
			s.appendExpanded(weights, weights.plain[kind], held, stock)
		}
	}
	return weights
}

func (s *weightStore) fillPlain(weights *splitWeights, split *problem.Split) {
	mixed, paired := &weights.plain[resplit.Mixed], &weights.plain[resplit.Paired]
	size := (weights.heldCounts + weights.shifts) * weightStride
	*paired = resplit.Weights{Cells: slices.Grow(paired.Cells[:0], size)[:size], Stride: weightStride}
	clear(paired.Cells)
	s.terms = resplit.AtLimit(s.terms[:0], split.Resplits)
	paired.Add(s.terms, &split.Stock, split.Pair)

	*mixed = resplit.Weights{Cells: append(mixed.Cells[:0], paired.Cells...), Stride: weightStride}
	s.terms = resplit.BeforeLimit(s.terms[:0], split.Resplits)
	mixed.Add(s.terms, &split.Stock, split.Pair)
}

// appendExpanded appends the block for hands that drew i = held cards of the
// pair's rank p. If the dealer draws e more, a sequence of n cards has the weight
//
//	φ(e) = ff(P-i, e) · g(i+e, n)
//
// Split aces use that as it is. For other ranks the moments hold ff(S_p, e) and
// (-1)^j · C(e, j) / C(S_p, j) in place of e, so by Newton's series row j is
// (-1)^j · C(S_p, j) times the j-th difference of φ(e) / ff(S_p, e).
func (s *weightStore) appendExpanded(weights *splitWeights, plain resplit.Weights, held int, stock *dealer.Stock) {
	start := len(s.cells)
	s.cells = append(s.cells, plain.Cells[held*weightStride:][:weights.shifts*weightStride]...)
	row := func(shift int) *[weightStride]float64 {
		return (*[weightStride]float64)(s.cells[start+shift*weightStride:])
	}
	key, factor := weights.key, 1.0
	for drawn := 1; drawn < weights.shifts; drawn++ {
		factor *= float64(stock.After(key.pairCards, held+drawn-1))
		if key.pair != composition.Ace {
			factor *= dealer.Reciprocal(stock.After(key.expanded, drawn-1))
		}
		for n, cells := 0, row(drawn); n < weightStride; n++ {
			cells[n] *= factor
		}
	}
	if key.pair == composition.Ace {
		return
	}
	// Pass j takes every later row to its j-th difference, and applies the j-th
	// factor of the binomial coefficient.
	for order := 1; order < weights.shifts; order++ {
		factor := float64(max(key.expanded-order+1, 0)) / float64(order)
		for shift := weights.shifts - 1; shift >= order; shift-- {
			cells, below := row(shift), row(shift-1)
			for n := range cells {
				cells[n] = (below[n] - cells[n]) * factor
			}
		}
	}
}
