package validate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A role is what a column, or a JSON key, holds.
type role uint8

const (
	unknownRole role = iota

	// These say what a row's values are of.
	rulesRole
	shoeRole
	playRole
	resplitRole
	decksRole
	handRole
	secondCardRole
	upRole
	actionRole
	givenRole
	roundsRole

	// These hold values.
	evRole
	houseEdgeRole
	actionValueRole
	outcomeRole
	upcardValueRole
)

// A column is a heading that has been understood.
type column struct {
	role    role
	name    string
	percent bool
	action  rules.Action     // for actionValueRole
	outcome ev.DealerOutcome // for outcomeRole
	up      composition.Rank // for upcardValueRole
	// A round's EV is often printed to more digits than the hands' in the same column.
	ofHands, ofRounds precision
}

func (c *column) holdsValues() bool { return c.role >= evRole }

var roleHeadings = map[role]string{
	rulesRole:      "rules rule ruleset game rulestring tablerules",
	shoeRole:       "shoe counts shoecounts composition",
	playRole:       "play splitmodel splitplay",
	resplitRole:    "resplit",
	decksRole:      "decks numdecks ndecks numberofdecks",
	handRole:       "card1 firstcard playercard1 p1",
	secondCardRole: "card2 secondcard playercard2 p2",
	givenRole:      "givennoblackjack conditional conditioned peeked",
	roundsRole:     "rounds numrounds roundsplayed handsplayed trials samples simulations",
	evRole:         "ev e value expectedvalue expectation expectedreturn return playeredge playerev playeradvantage roundev overallev mean",
	houseEdgeRole:  "houseedge edge houseadvantage casinoedge he",
}

var actionSpellings = map[rules.Action]string{
	rules.Stand:     "stand s st standing stay stick",
	rules.Hit:       "hit h hitting draw",
	rules.Double:    "double d dd dbl doubledown doubling",
	rules.Split:     "split p sp spl splitting",
	rules.Surrender: "surrender r u su sur surr",
}

func parseAction(key string) (rules.Action, bool) {
	for action, spellings := range actionSpellings {
		if slices.Contains(strings.Fields(spellings), key) {
			return action, true
		}
	}
	return 0, false
}

// newColumn reads a heading. Its role is unknownRole if it is not understood.
func newColumn(heading string) *column {
	c := &column{name: heading, percent: strings.Contains(heading, "%")}
	words := slices.DeleteFunc(textfile.Words(strings.TrimSuffix(heading, ".0")), func(word string) bool {
		unit := word == "percent" || word == "pct"
		c.percent = c.percent || unit
		return unit || word == "in"
	})
	key := strings.Join(words, "")
	for role, headings := range roleHeadings {
		if slices.Contains(strings.Fields(headings), key) {
			c.role = role
			return c
		}
	}
	switch {
	case textfile.IsHandHeading(key):
		c.role = handRole
	case textfile.IsUpcardHeading(key):
		c.role = upRole
	case textfile.IsActionHeading(key):
		c.role = actionRole
	default:
		c.readValueHeading(words)
	}
	return c
}

// readValueHeading reads "EV(stand)", "P(bust)", "dealer 17" or an upcard.
func (c *column) readValueHeading(words []string) {
	key := strings.Join(words, "")
	if len(words) > 1 {
		decoration := []string{"ev", "e", "value", "expected", "return", "p", "prob", "probability", "dealer", "final", "of", "if"}
		key = strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(decoration, word) }), "")
	}
	key = strings.TrimSuffix(strings.TrimPrefix(key, "ev"), "ev")
	key = cmp.Or(map[string]string{"bj": "blackjack", "natural": "blackjack", "busts": "bust", "22": "bust"}[key], key)
	for _, outcome := range ev.DealerOutcomes() {
		if key == outcome.String() {
			c.role, c.outcome = outcomeRole, outcome
			return
		}
	}
	if action, ok := parseAction(key); ok {
		c.role, c.action = actionValueRole, action
	} else if up, ok := textfile.Upcard(c.name); ok {
		c.role, c.up = upcardValueRole, up
	}
}
