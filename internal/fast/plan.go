package fast

import (
	"math/bits"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/dealer"
	"github.com/upcard-go/upcard/internal/kernel"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/rules"
)

// maxDealerTotal is the highest hard total that a standing dealer has drawn.
const maxDealerTotal = lattice.MaxTotal - 1

// A plan lists, for one upcard, the moments that are not always zero and the
// draws that feed each. It does not depend on the shoe.
//
// A moment belongs to a core M, a number of aces d and a number of cards k. It
// sums over the dealer's draws that include M and have k cards, d of them aces.
type plan struct {
	draws    []dealer.Draw
	maxTotal int // of any draw
	maxAces  int
	// A table's row has a lane for each k, from fewestCards on.
	width       kernel.Width
	fewestCards int

	// Moments are kept as vectors of lanes. Each run blends the vectors for a range
	// of d into one of a table's. Runs, vectors and moments are all in order of M.
	runs  []kernel.Run
	slots []uint16                                                 // each moment's place among the vectors' lanes
	upTo  [maxDealerTotal + 1]struct{ runs, vectors, moments int } // by M's total
	// feeds holds, draw by draw, the moment for each term of the draw's core.
	feeds []uint16
	// jobs sums each core's subsets, with weights by its number of cards.
	jobs [lattice.Cores]kernel.Job
}

var planFor = dealer.PerUpcard(func(game rules.Rules, up composition.Rank) *plan {
	p := &plan{draws: dealer.Draws(game, up), maxTotal: lattice.MaxTotal - int(up), fewestCards: dealer.MaxCards}
	mostCards := 0
	for _, draw := range p.draws {
		p.fewestCards, mostCards = min(p.fewestCards, int(draw.Cards)), max(mostCards, int(draw.Cards))
		p.maxAces = max(p.maxAces, int(draw.Aces))
	}
	if p.width = kernel.Narrow; mostCards-p.fewestCards >= int(kernel.Narrow) {
		p.width = kernel.Wide
	}
	p.numberMoments()
	for core := range p.jobs {
		at := &subsets().spans[core]
		cards := uint32(lattice.Get().CoreNodes[core].Cards)
		p.jobs[core] = kernel.Job{First: at.first, Count: uint32(at.upTo[p.maxTotal]), Weights: cards * uint32(kernel.Wide)}
	}
	return p
})

func (p *plan) numberMoments() {
	hands, lists := lattice.Get(), subsets()
	// M with d aces is a hand. Note the lanes in use for each, then number them.
	lanes := make([]laneSet, hands.HandsUpTo(p.maxTotal))
	for _, draw := range p.draws {
		for _, term := range lists.list(draw.Core, p.maxTotal) {
			hand := hands.Join(lattice.Core(term.Row), int(draw.Aces))
			lanes[hand].used |= 1 << (int(draw.Cards) - p.fewestCards)
			p.feeds = append(p.feeds, uint16(hand))
		}
	}
	vectors := 0
	for total := 0; total <= p.maxTotal; total++ {
		for core, end := hands.CoresOf(total); core < end; core++ {
			var byAces [dealer.MaxCards]*laneSet
			for aces := range min(p.maxAces, p.maxTotal-total) + 1 {
				byAces[aces] = &lanes[hands.Join(core, aces)]
			}
			vectors = p.addRow(core, byAces[:min(p.maxAces, p.maxTotal-total)+1], vectors)
		}
		p.upTo[total].runs, p.upTo[total].vectors, p.upTo[total].moments = len(p.runs), vectors, len(p.slots)
	}
	feeds := p.feeds
	for _, draw := range p.draws {
		count := len(lists.list(draw.Core, p.maxTotal))
		for i, hand := range feeds[:count] {
			feeds[i] = lanes[hand].moment(int(draw.Cards) - p.fewestCards)
		}
		feeds = feeds[count:]
	}
}

// addRow lays out one core's runs and moments from a vector on, and returns the
// next free vector.
func (p *plan) addRow(core lattice.Core, byAces []*laneSet, vectors int) int {
	const laneMask = 1<<kernel.Lanes - 1
	var origins [kernel.Wide / kernel.Lanes]int // where each run's d = 0 would be
	for part := range int(p.width) / kernel.Lanes {
		first, end := len(byAces), 0
		for aces, lanes := range byAces {
			if lanes.used>>(part*kernel.Lanes)&laneMask != 0 {
				first, end = min(first, aces), aces+1
			}
		}
		if first < end {
			cell := int(core)*int(p.width) + part*kernel.Lanes
			p.runs = append(p.runs, kernel.Run{Cell: uint16(cell), FirstFactor: uint8(first), Count: uint8(end - first)})
			origins[part] = vectors - first
			vectors += end - first
		}
	}
	for aces, lanes := range byAces {
		lanes.first = uint16(len(p.slots))
		for rest := lanes.used; rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros16(rest)
			p.slots = append(p.slots, uint16((origins[lane/kernel.Lanes]+aces)*kernel.Lanes+lane%kernel.Lanes))
		}
	}
	return vectors
}

// A laneSet is the lanes in use for one M and d, whose moments are consecutive.
type laneSet struct{ used, first uint16 }

func (s *laneSet) moment(lane int) uint16 {
	return s.first + uint16(bits.OnesCount16(s.used&(1<<lane-1)))
}
