package main

import (
	"cmp"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/strategy"
)

func gradeCommand(c *console) *cobra.Command {
	cmd, _ := newCommand(c, &cobra.Command{
		Use: "grade FILE", Short: "What a chart costs, and its mistakes, dearest first", Args: arguments("a chart's file"),
		Long: "What a chart costs, and its mistakes, dearest first. FILE is CSV, text, Markdown\n" +
			"or JSON of at most 1 MB, or \"-\" for standard input.",
		Example: examples(`grade my-chart.csv --rules "6D H17 LS"`, "grade my-chart.csv --format json"),
	}, runGrade)
	return cmd
}

type gradeAnswer struct {
	heading
	EV       float64         `json:"ev"`
	BestEV   float64         `json:"best_ev"`
	Cost     float64         `json:"cost"`
	Mistakes []mistakeAnswer `json:"mistakes"`
}

type mistakeAnswer struct {
	Row    strategy.Row     `json:"row"`
	Up     composition.Rank `json:"up"`
	Played strategy.Cell    `json:"played"`
	Best   strategy.Cell    `json:"best"`
	Cost   float64          `json:"cost"`
	Masked bool             `json:"masked"`
}

func runGrade(j *job, args []string) error {
	if err := j.loadChart(args[0]); err != nil {
		return err
	}
	report, err := strategy.Grade(j.ctx, j.game, j.shoe, *j.chart, strategy.Workers(j.typed.workers))
	if err != nil {
		return err
	}
	a := gradeAnswer{j.heading(), report.EV, report.BestEV, report.Cost, []mistakeAnswer{}}
	for _, m := range report.Mistakes {
		a.Mistakes = append(a.Mistakes, mistakeAnswer{m.Row, m.Up, m.From, m.To, m.Cost, m.Masked})
	}
	return j.print(a)
}

func (a gradeAnswer) writeText(p *page) {
	p.heading(a.heading)
	p.columns(
		[]string{"", "EV per round", "house edge"},
		[]string{"This chart", signed(a.EV, 14), percent(-a.EV, 4)},
		[]string{"The best chart", signed(a.BestEV, 14), percent(-a.BestEV, 4)},
		[]string{"Cost", signed(a.Cost, 14), percent(a.Cost, 4)},
	)
	if len(a.Mistakes) == 0 {
		p.line("\nNo mistakes.")
		return
	}
	p.line("\nMistakes, with what correcting each one gains per round:")
	rows := [][]string{{"hand", "up", "the chart says", "right play", "cost", ""}}
	for _, m := range a.Mistakes {
		row := []string{rowName(m.Row), m.Up.String(), cmp.Or(m.Played.Describe(), "as its total"), m.Best.Describe(), percent(m.Cost, 6), ""}
		if m.Masked {
			row[5] = "once the others are corrected"
		}
		rows = append(rows, row)
	}
	p.columns(rows...)
}

func (a gradeAnswer) records() [][]string {
	rows := [][]string{{"all", "", "", "", full(a.Cost), "false", full(a.EV)}}
	for _, m := range a.Mistakes {
		rows = append(rows, []string{m.Row.String(), m.Up.String(), m.Played.String(), m.Best.String(), full(m.Cost), strconv.FormatBool(m.Masked), ""})
	}
	return a.table([]string{"row", "up", "played", "best", "cost", "masked", "ev"}, rows...)
}
