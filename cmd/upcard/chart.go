package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/strategy"
	"github.com/upcard-go/upcard/strategy/draw"
)

type chartFlags struct {
	exceptions, twoCard bool
	versus              *string // nil if it is not given
}

func chartCommand(c *console) *cobra.Command {
	var own chartFlags
	cmd, _ := newCommand(c, &cobra.Command{
		Use: "chart", Short: "The best strategy chart, and its house edge", Args: arguments(),
		Example: examples(`chart --rules "6D H17 DAS LS"`, "chart --rules european --output chart.html",
			"chart --rules 1D --exceptions", `chart --rules "6D H17" --versus "6D S17"`),
	}, func(j *job, _ []string) error { return runChart(j, own) }, markdownFormat, svgFormat, htmlFormat)
	cmd.Flags().BoolVar(&own.exceptions, "exceptions", false, "list the hands whose best play differs from their total's")
	cmd.Flags().BoolVar(&own.twoCard, "two-card", false, "give each two-card hand a row of its own")
	cmd.Flags().Func("versus", "list the cells that differ under these other `rules`, and what their chart costs here", func(text string) error {
		own.versus = &text
		return nil
	})
	return cmd
}

func runChart(j *job, own chartFlags) error {
	isList := own.exceptions || own.versus != nil
	switch {
	case isList && own.twoCard || own.exceptions && own.versus != nil:
		return errors.New("give only one of --exceptions, --two-card and --versus")
	case isList && (j.format == svgFormat || j.format == htmlFormat):
		return errors.New("--exceptions and --versus are lists, so they come as text, csv, json or markdown")
	case own.versus != nil:
		return runVersus(j, *own.versus)
	}
	analysis, err := strategy.Analyze(j.ctx, j.game, j.shoe, strategy.Workers(j.typed.workers))
	if err != nil {
		return err
	}
	twoCard, twoCardErr := analysis.TwoCard(j.ctx)
	best, bestErr := ev.Round(j.ctx, j.game, j.shoe, j.options()...)
	if err := cmp.Or(twoCardErr, bestErr); err != nil {
		return err
	}
	if own.exceptions {
		return j.print(newExceptionsAnswer(j.heading(), analysis, twoCard, best))
	}
	write := map[format]func(io.Writer, draw.Sheet) error{
		textFormat: draw.Text, csvFormat: draw.CSV, jsonFormat: draw.JSON,
		markdownFormat: draw.Markdown, svgFormat: draw.SVG, htmlFormat: draw.HTML,
	}[j.format]
	if j.format == textFormat && j.colour && j.typed.output == "" {
		write = draw.Terminal
	}
	var out bytes.Buffer
	if err := write(&out, draw.Sheet{Analysis: analysis, TwoCard: twoCard, BestPlay: &best, Play: j.play, ShowTwoCard: own.twoCard}); err != nil {
		return err
	}
	return j.write(j.typed.output, out.Bytes())
}
