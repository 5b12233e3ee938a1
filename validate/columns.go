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
	oneRuleRole
	handRole
	laterCardRole
	upRole
	actionRole
	givenRole
	roundsRole

	// These hold values.
	evRole
	houseEdgeRole
	paybackRole
	actionValueRole
	outcomeRole
	upcardValueRole

	numRoles
)

// A column is a heading that has been understood.
type column struct {
	role    role
	name    string
	percent bool
	action  rules.Action     // for actionValueRole
	outcome ev.DealerOutcome // for outcomeRole
	up      composition.Rank // for upcardValueRole
	// rule is set for oneRuleRole, and for a heading such as "Surrender" that may be either.
	rule       *ruleColumn
	ofBestPlay bool // for evRole
	// A round's EV is often printed to more digits than the hands' in the same column.
	ofHands, ofRounds precision
}

func (c *column) holdsValues() bool { return c.role >= evRole }

func (c *column) mayBeOfRound() bool { return evRole <= c.role && c.role <= paybackRole }

func (c *column) isLabel() bool { return handRole <= c.role && c.role <= actionRole }

func (c *column) asRule() *column { return &column{role: oneRuleRole, name: c.name, rule: c.rule} }

// among reports whether a word is one of those in a list with spaces between.
func among(list, word string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}

func isBestPlay(key string) bool { return among("best bestplay optimal optimalplay", key) }

var roleHeadings = map[role]string{
	rulesRole:     "rules rule ruleset game rulestring tablerules",
	shoeRole:      "shoe counts shoecounts composition",
	playRole:      "play splitmodel splitplay",
	resplitRole:   "resplit",
	handRole:      "card1 firstcard playercard1 p1 c1 situation matchup scenario",
	laterCardRole: "card2 secondcard playercard2 p2 c2 card3 thirdcard playercard3 p3 c3 card4 card5 card6",
	upRole:        "dlr",
	givenRole:     "givennoblackjack conditional conditioned peeked",
	roundsRole:    "rounds numrounds roundsplayed handsplayed numhands nhands trials samples simulations",
	evRole:        "ev e value expectedvalue expectation expectedreturn return playeredge playerev playeradvantage roundev overallev mean evperround",
	houseEdgeRole: "houseedge edge houseadvantage casinoedge he",
	paybackRole:   "rtp returntoplayer payback",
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
		if among(spellings, key) {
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
		if among(headings, key) {
			c.role = role
			return c
		}
	}
	switch c.rule = findRuleColumn(key); {
	case among("bestev evbest optimalev evoptimal maxev", key):
		c.role, c.ofBestPlay = evRole, true
	case c.rule != nil && !among("double doubling surrender", key):
		c.role = oneRuleRole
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
		const decoration = "ev evs e value values expected return returns p prob probability dealer final of if for when action"
		key = strings.Join(slices.DeleteFunc(words, func(word string) bool { return among(decoration, word) }), "")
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
