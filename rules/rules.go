// Package rules describes a blackjack game: its [Rules], their notation and
// presets, and which [Action] is legal when.
//
// It is the only statement of what is legal. The solvers, the charts and the
// simulator all ask it.
package rules

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/upcard-go/upcard/composition"
)

// Every error of this package wraps one of these, and names the value at fault.
var (
	// ErrUnknown reports a word that is no rule, or no action.
	ErrUnknown = errors.New("unknown")
	// ErrAmbiguous reports a token that people use for two different rules.
	ErrAmbiguous = errors.New("ambiguous rule")
	// ErrConflict reports rules that cannot hold together.
	ErrConflict = errors.New("conflicting rules")
	// ErrRange reports a number or a field outside its range.
	ErrRange = errors.New("rule out of range")
)

// Rules are the rules of one table. The zero value is the default game,
// "6D S17 3:2 PEEK DOA DAS SP4 NRSA NS", and each field departs from it.
// Each field's comment ends with its tokens in the notation of [Parse].
//
// Rules are comparable. A default can be spelled two ways, as 0 or as its value,
// so compare the results of [Rules.Canonical], or of [Parse].
type Rules struct {
	_ struct{} // fields are set by name, so that rules can be added

	// Decks is the size of a full shoe: 1 to 1,024, or Infinite. 0 means 6. (6D, INF)
	Decks Decks
	// HitSoft17 makes the dealer hit soft 17. (H17)
	HitSoft17 bool
	// Payout is what a natural pays. The zero Payout means 3:2. (6:5)
	Payout Payout
	// HoleCard says when the dealer takes and checks a second card. (PEEK, ENHC, …)
	HoleCard HoleCard
	// OriginalBetOnly makes a blackjack that was not checked for take one bet in
	// all, and not every wager. (OBO)
	OriginalBetOnly bool

	// Doubling says which totals may double. (DOA, D9, NODOUBLE, …)
	Doubling Doubling
	// DoubleAnyNumber allows doubling on more than two cards. (DAN)
	DoubleAnyNumber bool
	// NoDoubleAfterSplit forbids doubling split hands other than aces. (NDAS)
	NoDoubleAfterSplit bool

	// MaxHands is the most hands after splitting, 1 to 32. 0 means 4. (SP4)
	MaxHands int
	// NoSplit holds the ranks that may not be split. (NOSPLIT=45T)
	NoSplit RankSet
	// ResplitAces lets aces split up to MaxHands, and not just once. (RSA)
	ResplitAces bool
	// HitSplitAces allows hitting split aces. (HSA)
	HitSplitAces bool
	// DoubleSplitAces allows doubling split aces, where Doubling does. (DSA)
	DoubleSplitAces bool

	// Surrender says when half the bet may be given up. (LS, ES, ES10)
	Surrender SurrenderRule
	// SurrenderAnyNumber allows late surrender on more than two cards. (SAN)
	SurrenderAnyNumber bool
	// SurrenderAfterSplit allows late surrender of split hands. (SAS)
	SurrenderAfterSplit bool

	// NoInsurance withdraws insurance and even money. (NOINS)
	NoInsurance bool
}

// Decks is a number of decks, or [Infinite].
type Decks int

// Infinite is the shoe that is drawn with replacement.
const Infinite Decks = -1

const defaultDecks Decks = 6

const (
	defaultMaxHands = 4
	mostHands       = 32
)

// A HoleCard is a way of dealing the dealer's second card.
type HoleCard uint8

// The ways of dealing the hole card. NoPeek and NoHoleCard are equal in value.
const (
	Peek       HoleCard = iota // checked for blackjack under an ace or a ten (PEEK)
	PeekAce                    // checked under an ace only (PEEKA)
	PeekTen                    // checked under a ten only (PEEKT)
	NoPeek                     // dealt, but not checked (NOPEEK)
	NoHoleCard                 // not dealt until the players finish (ENHC)
)

// A Doubling says which totals may double.
type Doubling uint8

