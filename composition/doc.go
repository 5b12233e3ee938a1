// Package composition holds the cards of blackjack: a [Rank], a [Hand] and a
// [Shoe], with their text forms.
//
// Suits and card order never matter to a value, so hands and shoes are counts
// of each rank. All three types are small, immutable and comparable: use them
// as map keys, and share them between goroutines.
package composition

import "errors"

// Every error of this package wraps one of these, and names the value at fault.
var (
	// ErrCard reports text that is not a card or a hand, or a Rank outside Ace to Ten.
	ErrCard = errors.New("invalid card")
	// ErrAmbiguous reports text that has two readings.
	ErrAmbiguous = errors.New("ambiguous cards")
	// ErrShoe reports counts or text that do not make a shoe.
	ErrShoe = errors.New("invalid shoe")
	// ErrNotInShoe reports cards that a shoe does not hold.
	ErrNotInShoe = errors.New("not in the shoe")
)

func must[T comparable](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unmarshal stores parsed text in target, and leaves it alone on an error.
func unmarshal[T comparable](target *T, text []byte, parse func(string) (T, error)) error {
	value, err := parse(string(text))
	if err == nil {
		*target = value
	}
	return err
}
