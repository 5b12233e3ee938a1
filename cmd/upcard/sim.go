package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/sim"
)

func simCommand(c *console) *cobra.Command {
	config := sim.Config{Rounds: 10_000_000}
	cmd, f := newCommand(c, &cobra.Command{
		Use: "sim", Short: "Deal real rounds, and set the result beside the exact EV", Args: arguments(),
		Long: "Deal real rounds, and set the result beside the exact EV. A seed gives the same\n" +
			"result for any number of workers. Ctrl-C reports the rounds dealt so far.",
		Example: examples(`sim --rules "6D LS" --rounds 1e7 --seed 7`, "sim --rules 1D --rounds 1e7 --penetration 0.75"),
	}, func(j *job, _ []string) error { return runSim(j, config) })
	f.addChartFlag(cmd)
	addInsureFlag(cmd, &config.Insure)
	cmd.Flags().Var((*count)(&config.Rounds), "rounds", "how many rounds to deal")
	cmd.Flags().Uint64Var(&config.Seed, "seed", 1, "fixes the cards")
	cmd.Flags().Var((*fraction)(&config.Penetration), "penetration", "the part of the shoe dealt before the cut card (default: shuffle every round)")
	return cmd
}

type simAnswer struct {
	heading
	Rounds      int64           `json:"rounds"`
	Seed        uint64          `json:"seed"`
	Penetration float64         `json:"penetration"`
	Insures     bool            `json:"insures"`
	Interrupted bool            `json:"interrupted"`
	EV          float64         `json:"ev"`
	StdErr      float64         `json:"stderr"`
	Variance    float64         `json:"variance"`
	ExactEV     *float64        `json:"exact_ev"` // null if it is refused
	Distance    *float64        `json:"distance"` // in standard errors; null without them
	Outcomes    []outcomeAnswer `json:"outcomes"`
}

func runSim(j *job, config sim.Config) error {
	if j.play != ev.CDZ || j.typed.bestResplit {
		return errors.New("the simulated player follows a chart or cdz-, and always resplits, so --play and --best-resplit do not apply")
	}
	table, err := ev.Solve(j.ctx, j.game, j.shoe, j.options()...)
	if err != nil {
		return err
	}
	var policy sim.Policy = table
	exact, refusal := table.Round()
	if j.chart != nil {
		policy = *j.chart
	} else if refusal != nil {
		return refusal
	}
	ctx, stop := interruptible(j.ctx)
	defer stop()
	meter := j.meter()
	config.Workers, config.Progress = j.typed.workers, meter.percent
	result, err := sim.Run(ctx, j.game, j.shoe, policy, config)
	if meter.clear(); err != nil && result.Rounds() == 0 {
		return err
	}
	a := simAnswer{
		heading: j.heading(), Rounds: result.Rounds(), Seed: config.Seed, Penetration: config.Penetration, Insures: config.Insure,
		Interrupted: err != nil, EV: result.EV(), StdErr: result.StdErr(), Variance: result.Variance(),
		Outcomes: convert(result.Outcomes(), func(o sim.Outcome) outcomeAnswer {
			return outcomeAnswer{o.Net, float64(o.Rounds) / float64(result.Rounds())}
		}),
	}
	if refusal != nil {
		j.say("there is no exact EV: " + refusal.Error())
	} else if a.ExactEV = new(exact.EV()); config.Insure {
		a.ExactEV = new(exact.InsuredEV())
	}
	if a.ExactEV != nil {
		a.Distance = finite((a.EV - *a.ExactEV) / a.StdErr)
	}
	return cmp.Or(j.print(a), err)
}

func (a simAnswer) writeText(p *page) {
	p.heading(a.heading)
	if a.Interrupted {
		p.line("Interrupted: these are the rounds dealt so far.")
	}
	rows := [][]string{
		{"Rounds", fmt.Sprintf("%d, with seed %d", a.Rounds, a.Seed)},
		{"Simulated EV", fmt.Sprintf("%s, standard error %.6f", signed(a.EV, 6), a.StdErr)},
		{"Variance", fmt.Sprintf("%.4f", a.Variance)},
	}
	if a.ExactEV != nil {
		rows = append(rows, []string{"Exact EV", signed(*a.ExactEV, 6)})
	}
	if a.Distance != nil {
		rows = append(rows, []string{"Distance", signed(*a.Distance, 2) + " standard errors"})
	}
	if p.columns(rows...); a.Penetration > 0 {
		p.line("The exact EV is off the top of the shoe; the cut card at %s moves the real one.", percent(a.Penetration, 0))
	}
	p.line("")
	p.histogram(a.Outcomes)
}

func (a simAnswer) records() [][]string {
	exact := ""
	if a.ExactEV != nil {
		exact = full(*a.ExactEV)
	}
	record := []string{strconv.FormatInt(a.Rounds, 10), strconv.FormatUint(a.Seed, 10), full(a.Penetration), full(a.EV), full(a.StdErr), exact, full(a.Variance)}
	return a.table([]string{"rounds", "seed", "penetration", "ev", "stderr", "exact_ev", "variance", "net", "p"}, withOutcomes(record, a.Outcomes)...)
}
