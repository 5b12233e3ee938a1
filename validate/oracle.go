package validate

import (
	"cmp"
	"context"
	"math"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// handsBeforeTable is about how many single hands cost as much as a whole table.
const handsBeforeTable = 50

// An oracle answers questions under any assumption, solving no more than it must.
// It is for one goroutine.
type oracle struct {
	ctx     context.Context
	workers int
	solved  map[setting]*solution
}

func newOracle(ctx context.Context, workers int) *oracle {
	return &oracle{ctx: ctx, workers: workers, solved: map[setting]*solution{}}
}

// A solution is what has been worked out so far for one setting.
type solution struct {
	setting
	options []ev.Option
	err     error
	table   *ev.Table
	asked   int
	round   *ev.Result
	spread  *ev.Spread
	dealer  map[composition.Rank]ev.DealerOdds
	naive   map[rules.Situation]float64 // see naiveValue
}

func (o *oracle) solution(at setting) *solution {
	const mostKept = 64 // of half a megabyte each
	if o.solved[at] != nil {
		return o.solved[at]
	}
	if len(o.solved) >= mostKept {
		clear(o.solved)
	}
	s := &solution{setting: at, options: at.options(o.workers), dealer: map[composition.Rank]ev.DealerOdds{}, naive: map[rules.Situation]float64{}}
	if at.byChart {
		var chart strategy.Chart
		chart, s.err = strategy.Derive(o.ctx, at.game, at.shoe, strategy.Workers(o.workers))
		s.options = []ev.Option{ev.Workers(o.workers), ev.Following(chart)}
	}
	o.solved[at] = s
	return s
}

func (o *oracle) values(at setting, hand composition.Hand, up composition.Rank) (ev.Values, error) {
	s := o.solution(at)
	if s.asked++; s.asked == handsBeforeTable && s.err == nil {
		s.table, s.err = ev.Solve(o.ctx, s.game, s.shoe, s.options...)
	}
	switch {
	case s.err != nil:
		return ev.Values{}, s.err
	case s.table != nil:
		return s.table.Hand(hand, up)
	}
	return ev.Hand(o.ctx, s.game, s.shoe, hand, up, s.options...)
}

// answer returns the value that an engine with an assumption would print.
func (o *oracle) answer(a assumption, q question) (value float64, err error) {
	switch {
	case q.outcome != 0:
		value, err = o.dealerChance(a, q)
	case q.isRound() && (a.naiveDraws || a.doubledHand):
		value, err = o.assembleRound(a)
	case q.isRound():
		value, err = o.round(a.setting)
	case q.isBestPlay():
		value, err = o.bestPlay(a, q.hand, q.up)
	default:
		value, err = o.actionValue(a, q.hand, q.up, q.action)
	}
	if a.negated && q.outcome == 0 {
		value = -value
	}
	return value * cmp.Or(a.scale, 1), err
}

func (o *oracle) round(at setting) (float64, error) {
	s := o.solution(at)
	if s.round == nil {
		result, err := ev.Round(o.ctx, s.game, s.shoe, s.options...)
		if err := cmp.Or(s.err, err); err != nil {
			return 0, err
		}
		s.round = &result
	}
	return s.round.EV(), nil
}

func (o *oracle) dealerChance(a assumption, q question) (float64, error) {
	s := o.solution(setting{game: a.game, shoe: a.shoe})
	odds, known := s.dealer[q.up]
	var err error
	if !known {
		if odds, err = ev.Dealer(o.ctx, s.game, s.shoe, q.up); err != nil {
			return 0, err
		}
		s.dealer[q.up] = odds
	}
	if q.givenNoBlackjack && !a.unconditioned || a.conditioned {
		odds, err = odds.GivenNoBlackjack()
	}
	if q.outcome == ev.Dealer21 && q.blackjackIs21 {
		return odds.Chance(ev.Dealer21) + odds.Chance(ev.DealerBlackjack), err
	}
	return odds.Chance(q.outcome), err
}

func (o *oracle) actionValue(a assumption, hand composition.Hand, up composition.Rank, action rules.Action) (float64, error) {
	at := a.setting
	at.byChart = at.byChart && (action == rules.Hit || action == rules.Split) // the others have no later play
	if a.conditioned {
		at.game.HoleCard = rules.Peek
	}
	if pair, _ := hand.Pair(); a.doubledHand && action == rules.Split && at.game.HandLimit(pair) > 1 {
		at = oneHandTwice(at, pair)
	}
	values, err := o.values(at, hand, up)
	if err = cmp.Or(err, values.Err(action)); err != nil {
		return 0, err
	}
	value, _ := values.EV(action)
	switch {
	case a.unconditioned && (action != rules.Surrender || !a.flatSurrender):
		value, _ = values.Unconditional(action)
	case a.flatSurrender && action == rules.Surrender:
		value = -0.5
	case a.naiveDraws && at.game.Peeks(up) && (action == rules.Hit || action == rules.Double):
		return o.naiveValue(at, hand, up, action)
	}
	return value, nil
}

// oneHandTwice returns the setting in which a split is worth twice one hand that
// knows nothing of the other card of the pair: split once, with that card put back.
func oneHandTwice(at setting, pair composition.Rank) setting {
	at.game.MaxHands, at.bestResplit = 2, false
	if !at.byChart {
		at.play = ev.CDP1
	}
	counts := at.shoe.Counts()
	counts[pair-1]++
	if larger, err := composition.NewShoe(counts); err == nil && !at.shoe.Infinite() {
		at.shoe = larger
	}
	return at
}

// naiveValue hits or doubles with the dealer conditioned on the peek, but with the
// player's cards drawn as if it had told nothing.
func (o *oracle) naiveValue(at setting, hand composition.Hand, up composition.Rank, action rules.Action) (float64, error) {
	key := rules.Situation{Hand: hand, Up: up, Legal: rules.NewActionSet(action)}
	if value, known := o.solution(at).naive[key]; known {
		return value, nil
	}
	rest, err := at.shoe.Without(hand.With(up).Cards()...)
	mean := 0.0
	for _, card := range composition.Ranks() {
		value := -1.0
		if next := hand.With(card); err == nil && rest.Count(card) > 0 && !next.Bust() {
			legal := rules.NewActionSet(rules.Stand)
			if action == rules.Hit {
				legal = at.game.Situation(next, up).Legal
			}
			value, err = o.bestValue(assumption{setting: at, naiveDraws: true}, next, up, legal)
		}
		mean += value * float64(rest.Count(card)) / float64(max(rest.Len(), 1))
	}
	if action == rules.Double {
		mean *= 2
	}
	if err == nil {
		o.solution(at).naive[key] = mean
	}
	return mean, err
}

func (o *oracle) bestPlay(a assumption, hand composition.Hand, up composition.Rank) (float64, error) {
	values, err := o.values(a.setting, hand, up)
	best, bestErr := values.Best()
	switch err = cmp.Or(err, bestErr); {
	case err != nil:
		return 0, err
	case a.game.SurrendersEarly(up): // it is weighed before the peek, so the highest value need not be best
		return o.actionValue(a, hand, up, best)
	}
	return o.bestValue(a, hand, up, values.Legal())
}

func (o *oracle) bestValue(a assumption, hand composition.Hand, up composition.Rank, legal rules.ActionSet) (float64, error) {
	best := math.Inf(-1)
	for action := range legal.All() {
		value, err := o.actionValue(a, hand, up, action)
		if err != nil {
			return 0, err
		}
		best = max(best, value)
	}
	return best, nil
}

// assembleRound adds a round up from the opening hands, for the assumptions that no
// real game has.
func (o *oracle) assembleRound(a assumption) (float64, error) {
	a.conditioned, a.unconditioned, a.flatSurrender = false, false, false
	round := 0.0
	for deal := range composition.NumRanks * composition.NumRanks * composition.NumRanks {
		up, first, second := composition.Rank(deal/100+1), composition.Rank(deal/10%10+1), composition.Rank(deal%10+1)
		chance, rest := 1.0, a.shoe
		for _, card := range []composition.Rank{up, first, second} {
			chance *= float64(rest.Count(card)) / float64(max(rest.Len(), 1))
			rest, _ = rest.Without(card) // the chance is 0 if it lacks the card
		}
		if chance == 0 {
			continue
		}
		hand := composition.NewHand(first, second)
		value, err := o.bestValue(a, hand, up, a.game.Situation(hand, up).Legal)
		if err != nil {
			return 0, err
		}
		if a.game.Peeks(up) {
			blackjack := float64(rest.Count(11-up)) / float64(rest.Len())
			if value *= 1 - blackjack; !hand.Natural() {
				value -= blackjack
			}
		}
		if a.game.SurrendersEarly(up) {
			value = max(value, -0.5)
		}
		round += chance * value
	}
	return round, nil
}
