package main

import (
	"fmt"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

type versusAnswer struct {
	heading
	Versus rules.Rules `json:"versus"`
	// EV is of this game's chart here, and OtherEV of the other game's chart here.
	EV      float64 `json:"ev"`
	OtherEV float64 `json:"other_chart_ev"`
	Cost    float64 `json:"cost"`
	// ReverseCost is that of this game's chart in the other game.
	ReverseCost float64        `json:"reverse_cost"`
	Changes     []changeAnswer `json:"changes"`
}

type changeAnswer struct {
	Row   strategy.Row     `json:"row"`
	Up    composition.Rank `json:"up"`
	Here  strategy.Cell    `json:"here"`
	There strategy.Cell    `json:"there"`
	Cost  float64          `json:"cost"`
}

func runVersus(j *job, text string) error {
	if j.play != ev.CDZ || j.typed.bestResplit {
		return errChartPlay
	}
	other := *j
	var err error
	if other.game, err = rules.Parse(text); err == nil {
		err = other.setShoe(other.game.Shoe())
	}
	if err != nil {
		return fmt.Errorf("--versus: %w", err)
	}
	workers := strategy.Workers(j.typed.workers)
	theirs, err := strategy.Analyze(j.ctx, other.game, other.shoe, workers)
	if err != nil {
		return err
	}
	here, err := strategy.Grade(j.ctx, j.game, j.shoe, theirs.Chart(), workers)
	if err != nil {
		return err
	}
	there, err := ev.Evaluate(j.ctx, other.game, other.shoe, here.Best, j.options()...)
	if err != nil {
		return err
	}
	a := versusAnswer{j.heading(), other.game, here.BestEV, here.EV, here.Cost, 0, []changeAnswer{}}
	a.Play = chartPlay
	for _, change := range theirs.Chart().Changes(here.Best) {
		cell := changeAnswer{Row: change.Row, Up: change.Up, Here: change.To, There: change.From}
		for _, mistake := range here.Mistakes {
			if mistake.Change == change {
				cell.Cost = mistake.Cost
			}
		}
		a.Changes, a.ReverseCost = append(a.Changes, cell), theirs.EV()-there.EV()
	}
	return j.print(a)
}

func (a versusAnswer) writeText(p *page) {
	p.game(a.heading)
	p.line("Versus: %v\n", a.Versus)
	if len(a.Changes) == 0 {
		p.line("The two games have the same chart.")
		return
	}
	rows := [][]string{{"hand", "up", "here", "there", "cost here, per round"}}
	for _, c := range a.Changes {
		rows = append(rows, []string{rowName(c.Row), c.Up.String(), c.Here.Describe(), c.There.Describe(), percent(c.Cost, 6)})
	}
	p.columns(rows...)
	p.line("\nThe other chart costs %s here: a house edge of %s, and not %s.", percent(a.Cost, 6), percent(-a.OtherEV, 4), percent(-a.EV, 4))
	p.line("This chart costs %s there.", percent(a.ReverseCost, 6))
}

func (a versusAnswer) records() [][]string {
	var rows [][]string
	for _, c := range a.Changes {
		rows = append(rows, []string{a.Versus.String(), c.Row.String(), c.Up.String(), c.Here.String(), c.There.String(), full(c.Cost)})
	}
	return a.table([]string{"versus", "row", "up", "here", "there", "cost"}, rows...)
}
