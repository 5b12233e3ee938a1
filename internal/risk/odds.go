package risk

import (
	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/dealer"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/internal/resplit"
)

// Two hands draw at most 40 cards, and the dealer 12 more.
const weightStride = 2*(lattice.MaxTotal-1) + dealer.MaxCards + 1

// endings holds a weight for each of the dealer's endings.
type endings [dealerEndings]float64

func (e *endings) add(other *endings, factor float64) {
	for i := range e {
		e[i] += factor * other[i]
	}
}

// cards counts each rank in six bits, so that adding two joins their hands.
type cards uint64

func cardsOf(drawn lattice.Index) (packed cards) {
	for rank, held := range lattice.Get().Nodes[drawn].Held {
		packed |= cards(held) << (6 * rank)
	}
	return packed
}

func (c cards) count(rank composition.Rank) int { return int(c >> (6 * (rank - 1)) & 63) }

// An oddsTable gives the weight of the player drawing some cards in one order, and
// the dealer then coming to each ending. It has a result for each of up to three
// lists of terms.
type oddsTable struct {
	up, pair composition.Rank
	stock    dealer.Stock
	draws    []dealer.Draw
	weights  []resplit.Weights
	ways     dealer.Ways
	known    map[cards]*[3]endings
}

func (r *round) newOdds(stock dealer.Stock, pair composition.Rank, terms ...[]resplit.Term) *oddsTable {
	t := &oddsTable{up: r.up, pair: pair, stock: stock, draws: dealer.Draws(r.Game, r.up), known: map[cards]*[3]endings{}}
	for _, list := range terms {
		weights := resplit.Weights{Cells: make([]float64, weightStride*weightStride), Stride: weightStride}
		weights.Add(list, &stock, pair)
		t.weights = append(t.weights, weights)
	}
	return t
}

func (t *oddsTable) given(drawn cards) *[3]endings {
	if known := t.known[drawn]; known != nil {
		return known
	}
	odds := new([3]endings)
	t.known[drawn] = odds
	rest, sequences, count := t.stock, 1.0, 0
	for _, rank := range composition.Ranks() {
		for range drawn.count(rank) {
			sequences *= float64(max(rest.Count(rank), 0))
			rest, count = rest.Less(rank, 1), count+1
		}
	}
	if sequences > 0 {
		t.fill(odds, &rest, sequences, drawn.count(t.pair), count)
	}
	return odds
}

func (t *oddsTable) fill(odds *[3]endings, rest *dealer.Stock, sequences float64, pairCards, count int) {
	nodes, blackjack := &lattice.Get().Nodes, dealer.BlackjackCard(t.up)
	t.ways.Count(rest, t.up)
	for i := range t.draws {
		draw := &t.draws[i]
		ways, cell := t.ways.Of(draw), (pairCards+int(nodes[draw.Hand].Held[t.pair-1]))*weightStride+count+int(draw.Cards)
		for list := range t.weights {
			odds[list][draw.Class] += ways * t.weights[list].Cells[cell]
		}
	}
	withHole := pairCards + composition.NewHand(blackjack).Count(t.pair)
	for list, weights := range t.weights {
		ends := &odds[list]
		ends[dealerBlackjack] = float64(rest.Count(blackjack)) * weights.At(withHole, count+1)
		ends[dealerBust] = weights.At(pairCards, count)
		for ending := dealerBust + 1; ending < dealerEndings; ending++ {
			ends[dealerBust] -= ends[ending]
			ends[ending] *= sequences
		}
		ends[dealerBust] *= sequences
	}
}
