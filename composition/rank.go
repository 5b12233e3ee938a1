package composition

import (
	"fmt"
	"strconv"
)

// A Rank is a card's value, with the ace as 1. Jacks, queens and kings are
// [Ten]. The zero Rank is not a card.
type Rank uint8

// The ten ranks.
const (
	Ace Rank = iota + 1
	Two
	Three
	Four
	Five
	Six
	Seven
	Eight
	Nine
	Ten
)

// NumRanks is the number of ranks.
const NumRanks = 10

// Ranks returns every rank, ace first.
func Ranks() [NumRanks]Rank {
	return [NumRanks]Rank{Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten}
}

// ParseRank reads one card, in any form that [ParseCards] accepts.
func ParseRank(text string) (Rank, error) {
	cards, err := ParseCards(text)
	if err != nil {
		return 0, err
	}
	if len(cards) != 1 {
		return 0, fmt.Errorf("%w: %.40q is not one card; %s", ErrCard, text, cardHint)
	}
	return cards[0], nil
}

// Valid reports whether r is one of the ten ranks.
func (r Rank) Valid() bool { return Ace <= r && r <= Ten }

// String returns "A", "2" to "9", or "T".
func (r Rank) String() string {
	if !r.Valid() {
		return "Rank(" + strconv.Itoa(int(r)) + ")"
	}
	return "A23456789T"[r-1 : r]
}

// MarshalText returns the form of [Rank.String].
func (r Rank) MarshalText() ([]byte, error) {
	if !r.Valid() {
		return nil, fmt.Errorf("%w: %v", ErrCard, r)
	}
	return []byte(r.String()), nil
}

// UnmarshalText reads the forms of [ParseRank].
func (r *Rank) UnmarshalText(text []byte) error { return unmarshal(r, text, ParseRank) }
