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

	// moments are in order of M's total, then d. firstMoment has their starts.
	moments     []moment
	firstMoment [maxDealerTotal + 2][dealer.MaxCards + 1]uint16
	// feeds holds, draw by draw, the moment for each term of the draw's core.
	feeds []uint16
	// jobs sums each core's subsets, with weights by its number of cards.
	jobs [lattice.Cores]kernel.Job
}

type moment struct {
	cell uint16 // M·width + lane
	aces uint16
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
	feeds := 0
	for _, draw := range p.draws {
		for _, term := range lists.list(draw.Core, p.maxTotal) {
			lanes[hands.Join(lattice.Core(term.Row), int(draw.Aces))].add(int(draw.Cards) - p.fewestCards)
			feeds++
		}
	}
	p.moments = make([]moment, 0, feeds/2)
	for total := 0; total <= p.maxTotal; total++ {
		for aces := range p.firstMoment[total] {
			p.firstMoment[total][aces] = uint16(len(p.moments))
			for core, end := hands.CoresOf(total); core < end && total+aces <= p.maxTotal; core++ {
				p.addMoments(&lanes[hands.Join(core, aces)], core, aces)
			}
		}
	}
	p.firstMoment[p.maxTotal+1][0] = uint16(len(p.moments))
	p.feeds = make([]uint16, 0, feeds)
	for _, draw := range p.draws {
		for _, term := range lists.list(draw.Core, p.maxTotal) {
			p.feeds = append(p.feeds, lanes[hands.Join(lattice.Core(term.Row), int(draw.Aces))].moment(int(draw.Cards)-p.fewestCards))
		}
	}
}

func (p *plan) addMoments(lanes *laneSet, core lattice.Core, aces int) {
	lanes.first = uint16(len(p.moments))
	for rest := lanes.bits; rest != 0; rest &= rest - 1 {
		p.moments = append(p.moments, moment{cell: uint16(int(core)*int(p.width) + bits.TrailingZeros16(rest)), aces: uint16(aces)})
	}
}

// momentsUpTo returns the number of moments whose core has at most a total.
func (p *plan) momentsUpTo(total int) int { return int(p.firstMoment[total+1][0]) }

// A laneSet is the lanes in use for one M and d, whose moments are consecutive.
type laneSet struct{ bits, first uint16 }

func (s *laneSet) add(lane int) { s.bits |= 1 << lane }

func (s *laneSet) moment(lane int) uint16 {
	return s.first + uint16(bits.OnesCount16(s.bits&(1<<lane-1)))
}
