package validate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

// noiseLimit is how many standard errors a simulation may be out by chance. An
// honest one passes it about once in 370 runs.
const noiseLimit = 3

func judge(ctx context.Context, all *claims, config Config) (*Report, error) {
	report := &Report{Notes: all.notes}
	for _, g := range all.games {
		o := newOracle(ctx, config.Workers)
		report.compare(o, g, all, config)
		report.addDifferences(o, g)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	report.Skipped = all.skipped
	slices.SortStableFunc(report.Skipped, func(a, b Skipped) int { return a.Line - b.Line })
	if report.Compared == 0 {
		if len(report.Skipped) == 0 {
			return report, fmt.Errorf("%w: there are no values", ErrNothingCompared)
		}
		return report, fmt.Errorf("%w: line %d: %s", ErrNothingCompared, report.Skipped[0].Line, report.Skipped[0].Reason)
	}
	report.addExplanations(all.games, explain(newOracle(ctx, config.Workers), all.games))
	slices.SortStableFunc(report.Differences, func(a, b Difference) int { return cmp.Compare(b.size(), a.size()) })
	report.Pattern = describe(report.Unexplained())
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

// compare fills in our value for each of a game's claims, and drops those that have none.
func (r *Report) compare(o *oracle, g *game, all *claims, config Config) {
	kept := g.claims[:0]
	for _, c := range g.claims {
		var err error
		c.tolerance = all.tolerance(&c, config)
		if c.ours, err = o.answer(assumption{setting: g.setting}, c.question); err == nil && c.rounds > 0 {
			err = r.allowForNoise(o, g, &c)
		}
		if o.ctx.Err() != nil {
			return
		} else if err != nil {
			all.skip(int(c.line), err.Error())
			continue
		}
		if r.count(&c); !c.agrees(c.ours) {
			g.wrong = append(g.wrong, len(kept))
		}
		kept = append(kept, c)
	}
	if g.claims = kept; len(kept) > 0 {
		r.Games = append(r.Games, Game{Rules: g.game, Shoe: g.shoe, Play: g.play})
	}
}

func (r *Report) count(c *claim) {
	at := slices.IndexFunc(r.Kinds, func(t Tally) bool { return t.Kind == c.kind() })
	if at < 0 {
		at, r.Kinds = len(r.Kinds), append(r.Kinds, Tally{Kind: c.kind()})
	}
	tally := &r.Kinds[at]
	r.Compared++
	tally.Compared++
	tally.Tolerance = max(tally.Tolerance, c.tolerance)
	if gap := math.Abs(c.theirs - c.ours); gap > tally.Worst && !math.IsInf(gap, 0) {
		tally.Worst = gap
	}
	if !c.agrees(c.ours) {
		tally.Mismatches++
	}
}

// allowForNoise widens a simulated value's tolerance by what chance can do.
func (r *Report) allowForNoise(o *oracle, g *game, c *claim) error {
	s := o.solution(g.setting)
	if s.spread == nil {
		spread, err := ev.Risk(o.ctx, g.game, g.shoe, s.options...)
		if err != nil {
			return err
		}
		s.spread = &spread
	}
	stdErr := s.spread.StdDev() / math.Sqrt(float64(c.rounds))
	c.noise = noiseLimit * stdErr
	c.tolerance += c.noise
	r.Simulations = append(r.Simulations, Simulation{
		Line: int(c.line), Rounds: c.rounds, Theirs: c.theirs, Ours: c.ours, StdErr: stdErr, Noise: c.agrees(c.ours),
	})
	return nil
}

func (r *Report) addDifferences(o *oracle, g *game) {
	if len(g.wrong) == 0 {
		return
	}
	theirs := map[question]float64{}
	for _, c := range g.claims {
		theirs[c.question] = c.theirs
	}
	for _, index := range g.wrong {
		c := &g.claims[index]
		d := Difference{
			Line: int(c.line), Rules: g.game, Shoe: g.shoe, Hand: c.hand, Up: c.up, Action: c.action, Outcome: c.outcome,
			Theirs: c.theirs, Ours: c.ours, Tolerance: c.tolerance,
		}
		if values, err := o.values(g.setting, c.hand, c.up); err == nil && c.action != 0 {
			d.TheirBest, d.OurBest = changedDecision(g.game, values, c, theirs)
		}
		r.Differences = append(r.Differences, d)
	}
}

// changedDecision returns the two best actions if they differ and the claim is for
// one of them. Our values stand in for those that the engine leaves out.
func changedDecision(game rules.Rules, values ev.Values, c *claim, theirs map[question]float64) (theirBest, ourBest rules.Action) {
	ourBest, err := values.Best()
	worth := func(action rules.Action) float64 {
		value, _ := values.EV(action)
		if claimed, ok := theirs[question{hand: c.hand, up: c.up, action: action}]; ok {
			value = claimed
		}
		// An early surrender is weighed before the peek: this is its worth after it.
		if action == rules.Surrender && c.hand.Len() == 2 && game.SurrendersEarly(c.up) && game.Peeks(c.up) {
			stand, _ := values.EV(rules.Stand)
			before, _ := values.Unconditional(rules.Stand)
			value = (value+1)*(stand+1)/(before+1) - 1
		}
		return value
	}
	theirBest = ourBest
	for action := range values.Legal().All() {
		if worth(action) > worth(theirBest) {
			theirBest = action
		}
	}
	if cost, _ := values.Cost(theirBest); err != nil || cost <= finestTolerance || c.action != theirBest && c.action != ourBest {
		return 0, 0
	}
	return theirBest, ourBest
}

// addExplanations marks the differences, which are still in the order of the games.
func (r *Report) addExplanations(games []*game, fits []*fit) {
	for _, f := range fits {
		explanation := Explanation{Explained: f.count, Contradicted: f.broken}
		for _, v := range f.hypothesis {
			explanation.Causes, explanation.Meanings = append(explanation.Causes, v.cause), append(explanation.Meanings, v.meaning)
		}
		r.Explanations = append(r.Explanations, explanation)
		differences := r.Differences
		for _, g := range games {
			for i, index := range g.wrong {
				if _, found := slices.BinarySearch(f.explained[g], index); found {
					differences[i].Explained = true
				}
			}
			differences = differences[len(g.wrong):]
		}
	}
}
