package validate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// cutVersus cuts a situation such as "T,6 vs 9" into the hand and the upcard.
func cutVersus(text string) (hand, up string) {
	for _, versus := range []string{" vs ", " vs. ", " v ", " v. ", " against ", " Vs ", " VS "} {
		if hand, up, found := strings.Cut(text, versus); found {
			return hand, up
		}
	}
	return text, ""
}

func parseActionName(text string) (rules.Action, error) {
	if text == "" {
		return 0, errors.New(`no action is given; add a column "action", or a title such as "Stand" or "Best play"`)
	}
	action, err := rules.ParseAction(text)
	if err != nil {
		if spelled, ok := parseAction(textfile.Key(text)); ok {
			return spelled, nil
		}
	}
	return action, err
}

func parseUpcard(text string) (composition.Rank, error) {
	if text == "" {
		return 0, errors.New(`no upcard is given; add a column "up", or a title such as "Dealer shows 6"`)
	}
	text = strings.TrimSuffix(text, ", no blackjack") // the row's values say as much
	up, err := composition.ParseRank(text)
	if err != nil {
		if named, ok := textfile.Upcard(text); ok {
			return named, nil
		}
	}
	return up, err
}

// parseHand reads cards. In the infinite shoe all hands of a total are alike, so it
// reads totals too.
func parseHand(text string, shoe composition.Shoe) (composition.Hand, error) {
	if text == "" {
		return composition.Hand{}, errors.New(`no hand is given; add a column "hand"`)
	}
	hand, err := composition.ParseHand(plainCards(text))
	if err == nil && hand.Len() > 1 {
		return hand, nil
	}
	words := textfile.Words(text)
	if len(words) == 1 {
		words = []string{"hard", words[0]}
	}
	total := 0
	if len(words) == 2 && slices.Contains([]string{"hard", "h", "soft", "s"}, words[0]) {
		total, _ = strconv.Atoi(words[1])
	}
	switch {
	case total < 4 || total > 21 || words[0][0] == 's' && total < 12:
		return hand, err
	case !shoe.Infinite():
		return hand, fmt.Errorf("%.40q is a total, whose value depends on its cards except in the infinite deck", text)
	case total == 21:
		return composition.NewHand(5, 6, 10), nil
	case words[0][0] == 's':
		return composition.NewHand(composition.Ace, composition.Rank(total-11)), nil
	}
	high := min(total-2, 10)
	return composition.NewHand(composition.Rank(high), composition.Rank(total-high)), nil
}

// plainCards removes what a program prints around cards, as in ('A', '7') or [1.0, 7.0].
func plainCards(text string) string {
	return strings.Map(func(char rune) rune {
		if strings.ContainsRune(`[](){}'"`, char) {
			return ' '
		}
		return char
	}, strings.ReplaceAll(text, ".0", " "))
}
