package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/upcard-go/upcard/rules"
)

// A cause must be earned. With some forty variants and their pairs to choose from,
// one or two will match a value by chance.
const (
	// A hypothesis must explain half of a game's differences, and may contradict one
	// agreeing value for every ten that it explains.
	leastShare     = 0.5
	brokenPerFixed = 0.1
	// leastEvidence is how many digits, in all, a single cause must get right that the
	// stated game gets wrong, unless it explains everything. There are many more pairs
	// than single causes, so a pair needs more.
	leastEvidence     = 3
	leastPairEvidence = 5

	sampledGames    = 2
	samplesPerKind  = 3
	mostFullTrials  = 16
	mostExplanation = 4
)

// A fit is how well a hypothesis does in the games where it holds.
type fit struct {
	hypothesis
	explained map[*game][]int
	count     int
	broken    int
	evidence  float64
}

func (f *fit) score() int {
	if f == nil {
		return 0
	}
	return f.count - f.broken
}

// A detective looks for the causes of some games' differences.
type detective struct {
	*oracle
	// open holds the differences of the games that have no explanation yet.
	open  map[*game][]int
	games []*game // those of open, the most different first
	total int     // of differences at the start
}

// explain returns a fit for each group of games that share a cause.
func explain(o *oracle, games []*game) (fits []*fit) {
	d := &detective{oracle: o, open: map[*game][]int{}}
	for _, g := range games {
		if len(g.wrong) > 0 {
			d.open[g], d.games, d.total = g.wrong, append(d.games, g), d.total+len(g.wrong)
		}
	}
	slices.SortStableFunc(d.games, func(a, b *game) int { return cmp.Compare(len(b.wrong), len(a.wrong)) })
	for len(d.games) > 0 && len(fits) < mostExplanation {
		found := d.search()
		if found == nil {
			break
		}
		fits = append(fits, found)
		d.games = slices.DeleteFunc(d.games, func(g *game) bool { return found.explained[g] != nil })
	}
	return fits
}

// search tries single causes, then pairs for whatever the best single one leaves.
func (d *detective) search() *fit {
	all := variants()
	var singles, pairs []hypothesis
	for _, v := range all {
		singles = append(singles, hypothesis{v})
	}
	single := d.best(singles, d.open)
	left := map[*game][]int{}
	leftCount, leftEvidence := 0, 0.0
	for _, g := range d.games {
		if single == nil {
			left[g] = g.wrong
		} else if explained := single.explained[g]; explained != nil {
			left[g] = without(g.wrong, explained)
		}
		leftCount, leftEvidence = leftCount+len(left[g]), leftEvidence+evidence(g, left[g])
	}
	for i, first := range all {
		for _, second := range all[i+1:] {
			named := single == nil || single.hypothesis[0].meaning == first.meaning || single.hypothesis[0].meaning == second.meaning
			pair := hypothesis{first, second}
			if first.cause != second.cause && named && (leftEvidence >= leastPairEvidence || pair.onlyUnits()) {
				pairs = append(pairs, pair)
			}
		}
	}
	pair := d.best(pairs, left)
	if single == nil || pair.score() > single.score() && float64(pair.count-single.count) >= leastShare*float64(leftCount) &&
		pair.evidence-single.evidence >= leastPairEvidence {
		return pair
	}
	return single
}

// without returns the sorted indexes that are not among some others.
func without(indexes, others []int) []int {
	return slices.DeleteFunc(slices.Clone(indexes), func(index int) bool {
		_, found := slices.BinarySearch(others, index)
		return found
	})
}

