package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
	"github.com/upcard-go/upcard/strategy/chartfile"
)

// A job is one run of a command, with its shared flags understood.
type job struct {
	*console
	ctx   context.Context
	typed *flags

	game   rules.Rules
	shoe   composition.Shoe
	seen   []composition.Rank
	play   ev.Play
	chart  *strategy.Chart // nil for best play
	format format
}

func (f *flags) newJob(cmd *cobra.Command) (*job, error) {
	j := &job{console: f.console, ctx: cmd.Context(), typed: f}
	var rulesErr, seenErr, playErr, formatErr error
	j.game, rulesErr = rules.Parse(f.rules)
	j.seen, seenErr = composition.ParseCards(f.seen)
	j.play, playErr = ev.ParsePlay(cmp.Or(f.play, ev.CDZ.String()))
	j.format, formatErr = f.readFormat()
	if err := cmp.Or(rulesErr, seenErr, playErr, formatErr); err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("shoe") && strings.TrimSpace(f.shoe) == "" {
		return nil, fmt.Errorf("%w: --shoe is empty", composition.ErrShoe)
	}
	if err := j.setShoe(j.game.Shoe()); err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("chart") {
		return j, j.loadChart(f.chart)
	}
	return j, nil
}

func (f *flags) readFormat() (format, error) {
	asked := format(strings.ToLower(cmp.Or(f.format, strings.TrimPrefix(filepath.Ext(f.output), "."))))
	if asked == "md" {
		asked = markdownFormat
	}
	switch {
	case slices.Contains(f.formats, asked):
		return asked, nil
	case f.format == "" && slices.Contains([]format{markdownFormat, svgFormat, htmlFormat}, asked):
		return "", fmt.Errorf("only chart writes %s; name --output otherwise, or give --format", asked)
	case f.format == "":
		return textFormat, nil
	}
	return "", fmt.Errorf("unknown format %.40q; use %s", f.format, strings.Join(f.formatNames(), ", "))
}

// setShoe applies --shoe and --seen, with a shoe to use if there is no --shoe.
func (j *job) setShoe(shoe composition.Shoe) (err error) {
	if j.typed.shoe != "" {
		if j.game.Decks == rules.Infinite {
			return errors.New("INF draws with replacement, so it cannot be given a --shoe")
		}
		if shoe, err = composition.ParseShoe(j.typed.shoe); err != nil {
			return err
		}
	}
	j.shoe, err = j.lessSeen(shoe)
	return err
}

func (j *job) lessSeen(shoe composition.Shoe) (composition.Shoe, error) {
	if shoe.Infinite() && len(j.seen) > 0 {
		return shoe, errors.New("INF draws with replacement, so it cannot be given --seen cards")
	}
	rest, err := shoe.Without(j.seen...)
	if err != nil {
		return rest, fmt.Errorf("the --seen cards are %w", err)
	} else if rest.Len() == 0 {
		return rest, fmt.Errorf("%w: it is empty once the --seen cards are gone", composition.ErrShoe)
	}
	return rest, nil
}

var errChartPlay = errors.New("split hands follow the chart, so --play and --best-resplit do not apply")

// loadChart reads a chart to follow. Without --rules, the game is the one that the file names.
func (j *job) loadChart(path string) error {
	if j.play != ev.CDZ || j.typed.bestResplit {
		return errChartPlay
	}
	return j.readFile(path, func(r io.Reader) error {
		file, err := chartfile.Read(r)
		if err != nil {
			return err
		}
		var notes []string
		switch game, shoe, named := file.Game(); {
		case named && j.typed.rules == "":
			j.game, notes = game, []string{fmt.Sprintf("took the rules from the file: %v", game)}
			err = j.setShoe(shoe)
		case named && game != j.game:
			notes = []string{fmt.Sprintf("the file says that it is for %v", game)}
		case j.typed.rules == "":
			notes = []string{fmt.Sprintf("no --rules were given, so took %v", j.game)}
		}
		chart, assumed, chartErr := file.Chart(j.game)
		if err = cmp.Or(err, chartErr); err == nil {
			j.chart = &chart
			j.sayNotes(append(notes, assumed...))
		}
		return err
	})
}

// options returns the library's options for the shared flags, and any more.
func (j *job) options(more ...ev.Option) []ev.Option {
	options := append([]ev.Option{ev.Workers(j.typed.workers), ev.SplitPlay(j.play)}, more...)
	if j.typed.bestResplit {
		options = append(options, ev.BestResplit())
	}
	if j.chart != nil {
		options = append(options, ev.Following(*j.chart))
	}
	return options
}

// readHand reads a hand and an upcard.
func readHand(args []string) (composition.Hand, composition.Rank, error) {
	hand, handErr := composition.ParseHand(args[0])
	up, upErr := composition.ParseRank(args[1])
	return hand, up, cmp.Or(handErr, upErr)
}
