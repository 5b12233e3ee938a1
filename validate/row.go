package validate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A row is the text that says what a line's values are of, by role.
type row [evRole]string

// settingText is the part of a row that names its game.
type settingText struct{ rules, shoe, play, resplit, decks string }

type gameOrError struct {
	game *game
	err  error
}

// addRow makes a claim of each of a line's values, or records why it cannot. Only
// a limit or a cancellation is an error.
func (r *reader) addRow(line int, cells []cell) error {
	var about row
	values := 0
	for _, c := range cells {
		if c.holdsValues() && !isBlank(c.Text) {
			values++
		} else if !c.holdsValues() && c.Text != "" {
			about[c.role] = c.Text
		}
	}
	g, err := r.game(settingText{about[rulesRole], about[shoeRole], about[playRole], about[resplitRole], about[decksRole]})
	switch {
	case len(r.games) > MaxGames:
		return fmt.Errorf("%w: by line %d there are more than %d different games", ErrTooLarge, line, MaxGames)
	case values == 0:
		r.skip(line, "the row has no value")
	case err != nil:
		r.skip(line, err.Error())
	default:
		for _, c := range cells {
			if c.holdsValues() && !isBlank(c.Text) {
				if err := r.addClaim(g, &about, c, cells); err != nil {
					r.skip(c.Line, err.Error())
				}
			}
		}
	}
	return r.ctx.Err()
}

func (r *reader) game(text settingText) (*game, error) {
	known, ok := r.byText[text]
	if ok {
		return known.game, known.err
	}
	at, err := r.setting(text)
	if known.err = err; err == nil {
		if r.bySettings[at] == nil {
			r.bySettings[at] = &game{setting: at}
			r.games = append(r.games, r.bySettings[at])
		}
		known.game = r.bySettings[at]
	}
	if len(r.byText) < 4*MaxGames {
		r.byText[text] = known
	}
	return known.game, known.err
}

func (r *reader) setting(text settingText) (at setting, err error) {
	at = r.config.setting()
	if text.rules != "" {
		if at.game, err = rules.Parse(text.rules); err != nil {
			return at, err
		}
	}
	if text.decks != "" {
		decks, err := rules.Parse(strings.TrimSuffix(strings.ToUpper(text.decks), "D") + " decks")
		if at.game.Decks = decks.Decks; err != nil {
			return at, err
		}
	}
	if text.rules == "" {
		r.note("the file does not give the rules, so took %v", at.game)
	}
	if at.shoe = cmp.Or(r.config.Shoe, at.game.Shoe()); text.shoe != "" {
		if at.shoe, err = composition.ParseShoe(text.shoe); err != nil {
			return at, err
		}
	}
	if text.resplit != "" {
		at.bestResplit = text.resplit == "best"
	}
	if text.play == "chart" {
		return at, errors.New("the value is that of a chart which the file does not hold")
	} else if text.play != "" {
		at.play, err = ev.ParsePlay(text.play)
	}
	return at, err
}

func (r *reader) addClaim(g *game, about *row, c cell, cells []cell) error {
	value, printed, err := parseNumber(c.Text, c.percent)
	if err != nil {
		return err
	}
	claim := claim{line: int32(c.Line), theirs: value, precision: &c.ofHands, printed: printed}
	if claim.question, err = about.question(g.setting, c, cells); err != nil {
		return err
	}
	if c.role == houseEdgeRole {
		claim.theirs = -value
		r.note("read %.40q as the house's edge, which is minus the EV", c.name)
	}
	if claim.isRound() {
		claim.precision = &c.ofRounds
		if claim.rounds = r.config.Rounds; about[roundsRole] != "" {
			if claim.rounds, err = parseRounds(about[roundsRole]); err != nil {
				return err
			}
		}
	}
	claim.precision.note(printed)
	g.claims = append(g.claims, claim)
	return nil
}

// question works out what one of a row's values is of.
func (about *row) question(at setting, c cell, cells []cell) (q question, err error) {
	named := strings.ToLower(about[actionRole])
	isRound := named == "round" || named == "overall" || named == "" && about[handRole] == "" && about[upRole] == ""
	if c.role == houseEdgeRole && !isRound {
		return q, errors.New("a house edge is compared only for a whole round")
	} else if isRound && (c.role == evRole || c.role == houseEdgeRole) {
		return q, nil
	}
	if q.up = c.up; q.up == 0 {
		if q.up, err = parseUpcard(about[upRole]); err != nil {
			return q, err
		}
	}
	if c.role == outcomeRole {
		return about.dealerQuestion(at, c, q.up, cells), nil
	}
	if q.action = c.action; q.action == 0 {
		if q.action, err = rules.ParseAction(named); err != nil {
			if q.action, _ = parseAction(textfile.Key(named)); q.action == 0 {
				return q, err
			}
		}
	}
	q.hand, err = parseHand(strings.TrimSpace(about[handRole]+" "+about[secondCardRole]), at.shoe)
	return q, err
}

// dealerQuestion takes a row to rule blackjack out if it says so, or if the dealer
// peeks and it gives blackjack no chance.
func (about *row) dealerQuestion(at setting, c cell, up composition.Rank, cells []cell) question {
	q := question{up: up, outcome: c.outcome, givenNoBlackjack: at.game.Peeks(up), blackjackIs21: true}
	if i := slices.IndexFunc(cells, func(c cell) bool { return c.outcome == ev.DealerBlackjack && !isBlank(c.Text) }); i >= 0 {
		chance, _, _ := parseNumber(cells[i].Text, false)
		q.givenNoBlackjack, q.blackjackIs21 = chance == 0, false
	}
	if said := strings.ToLower(about[givenRole]); said != "" {
		q.givenNoBlackjack = slices.Contains([]string{"true", "yes", "y", "1"}, said)
	}
	return q
}

func parseUpcard(text string) (composition.Rank, error) {
	up, err := composition.ParseRank(text)
	if named, ok := textfile.Upcard(text); err != nil && ok {
		return named, nil
	}
	return up, err
}

// parseHand reads cards. In the infinite shoe all hands of a total are alike, so it
// reads totals too.
func parseHand(text string, shoe composition.Shoe) (composition.Hand, error) {
	hand, err := composition.ParseHand(strings.Trim(text, "[]()"))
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
