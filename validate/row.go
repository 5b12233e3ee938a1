package validate

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/internal/textfile"
)

// A row is the text that says what a line's values are of.
type row struct {
	settingText
	hand, up, action, given, rounds string
	hasActionColumn                 bool
}

// newRow gathers a line's cells. Headings that have two meanings are settled here,
// by whether the row has an upcard.
func newRow(cells []cell) (about row) {
	var first cell
	var laterCards string
	for _, c := range cells {
		about.hasActionColumn = about.hasActionColumn || c.role == actionRole
		switch {
		case c.Text == "":
		case c.role == handRole:
			first = c
		case c.role == laterCardRole:
			laterCards += " " + c.Text
		default:
			about.set(c)
		}
	}
	if about.hand = strings.TrimSpace(first.Text + laterCards); about.up == "" {
		about.hand, about.up = cutVersus(about.hand)
	}
	if about.up != "" || !slices.ContainsFunc(cells, func(c cell) bool { return c.mayBeOfRound() }) {
		return about
	}
	if _, err := parseRounds(about.hand); err == nil && textfile.Key(first.name) == "hands" {
		about.hand, about.rounds = "", about.hand
	}
	for i, c := range cells {
		if about.hand == "" && c.holdsValues() && c.rule != nil {
			cells[i].column = c.asRule()
			about.set(cells[i])
		}
	}
	return about
}

func (about *row) set(c cell) {
	switch c.role {
	case rulesRole:
		about.rules = c.Text
	case shoeRole:
		about.shoe = c.Text
	case playRole:
		about.play = c.Text
	case resplitRole:
		about.resplit = strings.ToLower(c.Text)
	case oneRuleRole:
		about.answers.set(c.rule, c.Text)
	case upRole:
		about.up = c.Text
	case actionRole:
		about.action = strings.ToLower(c.Text)
	case givenRole:
		about.given = c.Text
	case roundsRole:
		about.rounds = c.Text
	}
}

func (c cell) hasValue() bool { return c.holdsValues() && !isBlank(c.Text) }

// addRow makes a claim of each of a line's values, or records why it cannot.
func (r *reader) addRow(line int, cells []cell) {
	about := newRow(cells)
	switch g, err := r.game(about.settingText); {
	case !slices.ContainsFunc(cells, cell.hasValue):
		r.skip(line, "the row has no value")
	case err != nil:
		r.skip(line, err.Error())
	default:
		for _, c := range cells {
			if !c.hasValue() {
				continue
			}
			if err := r.addClaim(g, &about, c, cells); err != nil {
				r.skip(c.Line, err.Error())
			}
		}
	}
}

func (r *reader) addClaim(g *game, about *row, c cell, cells []cell) (err error) {
	claim := claim{line: int32(c.Line), precision: &c.ofHands}
	if claim.theirs, claim.printed, err = r.value(c); err != nil {
		return err
	}
	if claim.question, err = about.question(g.setting, c, cells); err != nil {
		return err
	}
	if claim.isRound() {
		claim.precision = &c.ofRounds
		if claim.rounds, err = r.rounds(about); err != nil {
			return err
		}
	} else if claim.isBestPlay() && about.action == "" && !c.ofBestPlay {
		r.note("no action is given, so read %.40q as the value of the best one", c.name)
	}
	// What fills the cell of an illegal action says nothing of how values are rounded.
	isLegal := claim.action == 0 || g.game.Situation(claim.hand, claim.up).Legal.Has(claim.action)
	switch {
	case isLegal && isFinite(claim.theirs):
		claim.precision.note(claim.theirs, claim.printed)
		r.precision.note(claim.theirs, claim.printed)
	case !isLegal && !isFinite(claim.theirs) && c.role == actionValueRole:
		return nil // the engine agrees that there is no value
	}
	g.claims = append(g.claims, claim)
	return nil
}

// value reads a cell as an EV or a chance.
func (r *reader) value(c cell) (float64, digits, error) {
	value, printed, err := parseNumber(c.Text, c.percent)
	switch c.role {
	case houseEdgeRole:
		r.note("read %.40q as the house's edge, which is minus the EV", c.name)
		value = -value
	case paybackRole:
		r.note("read %.40q as the return to the player, which is the bet plus the EV", c.name)
		if value > 10 { // no game pays back ten bets, so this is in percent
			value, printed, err = parseNumber(c.Text, true)
		}
		value--
	}
	return value, printed, err
}

func (r *reader) rounds(about *row) (int64, error) {
	if about.rounds == "" {
		return r.config.Rounds, nil
	}
	rounds, err := parseRounds(about.rounds)
	if r.config.Rounds > 0 && rounds != r.config.Rounds {
		r.note("the file gives its own number of rounds, so did not take %d", r.config.Rounds)
	}
	return rounds, err
}

// question works out what one of a row's values is of.
func (about *row) question(at setting, c cell, cells []cell) (q question, err error) {
	isRound := about.action == "round" || about.action == "overall" || about.action == "" && about.hand == "" && about.up == ""
	if isRound && c.mayBeOfRound() {
		return q, nil
	} else if c.role == houseEdgeRole || c.role == paybackRole {
		return q, errors.New("a house edge or a return to the player is compared only for a whole round")
	}
	if q.up = c.up; q.up == 0 {
		if q.up, err = parseUpcard(about.up); err != nil {
			return q, err
		}
	}
	if c.role == outcomeRole {
		return about.dealerQuestion(at, c, q.up, cells), nil
	}
	var actionErr error
	isBest := c.ofBestPlay || isBestPlay(about.action) || c.role == evRole && !about.hasActionColumn
	if q.action = c.action; q.action == 0 && !isBest {
		q.action, actionErr = parseActionName(about.action)
	}
	q.hand, err = parseHand(about.hand, at.shoe)
	return q, cmp.Or(actionErr, err)
}

// dealerQuestion takes a row to rule blackjack out if it says so, or if the dealer
// peeks and it gives blackjack no chance.
func (about *row) dealerQuestion(at setting, c cell, up composition.Rank, cells []cell) question {
	q := question{up: up, outcome: c.outcome, givenNoBlackjack: at.game.Peeks(up), blackjackIs21: true}
	if i := slices.IndexFunc(cells, func(c cell) bool { return c.outcome == ev.DealerBlackjack && !isBlank(c.Text) }); i >= 0 {
		chance, _, _ := parseNumber(cells[i].Text, false)
		q.givenNoBlackjack, q.blackjackIs21 = chance == 0, false
	}
	if about.given != "" {
		q.givenNoBlackjack = yesNo(about.given) == "yes"
	}
	return q
}
