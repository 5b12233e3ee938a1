package ev

import (
	"fmt"
	"strconv"
	"strings"
)

// A Play says how the hands of a split choose among their legal actions. The names
// are Eric Farmer's. The zero Play is CDZ.
type Play uint8

const (
	// CDZ ("cdz-") takes the action that is best for the same cards unsplit.
	CDZ Play = iota
	// CDP1 ("cdp1") takes the action that is best for a split hand, with the other
	// card of the first pair also gone from the shoe.
	CDP1
	// CDP ("cdp") is like CDP1, but also knows how many further cards of the pair's
	// rank are gone. With over six hands its sum can diverge, and the call then fails
	// with [ErrOption].
	CDP
)

var playNames = [...]string{CDZ: "cdz-", CDP1: "cdp1", CDP: "cdp"}

// ParsePlay reads "cdz-", "cdp1" or "cdp", in any letter case.
func ParsePlay(text string) (Play, error) {
	for play, name := range playNames {
		if strings.EqualFold(strings.TrimSpace(text), name) {
			return Play(play), nil
		}
	}
	return 0, fmt.Errorf("%w: the play %.40q; use cdz-, cdp1 or cdp", ErrOption, text)
}

// String returns "cdz-", "cdp1" or "cdp".
func (p Play) String() string {
	if p > CDP {
		return "Play(" + strconv.Itoa(int(p)) + ")"
	}
	return playNames[p]
}

// MarshalText returns the form of [Play.String].
func (p Play) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads the form of [ParsePlay].
func (p *Play) UnmarshalText(text []byte) error {
	play, err := ParsePlay(string(text))
	if err == nil {
		*p = play
	}
	return err
}
