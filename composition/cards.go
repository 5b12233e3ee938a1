package composition

import (
	"fmt"
	"strings"
	"unicode"
)

const (
	cardHint    = "cards are A, 2 to 10, T, J, Q and K"
	suitLetters = "SHDC"
)

// ParseCards reads a list of cards in any letter case: A, 1 or 11 for the ace;
// 2 to 9; T, 10, J, Q or K for a ten. A card may carry a suit, as a symbol or as
// a trailing s, h, d or c. Cards may be run together ("A7", "AsKd", "1010"), or
// separated by spaces, commas, dashes, slashes or plus signs.
//
// Digits that have two readings, such as "16" (a total, or an ace and a six),
// are refused with [ErrAmbiguous].
func ParseCards(text string) ([]Rank, error) {
	var cards []Rank
	for _, word := range strings.FieldsFunc(strings.ToUpper(text), separatesCards) {
		if err := checkOneReading(word); err != nil {
			return nil, err
		}
		for rest := word; rest != ""; {
			rank, length := leadingRank(rest)
			if length == 0 {
				return nil, fmt.Errorf("%w: %.40q; %s", ErrCard, word, cardHint)
			}
			cards = append(cards, rank)
			rest = rest[length:]
			if rest != "" && strings.IndexByte(suitLetters, rest[0]) >= 0 {
				rest = rest[1:]
			}
		}
	}
	return cards, nil
}

// listCards returns so many of each rank, in order of rank.
func listCards(size int, count func(Rank) int) []Rank {
	cards := make([]Rank, 0, size)
	for _, rank := range Ranks() {
		for range count(rank) {
			cards = append(cards, rank)
		}
	}
	return cards
}

func separatesCards(char rune) bool {
	// U+FE0E and U+FE0F follow a suit symbol to draw it as text or as an emoji.
	return unicode.IsSpace(char) || strings.ContainsRune(",;-–—/+♠♥♦♣♤♡♢♧\ufe0e\ufe0f", char)
}

// isEleven reports whether word is the single card 11, with or without a suit.
func isEleven(word string) bool {
	suit, found := strings.CutPrefix(word, "11")
	return found && len(suit) <= 1 && strings.Trim(suit, suitLetters) == ""
}

func checkOneReading(word string) error {
	if len(word) == 2 && "12" <= word && word <= "21" && unicode.IsDigit(rune(word[1])) && word != "20" {
		return fmt.Errorf("%w: %q could be a total of %s or the cards %v,%v; name the cards, as in T,6",
			ErrAmbiguous, word, word, Rank(word[0]-'0'), Rank(word[1]-'0'))
	}
	if strings.Contains(strings.ReplaceAll(word, "10", "T"), "11") && !isEleven(word) {
		return fmt.Errorf("%w: the 11 in %.40q could be one ace or two; write each ace as A", ErrAmbiguous, word)
	}
	return nil
}

// leadingRank returns the rank that text starts with and its length in bytes,
// which is 0 if there is none.
func leadingRank(text string) (rank Rank, length int) {
	switch first := text[0]; {
	case strings.HasPrefix(text, "10"):
		return Ten, 2
	case isEleven(text):
		return Ace, 2
	case first == 'A':
		return Ace, 1
	case '1' <= first && first <= '9':
		return Rank(first - '0'), 1
	case strings.IndexByte("TJQK", first) >= 0:
		return Ten, 1
	}
	return 0, 0
}
