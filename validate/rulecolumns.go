package validate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A ruleColumn is a column that gives one rule, as "DAS" does with "yes".
type ruleColumn struct {
	headings string
	tokens   map[string]string // by answer; a token is an answer too
	numbered string            // the format that makes any other answer a token
	take     func(game *rules.Rules, from rules.Rules)
}

func takeDecks(game *rules.Rules, from rules.Rules)     { game.Decks = from.Decks }
func takeSoft17(game *rules.Rules, from rules.Rules)    { game.HitSoft17 = from.HitSoft17 }
func takePayout(game *rules.Rules, from rules.Rules)    { game.Payout = from.Payout }
func takeHoleCard(game *rules.Rules, from rules.Rules)  { game.HoleCard = from.HoleCard }
func takeDoubling(game *rules.Rules, from rules.Rules)  { game.Doubling = from.Doubling }
func takeDAS(game *rules.Rules, from rules.Rules)       { game.NoDoubleAfterSplit = from.NoDoubleAfterSplit }
func takeMaxHands(game *rules.Rules, from rules.Rules)  { game.MaxHands = from.MaxHands }
func takeRSA(game *rules.Rules, from rules.Rules)       { game.ResplitAces = from.ResplitAces }
func takeHSA(game *rules.Rules, from rules.Rules)       { game.HitSplitAces = from.HitSplitAces }
func takeSurrender(game *rules.Rules, from rules.Rules) { game.Surrender = from.Surrender }

func yesOrNo(yes, no string) map[string]string { return map[string]string{"yes": yes, "no": no} }

var ruleColumns = [...]ruleColumn{
	{"decks numdecks ndecks numberofdecks", map[string]string{"infinite": "INF"}, "%s decks", takeDecks},
	{"soft17 dealersoft17 dealeronsoft17", map[string]string{"hit": "H17", "hits": "H17", "h": "H17", "stand": "S17", "stands": "S17", "s": "S17"}, "", takeSoft17},
	{"h17 hitsoft17 hitssoft17 dealerhitssoft17 hitonsoft17", yesOrNo("H17", "S17"), "", takeSoft17},
	{"s17 standsoft17 standssoft17 dealerstandssoft17 standonsoft17 dealerstandsonsoft17", yesOrNo("S17", "H17"), "", takeSoft17},
	{"payout blackjackpays bjpays blackjackpayout bjpayout", map[string]string{"1.5": "3:2", "1.2": "6:5", "1": "1:1"}, "blackjack pays %s", takePayout},
	{"peek peeks dealerpeeks", yesOrNo("PEEK", "NOPEEK"), "", takeHoleCard},
	{"enhc noholecard", yesOrNo("ENHC", "PEEK"), "", takeHoleCard},
	{"double doubling doubleon", map[string]string{"any": "DOA", "any2": "DOA", "anytwo": "DOA", "911": "D9", "1011": "D10", "no": "NODOUBLE"}, "", takeDoubling},
	{"das doubleaftersplit", yesOrNo("DAS", "NDAS"), "", takeDAS},
	{"maxhands splithands maxsplithands splitto resplitto", nil, "SP%s", takeMaxHands},
	{"rsa resplitaces", yesOrNo("RSA", "NRSA"), "", takeRSA},
	{"hsa hitsplitaces", yesOrNo("HSA", "NHSA"), "", takeHSA},
	{"surrender ls latesurrender", map[string]string{"yes": "LS", "late": "LS", "early": "ES", "no": "NS"}, "", takeSurrender},
}

// ruleAnswers holds what a row says under each of ruleColumns.
type ruleAnswers [len(ruleColumns)]string

func (answers *ruleAnswers) set(rule *ruleColumn, answer string) {
	for i := range ruleColumns {
		if rule == &ruleColumns[i] {
			answers[i] = answer
		}
	}
}

// apply returns a game with the answers in place of its own rules.
func (answers *ruleAnswers) apply(game rules.Rules) (rules.Rules, error) {
	for i, answer := range answers {
		if answer != "" {
			from, err := ruleColumns[i].read(answer)
			if err != nil {
				return game, err
			}
			ruleColumns[i].take(&game, from)
		}
	}
	return game.Canonical(), game.Validate()
}

// findRuleColumn returns nil if a heading's key names no rule.
func findRuleColumn(key string) *ruleColumn {
	for i := range ruleColumns {
		if among(ruleColumns[i].headings, key) {
			return &ruleColumns[i]
		}
	}
	return nil
}

// read returns a game that has the rule which an answer gives.
func (c *ruleColumn) read(answer string) (rules.Rules, error) {
	for word, token := range c.tokens {
		if word == answer || word == textfile.Key(answer) || word == yesNo(answer) || strings.EqualFold(token, answer) {
			return rules.Parse(token)
		}
	}
	accepted := "one of " + strings.Join(slices.Sorted(maps.Keys(c.tokens)), ", ")
	if c.numbered != "" {
		game, err := rules.Parse(fmt.Sprintf(c.numbered, strings.TrimRight(strings.TrimSuffix(answer, ".0"), "Dd")))
		if !errors.Is(err, rules.ErrUnknown) {
			return game, err
		}
		accepted = "a plain number"
	}
	name, _, _ := strings.Cut(c.headings, " ")
	return rules.Rules{}, fmt.Errorf("%.40q does not give the rule %s; use %s", answer, name, accepted)
}

// yesNo returns "yes" or "no" for their usual spellings, and otherwise nothing.
func yesNo(answer string) string {
	switch strings.ToLower(answer) {
	case "yes", "y", "true", "1", "on", "allowed":
		return "yes"
	case "no", "n", "false", "0", "off", "none", "not allowed":
		return "no"
	}
	return ""
}
