package validate

import (
	"fmt"
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

// A Cause is a convention, or a slip, that makes an engine's numbers differ. Its
// value is its code.
type Cause string

// The causes that are tried, in the order that settles a tie between them.
const (
	Sign               Cause = "sign"                // a house edge given for an EV, or the reverse
	Scale              Cause = "scale"               // percent given for a fraction, or the reverse
	Unconditioned      Cause = "unconditioned"       // values not conditioned on the peek
	Conditioned        Cause = "conditioned"         // values conditioned on a peek that the game lacks
	DrawsUnconditioned Cause = "draws-unconditioned" // the dealer conditioned, but not the player's draws
	InfiniteDeck       Cause = "infinite-deck"       // cards drawn with replacement
	Decks              Cause = "decks"               // another number of decks
	Soft17             Cause = "soft-17"             // the other soft-17 rule
	DAS                Cause = "das"                 // the other rule on doubling after a split
	ResplitLimit       Cause = "resplit-limit"       // another limit on resplitting
	SplitModel         Cause = "split-model"         // another ev.Play, or the other choice of ev.BestResplit
	SplitDoubledHand   Cause = "split-doubled-hand"  // a split taken as twice one hand
	ChartContinuation  Cause = "chart-continuation"  // later play by chart, and not by composition
)

// An assumption is a way in which an engine might have worked.
type assumption struct {
	setting
	unconditioned, conditioned, naiveDraws bool
	flatSurrender                          bool // always printed as -0.5
	doubledHand, negated                   bool
	scale                                  float64 // 0 for none
}

// A variant is one concrete form of a cause.
type variant struct {
	cause   Cause
	meaning string
	apply   func(*assumption)
}

// A hypothesis is one variant, or two of different causes.
type hypothesis []variant

func (h hypothesis) assume(at setting) assumption {
	a := assumption{setting: at}
	for _, v := range h {
		v.apply(&a)
	}
	a.game = a.game.Canonical()
	return a
}

// onlyUnits reports whether the hypothesis is about how values are printed, and no more.
func (h hypothesis) onlyUnits() bool {
	return !slices.ContainsFunc(h, func(v variant) bool { return v.cause != Sign && v.cause != Scale })
}

func variants() []variant {
	const unconditioned = "the values count the dealer's blackjacks, which the peek rules out"
	all := []variant{
		{Sign, "the sign is reversed: a house edge is minus the EV", func(a *assumption) { a.negated = true }},
		{Scale, "the values are in percent", func(a *assumption) { a.scale = 100 }},
		{Scale, "the values are fractions, marked as percent", func(a *assumption) { a.scale = 0.01 }},
		{Unconditioned, unconditioned, func(a *assumption) { a.unconditioned = true }},
		{Unconditioned, unconditioned + ", but for surrender", func(a *assumption) { a.unconditioned, a.flatSurrender = true, true }},
		{Unconditioned, unconditioned + ", and lose every wager to them", func(a *assumption) {
			a.unconditioned, a.game.HoleCard, a.game.OriginalBetOnly = true, rules.NoPeek, false
		}},
		{Unconditioned, unconditioned + ", and lose every wager to them, but for surrender", func(a *assumption) {
			a.unconditioned, a.flatSurrender, a.game.HoleCard, a.game.OriginalBetOnly = true, true, rules.NoPeek, false
		}},
		{Conditioned, "the values rule out a dealer blackjack that has not been checked for", func(a *assumption) { a.conditioned = true }},
		{DrawsUnconditioned, "the dealer's hand is conditioned on the peek, but the player's draws are not", func(a *assumption) { a.naiveDraws = true }},
		{InfiniteDeck, "cards are drawn with replacement", func(a *assumption) { a.shoe = composition.InfiniteShoe() }},
	}
	for _, decks := range []rules.Decks{1, 2, 4, 6, 8, 3, 5, 7} {
		shoe := rules.Rules{Decks: decks}.Shoe()
		all = append(all, variant{Decks, fmt.Sprintf("the shoe is %dD", decks), func(a *assumption) { a.shoe = shoe }})
	}
	all = append(all,
		variant{Soft17, "the dealer follows the other rule on soft 17", func(a *assumption) { a.game.HitSoft17 = !a.game.HitSoft17 }},
		variant{DAS, "doubling after a split follows the other rule", func(a *assumption) { a.game.NoDoubleAfterSplit = !a.game.NoDoubleAfterSplit }},
		variant{ResplitLimit, "resplitting aces follows the other rule", func(a *assumption) { a.game.ResplitAces = !a.game.ResplitAces }},
	)
	for _, hands := range []int{2, 3, 4, 5, 6, 8, 32} {
		all = append(all, variant{ResplitLimit, fmt.Sprintf("pairs split to %d hands", hands), func(a *assumption) { a.game.MaxHands = hands }})
	}
	for _, play := range []ev.Play{ev.CDZ, ev.CDP1, ev.CDP} {
		all = append(all, variant{SplitModel, fmt.Sprintf("split hands are played under %v", play), func(a *assumption) { a.play = play }})
	}
	return append(all,
		variant{SplitModel, "resplitting stops at the best number of hands, or does not where it should", func(a *assumption) { a.bestResplit = !a.bestResplit }},
		variant{SplitDoubledHand, "a split is twice one hand, with the pair's other card left in the shoe", func(a *assumption) { a.doubledHand = true }},
		variant{ChartContinuation, "later decisions follow a chart of totals, and not the cards' composition", func(a *assumption) { a.byChart = true }},
	)
}
