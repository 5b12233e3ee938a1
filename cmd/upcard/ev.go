package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

func evCommand(c *console) *cobra.Command {
	var exact bool
	cmd, _ := newCommand(c, &cobra.Command{
		Use: "ev HAND UP", Short: "Each legal action's EV for one hand", Args: arguments("a hand", "an upcard"),
		Example: examples("ev T,6 A --rules \"6D H17 LS\"", `ev A7 9 --seen "5 5 T"`, "ev 88 T --rules 1D --exact"),
	}, func(j *job, args []string) error { return runEV(j, args, exact) })
	cmd.Flags().BoolVar(&exact, "exact", false, "give fractions too, computed in whole numbers")
	return cmd
}

type evAnswer struct {
	heading
	Hand        composition.Hand         `json:"hand"`
	Up          composition.Rank         `json:"up"`
	Conditional bool                     `json:"given_no_blackjack"`
	Actions     map[rules.Action]float64 `json:"actions"`
	Best        *rules.Action            `json:"best"`
	Exact       map[rules.Action]string  `json:"exact,omitempty"`
	Refused     map[rules.Action]string  `json:"refused,omitempty"`
	SplitHands  int                      `json:"split_hands,omitempty"`
	Insurance   *insuranceAnswer         `json:"insurance,omitempty"`
	values      ev.Values
}

type insuranceAnswer struct {
	EV        float64 `json:"ev"`
	Exact     string  `json:"exact,omitempty"`
	Take      bool    `json:"take"`
	EvenMoney bool    `json:"even_money"`
	Chance    float64 `json:"blackjack_chance"`
}

func runEV(j *job, args []string, exact bool) error {
	hand, up, err := readHand(args)
	if err != nil {
		return err
	}
	var values ev.ExactValues
	if exact {
		values, err = ev.ExactHand(j.ctx, j.game, j.shoe, hand, up, j.options()...)
	} else {
		values.Values, err = ev.Hand(j.ctx, j.game, j.shoe, hand, up, j.options()...)
	}
	if err != nil {
		return err
	}
	a := evAnswer{
		heading: j.heading(), Hand: hand, Up: up, Conditional: j.game.Peeks(up), SplitHands: values.SplitHands(), values: values.Values,
		Actions: map[rules.Action]float64{}, Exact: map[rules.Action]string{}, Refused: map[rules.Action]string{},
	}
	for action := range values.Legal().All() {
		if value, ok := values.EV(action); !ok {
			a.Refused[action] = values.Err(action).Error()
		} else if a.Actions[action] = value; exact {
			fraction, _ := values.Exact(action)
			a.Exact[action] = fraction.String()
		}
	}
	if best, err := values.Best(); err == nil {
		a.Best = &best
	} else if len(a.Actions) == 0 {
		return err
	}
	if insurance, err := ev.Insure(j.game, j.shoe, hand); up == composition.Ace && err == nil {
		a.Insurance = &insuranceAnswer{EV: insurance.EV(), Take: insurance.Take(), EvenMoney: hand.Natural(), Chance: insurance.BlackjackChance()}
		if exact {
			a.Insurance.Exact = insurance.Exact().String()
		}
	}
	for _, action := range slices.Sorted(maps.Keys(a.Refused)) {
		if j.format != textFormat {
			j.say(a.Refused[action])
		}
	}
	return j.print(a)
}

func (a evAnswer) writeText(p *page) {
	p.heading(a.heading)
	given := ""
	if a.Conditional {
		given = ", given no dealer blackjack"
	}
	p.line("%v against %v%s", a.Hand, a.Up, given)
	var rows [][]string
	for action := range a.values.Legal().All() {
		row := []string{"  " + action.String(), signed(a.Actions[action], 12), "", a.Exact[action]}
		if a.Best != nil && *a.Best == action {
			row[2] = "best"
		} else if reason := a.Refused[action]; reason != "" {
			row = []string{row[0], "refused: " + reason}
		}
		rows = append(rows, row)
	}
	p.columns(rows...)
	if a.Best == nil {
		p.line("There is no best action while any is refused.")
	}
	if a.SplitHands > 0 && a.Resplit == bestResplit {
		p.line("Split to at most %d hands.", a.SplitHands)
	}
	if a.Conditional && a.Hand.Len() == 2 && a.Rules.SurrendersEarly(a.Up) && !a.Hand.Natural() {
		p.line("Early surrender comes before the peek, so it is weighed against unconditional values.")
	}
	if a.Insurance != nil {
		a.Insurance.writeText(p)
	}
}

func (i insuranceAnswer) writeText(p *page) {
	name, advice := "Insurance", "decline it"
	if i.EvenMoney {
		name = "Even money (insurance on a natural)"
	}
	if i.Take {
		advice = "take it"
	}
	p.line("\n%s: %s per initial bet, so %s. The hole card is a ten %s of the time.", name, cmp.Or(i.Exact, signed(i.EV, 12)), advice, percent(i.Chance, 2))
}

func (a evAnswer) records() [][]string {
	header, rows := valueHeader(), [][]string(nil)
	if len(a.Exact) > 0 {
		header = append(header, "exact")
	}
	for _, action := range slices.Sorted(maps.Keys(a.Actions)) {
		rows = append(rows, []string{a.Hand.String(), a.Up.String(), action.String(), full(a.Actions[action]), a.Exact[action]}[:len(header)])
	}
	if a.Insurance != nil {
		rows = append(rows, []string{a.Hand.String(), a.Up.String(), "insurance", full(a.Insurance.EV), a.Insurance.Exact}[:len(header)])
	}
	return a.table(header, rows...)
}

func valueHeader() []string { return []string{"hand", "up", "action", "ev"} }