// best screens hypotheses on a sample of differences, and tries the likeliest in full.
func (d *detective) best(hypotheses []hypothesis, differences map[*game][]int) (best *fit) {
	hits, sampled := make([]int, len(hypotheses)), 0
	for _, g := range d.games {
		if len(differences[g]) == 0 || sampled == sampledGames {
			continue
		}
		sampled++
		samples, controls := sample(g, differences[g]), controlSample(g)
		for i, h := range hypotheses {
			if a := h.assume(g.setting); 2*len(d.matches(a, g, controls)) >= len(controls) {
				hits[i] += len(d.matches(a, g, samples))
			}
		}
	}
	var likely []int
	for i, count := range hits {
		if count > 0 {
			likely = append(likely, i)
		}
	}
	slices.SortStableFunc(likely, func(a, b int) int { return hits[b] - hits[a] })
	likely = likely[:min(len(likely), mostFullTrials)]
	slices.Sort(likely)
	for _, i := range likely {
		if trial := d.try(hypotheses[i]); d.convinces(trial) && trial.score() > best.score() {
			best = trial
		}
	}
	return best
}

// sample returns a few differences of each kind, spread through the file.
func sample(g *game, differences []int) (samples []int) {
	byKind := map[string][]int{}
	for _, index := range differences {
		kind := g.claims[index].kind()
		byKind[kind] = append(byKind[kind], index)
	}
	for _, indexes := range byKind {
		count := min(len(indexes), samplesPerKind)
		for i := range count {
			samples = append(samples, indexes[(2*i+1)*len(indexes)/(2*count)])
		}
	}
	slices.Sort(samples)
	return samples
}

// controlSample returns a few of a game's values for standing. They are quick to
// check, and rule out most hypotheses before a chart or a split is solved for them.
func controlSample(g *game) []int {
	var stands []int
	for i := range g.claims {
		if g.claims[i].action == rules.Stand {
			stands = append(stands, i)
		}
	}
	if len(stands) < samplesPerKind {
		return nil
	}
	return sample(g, stands)
}

// matches returns the claims, among those given, that an assumption reproduces.
func (d *detective) matches(a assumption, g *game, indexes []int) (matched []int) {
	for _, index := range indexes {
		if d.ctx.Err() == nil && d.reproduces(a, &g.claims[index]) {
			matched = append(matched, index)
		}
	}
	return matched
}

func (d *detective) reproduces(a assumption, c *claim) bool {
	value, err := d.answer(a, c.question)
	scaled := *c
	scaled.tolerance += c.noise * (cmp.Or(a.scale, 1) - 1) // the noise is in the engine's units
	if a.scale > 1 && c.precision != nil && !c.precision.showsRounding {
		scaled.tolerance = max(scaled.tolerance, math.Pow10(-int(c.printed.decimals))) // whole percentages are rounded
	}
	return err == nil && scaled.agrees(value)
}

func (d *detective) try(h hypothesis) *fit {
	f := &fit{hypothesis: h, explained: map[*game][]int{}}
	for _, g := range d.games {
		a := h.assume(g.setting)
		explained := d.matches(a, g, g.wrong)
		if float64(len(explained)) < leastShare*float64(len(g.wrong)) {
			continue
		}
		broken, mayBreak := 0, int(brokenPerFixed*float64(len(explained)))
		for i := 0; i < len(g.claims) && broken <= mayBreak; i++ {
			if c := &g.claims[i]; c.agrees(c.ours) && !d.reproduces(a, c) {
				broken++
			}
		}
		if broken > mayBreak {
			continue
		}
		f.explained[g], f.count, f.broken = explained, f.count+len(explained), f.broken+broken
		f.evidence += evidence(g, explained)
	}
	return f
}

// evidence returns the number of digits that the stated game gets wrong in some claims.
func evidence(g *game, wrong []int) (digits float64) {
	for _, index := range wrong {
		if c := &g.claims[index]; isFinite(c.theirs) {
			digits += math.Log10(math.Abs(c.theirs-c.ours) / max(c.tolerance, floatResolution))
		}
	}
	return digits
}

func (d *detective) convinces(f *fit) bool {
	if len(f.hypothesis) > 1 && !f.onlyUnits() {
		return f.evidence >= leastPairEvidence
	}
	return f.evidence >= leastEvidence || f.count == d.total
}
