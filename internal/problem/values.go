package problem

import (
	"math"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
)

// ByAction holds one thing for each action, at the action's value.
type ByAction[T any] [rules.Surrender + 1]T

// A Verdict is what is known of a hand's actions, apart from their values.
type Verdict struct {
	Hand    composition.Hand
	Up      composition.Rank
	Legal   rules.ActionSet
	Refused rules.ActionSet // the legal actions that have no value
	// Best is the action of highest value, or 0 if any is refused.
	Best rules.Action
	// SplitHands is the most hands that the split's value allows for.
	SplitHands int
	// CertainBlackjack is set where the peek cannot fail to find one, so that
	// there are no conditional values.
	CertainBlackjack bool
}

// Err returns why an action has no value, or nil if it is not refused. For the
// zero Action it returns why there is no best one.
func (v *Verdict) Err(action rules.Action) error {
	for refused := range v.Refused.All() {
		if action == 0 || action == refused {
			return Refusal{Hand: v.Hand, Up: v.Up, Action: refused, Hands: v.SplitHands}
		}
	}
	return nil
}

// Values are a hand's EVs against an upcard, conditional on the peek if there is one.
type Values struct {
	Verdict
	EV          ByAction[float64]
	NoBlackjack float64 // the chance of no dealer blackjack, before any peek
}

// A Column is everything that has been solved against one upcard. Goroutines may
// share it.
type Column interface {
	// Values returns the values of a hand that the shoe holds and that is not bust.
	Values(hand composition.Hand) Values
	// Round returns the round's EV, given this upcard.
	Round() (float64, error)
}

// Choose returns the first legal action whose value is within tolerance of the
// highest, or 0 if none is legal.
func Choose(legal rules.ActionSet, values *ByAction[float64], tolerance float64) rules.Action {
	highest := math.Inf(-1)
	for action := rules.Stand; action <= rules.Surrender; action++ {
		if legal.Has(action) && values[action] > highest {
			highest = values[action]
		}
	}
	for action := rules.Stand; action <= rules.Surrender; action++ {
		if legal.Has(action) && values[action] >= highest-tolerance {
			return action
		}
	}
	return 0
}

// BestOf returns the best of a situation's actions by the values of its cards
// unsplit, or 0 if one of them is refused.
func (p *Problem) BestOf(values *Values, situation rules.Situation) rules.Action {
	var legal rules.ActionSet
	for action := range situation.Legal.All() {
		if values.Refused.Has(action) {
			return 0
		}
		if values.Legal.Has(action) {
			legal = legal.With(action)
		}
	}
	// Put surrender on the others' footing: it is late on a split hand, and an early
	// one is chosen before the peek.
	evs, peeks := values.EV, p.Game.Peeks(values.Up)
	early := !situation.FromSplit && values.Hand.Len() == 2 && p.Game.SurrendersEarly(values.Up)
	switch {
	case early && peeks:
		evs[rules.Surrender] = 0.5/values.NoBlackjack - 1
	case !early && !peeks:
		evs[rules.Surrender] = values.NoBlackjack/2 - 1
	}
	return Choose(legal, &evs, 1.0/TieInverse)
}
