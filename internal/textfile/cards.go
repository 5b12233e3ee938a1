package textfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
)

var rankNames = map[string]composition.Rank{
	"ace": 1, "two": 2, "deuce": 2, "three": 3, "four": 4, "five": 5, "six": 6, "sixe": 6, "seven": 7,
	"eight": 8, "nine": 9, "ten": 10, "jack": 10, "queen": 10, "king": 10, "face": 10,
}

// Rank reads one card, or its name in the singular or the plural.
func Rank(word string) (composition.Rank, bool) {
	if rank, ok := rankNames[strings.TrimSuffix(word, "s")]; ok {
		return rank, true
	}
	if len(word) > 2 {
		return 0, false
	}
	rank, err := composition.ParseRank(word)
	return rank, err == nil
}

// Upcard reads a heading such as "A", "ten", "vs 9", "dealer_2" or "10/J/Q/K".
func Upcard(text string) (up composition.Rank, ok bool) {
	if len(text) > 40 {
		return 0, false
	}
	for _, word := range Words(strings.TrimSuffix(text, ".0")) {
		if slices.Contains([]string{"dealer", "d", "v", "vs", "up", "upcard", "card", "shows", "against", "value"}, word) {
			continue
		}
		if strings.Trim(word, "tjqk") == "" {
			word = "t"
		}
		rank, isRank := Rank(word)
		if !isRank || up != 0 && rank != up {
			return 0, false
		}
		up = rank
	}
	return up, up != 0
}

// IsHandHeading reports whether a heading's Key names the player's hand.
func IsHandHeading(key string) bool {
	if key == "player" {
		return true
	}
	for _, prefix := range []string{"players", "player", "your", "my"} {
		key = strings.TrimPrefix(key, prefix)
	}
	return slices.Contains([]string{"hand", "hands", "cards", "total", "handtotal", "handvalue", "row", "holding"}, key)
}

// IsUpcardHeading reports whether a heading's Key names the dealer's upcard.
func IsUpcardHeading(key string) bool {
	return slices.ContainsFunc([]string{"", "dealer", "dealers"}, func(prefix string) bool {
		rest, found := strings.CutPrefix(key, prefix)
		return found && (prefix != "" && (rest == "" || rest == "card") ||
			slices.Contains([]string{"up", "upcard", "showing", "shows", "vs", "against"}, rest))
	})
}

// IsActionHeading reports whether a heading's Key names the player's action.
func IsActionHeading(key string) bool {
	return slices.Contains([]string{"action", "move", "decision", "option", "choice"}, key)
}
