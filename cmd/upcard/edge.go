package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/ev"
)

func edgeCommand(c *console) *cobra.Command {
	var exact, insure bool
	cmd, f := newCommand(c, &cobra.Command{
		Use: "edge", Short: "The EV of a round, and the house edge", Args: arguments(),
		Example: examples(`edge --rules "6D LS"`, "edge --rules british --exact", `edge --shoe "20 18 17 22 15 21 24 23 24 95" --insure`),
	}, func(j *job, _ []string) error { return runEdge(j, exact, insure) })
	f.addChartFlag(cmd)
	cmd.Flags().BoolVar(&exact, "exact", false, "give the fraction too, computed in whole numbers")
	addInsureFlag(cmd, &insure)
	return cmd
}

func addInsureFlag(cmd *cobra.Command, insure *bool) {
	cmd.Flags().BoolVar(insure, "insure", false, "take insurance whenever it pays")
}

// insuring returns the library's option for --insure.
func insuring(insure bool) ev.Option {
	if insure {
		return ev.Insuring()
	}
	return ev.Option{}
}

type edgeAnswer struct {
	heading
	EV        float64 `json:"ev"`
	HouseEdge float64 `json:"house_edge"`
	Exact     string  `json:"exact,omitempty"`
	Insures   bool    `json:"insures"`
	InsuredEV float64 `json:"insured_ev"`
}

var errNoInsurance = errors.New("--insure does not apply: insurance is not offered under NOINS")

func runEdge(j *job, exact, insure bool) error {
	if insure && j.game.NoInsurance {
		return errNoInsurance
	}
	a := edgeAnswer{heading: j.heading(), Insures: insure}
	if exact {
		meter := j.meter()
		result, err := ev.ExactRound(j.ctx, j.game, j.shoe, j.options(ev.Progress(meter.parts))...)
		if meter.clear(); err != nil {
			return err
		}
		if a.EV, a.InsuredEV, a.Exact = result.EV(), result.InsuredEV(), result.Exact().String(); insure {
			a.Exact = result.ExactInsured().String()
		}
	} else {
		result, err := ev.Round(j.ctx, j.game, j.shoe, j.options()...)
		if err != nil {
			return err
		}
		a.EV, a.InsuredEV = result.EV(), result.InsuredEV()
	}
	if insure {
		a.EV = a.InsuredEV
	}
	a.HouseEdge = 0 - a.EV
	return j.print(a)
}

func (a edgeAnswer) writeText(p *page) {
	p.heading(a.heading)
	rows := [][]string{{"EV per round", signed(a.EV, 15)}, {"House edge", percent(a.HouseEdge, 4)}}
	if a.Insures {
		rows[0][0] = "EV, insuring when it pays"
	} else if a.InsuredEV != a.EV {
		rows = append(rows, []string{"EV, insuring when it pays", signed(a.InsuredEV, 15)})
	}
	if a.Exact != "" {
		rows = append(rows, []string{"Exactly", a.Exact})
	}
	p.columns(rows...)
}

func (a edgeAnswer) records() [][]string {
	header, row := append(valueHeader(), "insured_ev"), []string{"", "", "round", full(a.EV), full(a.InsuredEV)}
	if a.Exact != "" {
		header, row = append(header, "exact"), append(row, a.Exact)
	}
	return a.table(header, row)
}