// The doubling rules. The restricted ones allow hard totals only.
const (
	DoubleAnyTotal Doubling = iota // DOA
	Double8To11                    // D8
	Double9To11                    // D9
	Double10To11                   // D10
	Double11                       // D11
	NoDoubling                     // NODOUBLE
)

// A SurrenderRule says when half the bet may be given up. Late surrender loses
// the whole bet to a dealer blackjack; early surrender keeps half even then.
type SurrenderRule uint8

// The surrender rules.
const (
	NoSurrender       SurrenderRule = iota // NS
	LateSurrender                          // LS
	EarlySurrender                         // against every upcard (ES)
	EarlyExceptAce                         // none against an ace (ES10)
	EarlyButLateOnAce                      // late against an ace (ES10 LS)
)

// A RankSet is a set of ranks. The zero RankSet is empty.
type RankSet struct{ bits uint16 }

// NewRankSet returns the set of the given ranks. An invalid rank among them
// makes [Rules.Validate] fail.
func NewRankSet(ranks ...composition.Rank) RankSet {
	var set RankSet
	for _, rank := range ranks {
		if !rank.Valid() {
			rank = 0
		}
		set.bits |= 1 << rank
	}
	return set
}

// Has reports whether the set holds rank.
func (s RankSet) Has(rank composition.Rank) bool { return s.bits>>rank&1 != 0 }

// String returns the ranks run together, as in "45T".
func (s RankSet) String() string {
	text := ""
	for _, rank := range composition.Ranks() {
		if s.Has(rank) {
			text += rank.String()
		}
	}
	return text
}

// Validate reports a field that is out of range, or fields that conflict. Every
// call that takes Rules checks this itself.
func (r Rules) Validate() error {
	switch {
	case r.Decks < Infinite || r.Decks > composition.MaxDecks:
		return fmt.Errorf("%w: %d decks; use 1 to %d, or INF", ErrRange, r.Decks, composition.MaxDecks)
	case r.MaxHands < 0 || r.MaxHands > mostHands:
		return fmt.Errorf("%w: splitting to %d hands; use 1 to %d", ErrRange, r.MaxHands, mostHands)
	case r.HoleCard > NoHoleCard:
		return fmt.Errorf("%w: HoleCard(%d)", ErrRange, r.HoleCard)
	case r.Doubling > NoDoubling:
		return fmt.Errorf("%w: Doubling(%d)", ErrRange, r.Doubling)
	case r.Surrender > EarlyButLateOnAce:
		return fmt.Errorf("%w: SurrenderRule(%d)", ErrRange, r.Surrender)
	case r.NoSplit.Has(0):
		return fmt.Errorf("%w: NoSplit holds an invalid rank", ErrRange)
	case r.Surrender == NoSurrender && r.SurrenderAnyNumber:
		return fmt.Errorf("%w: SAN needs surrender; add LS, ES or ES10", ErrConflict)
	case r.Surrender == NoSurrender && r.SurrenderAfterSplit:
		return fmt.Errorf("%w: SAS needs surrender; add LS, ES or ES10", ErrConflict)
	}
	return r.Payout.validate()
}

// Canonical returns the same game with every default at its zero value and the
// payout in lowest terms, so that == compares games.
func (r Rules) Canonical() Rules {
	if r.Decks == defaultDecks {
		r.Decks = 0
	}
	if r.MaxHands == defaultMaxHands {
		r.MaxHands = 0
	}
	if r.Payout = r.NaturalPays(); r.Payout == defaultPayout {
		r.Payout = Payout{}
	}
	return r
}

// Shoe returns the game's full shoe. It is empty if Decks is out of range.
func (r Rules) Shoe() composition.Shoe {
	if r.Decks == Infinite {
		return composition.InfiniteShoe()
	}
	shoe, _ := composition.FullShoe(int(r.decks())) // Validate reports the error
	return shoe
}

func (r Rules) decks() Decks { return cmp.Or(r.Decks, defaultDecks) }

func (r Rules) maxHands() int { return cmp.Or(r.MaxHands, defaultMaxHands) }
