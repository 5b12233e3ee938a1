package validate

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

// settingText is the part of a row that names its game.
type settingText struct {
	rules, shoe, play, resplit string
	answers                    ruleAnswers
}

type gameOrError struct {
	game *game
	err  error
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
	if at.game, err = r.rules(text); err != nil {
		return at, err
	}
	if at.shoe = cmp.Or(r.config.Shoe, at.game.Shoe()); text.shoe != "" {
		if at.shoe, err = composition.ParseShoe(text.shoe); err != nil {
			return at, err
		}
	} else if at.shoe != at.game.Shoe() && at.game.Shoe() != r.config.Rules.Shoe() {
		r.note("took the shoe %v, whatever number of decks the file gives", at.shoe)
	}
	switch text.resplit {
	case "":
	case "best":
		at.bestResplit = true
	case "always":
		if at.bestResplit = false; r.config.BestResplit {
			r.note("the file says that pairs always resplit, so did not stop at the best number of hands")
		}
	default:
		return at, fmt.Errorf(`resplit is %.40q; use always or best, or head the column "max hands"`, text.resplit)
	}
	if text.play == "chart" {
		return at, errors.New("the value is that of a chart which the file does not hold")
	} else if text.play != "" {
		at.play, err = ev.ParsePlay(text.play)
	}
	return at, err
}

func (r *reader) rules(text settingText) (game rules.Rules, err error) {
	switch game = r.config.Rules.Canonical(); {
	case text.rules != "":
		if game, err = rules.Parse(text.rules); err != nil {
			return game, err
		}
	case text.answers == ruleAnswers{}:
		r.note("the file does not give the rules, so took %v", game)
	default:
		r.note("took any rule that the file does not give from %v", game)
	}
	return text.answers.apply(game)
}
