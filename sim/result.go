package sim

import (
	"maps"
	"math"
	"slices"
)

// mostNet is above any round's net win: 32 doubled hands, and insurance.
const mostNet = 66 * bet

// netCounts counts rounds by their net win. Whole numbers add up the same in any order.
type netCounts struct {
	plain, withNatural [2*mostNet + 1]int64
}

func (c *netCounts) add(net halves, naturalWins bool) {
	if naturalWins {
		c.withNatural[net+mostNet]++
	} else {
		c.plain[net+mostNet]++
	}
}

// A Result is how the rounds of a run came out. It is comparable, and may be shared.
// The zero Result has no rounds.
type Result struct {
	counts netCounts
	rounds int64
	payout float64
}

// An Outcome is a net win, in initial bets, and the number of rounds that had it.
type Outcome struct {
	_ struct{} // fields are set by name, so that more can be added

	Net    float64
	Rounds int64
}

func (r *Result) add(counts *netCounts) {
	for i := range counts.plain {
		r.counts.plain[i] += counts.plain[i]
		r.counts.withNatural[i] += counts.withNatural[i]
		r.rounds += counts.plain[i] + counts.withNatural[i]
	}
}

// Rounds returns the number of rounds dealt.
func (r Result) Rounds() int64 { return r.rounds }

// Outcomes returns each net win that came up, lowest first.
func (r Result) Outcomes() []Outcome {
	byNet := map[float64]int64{}
	for i := range r.counts.plain {
		net := float64(halves(i)-mostNet) / float64(bet)
		byNet[net] += r.counts.plain[i]
		byNet[net+r.payout] += r.counts.withNatural[i]
	}
	var outcomes []Outcome
	for _, net := range slices.Sorted(maps.Keys(byNet)) {
		if byNet[net] > 0 {
			outcomes = append(outcomes, Outcome{Net: net, Rounds: byNet[net]})
		}
	}
	return outcomes
}

// EV returns the mean net win per round, in initial bets.
func (r Result) EV() float64 {
	sum := 0.0
	for _, outcome := range r.Outcomes() {
		sum += outcome.Net * float64(outcome.Rounds)
	}
	return sum / float64(max(r.rounds, 1))
}

// Variance returns the sample variance of a round's net win, which is 0 for fewer
// than two rounds.
func (r Result) Variance() float64 {
	mean, sum := r.EV(), 0.0
	for _, outcome := range r.Outcomes() {
		sum += (outcome.Net - mean) * (outcome.Net - mean) * float64(outcome.Rounds)
	}
	return sum / float64(max(r.rounds-1, 1))
}

// StdErr returns the standard error of [Result.EV]. It takes rounds to be
// independent, which those from one shoe before a cut card very nearly are.
func (r Result) StdErr() float64 { return math.Sqrt(r.Variance() / float64(max(r.rounds, 1))) }
