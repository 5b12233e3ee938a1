package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/internal/parallel"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

type batchFlags struct{ byUpcard, insurance bool }

func batchCommand(c *console) *cobra.Command {
	var own batchFlags
	cmd, f := newCommand(c, &cobra.Command{
		Use: "batch", Short: "The EV of a round from each shoe on standard input", Args: arguments(),
		Long: "The EV of a round from each shoe on standard input, a line out for each line in,\n" +
			"in order. Each line is written at once, so another program can keep this running.\n" +
			"A bad line gets an error in its place, the rest go on, and the exit status is 2.",
		Example: examples(`batch --rules "6D H17" < shoes.txt`, "batch --by-upcard --insurance --format json < shoes.txt"),
	}, func(j *job, _ []string) error { return runBatch(j, own) })
	f.addChartFlag(cmd)
	cmd.Flags().BoolVar(&own.byUpcard, "by-upcard", false, "add the round's EV given each upcard")
	cmd.Flags().BoolVar(&own.insurance, "insurance", false, "add the round's EV for a player who insures when it pays")
	return cmd
}

type batchLine struct {
	Line      int64                        `json:"line"`
	Rules     rules.Rules                  `json:"rules"`
	Shoe      composition.Shoe             `json:"shoe,omitzero"`
	Play      string                       `json:"play"`
	Resplit   string                       `json:"resplit"`
	EV        *float64                     `json:"ev,omitempty"`
	InsuredEV *float64                     `json:"insured_ev,omitempty"`
	ByUpcard  map[composition.Rank]float64 `json:"by_upcard,omitempty"`
	Error     string                       `json:"error,omitempty"`
}

func runBatch(j *job, own batchFlags) error {
	workers, err := parallel.Workers(j.typed.workers)
	switch {
	case err != nil:
		return err
	case j.typed.shoe != "" || j.typed.chart == "-":
		return errors.New("batch reads its shoes from standard input, so --shoe and --chart - do not apply")
	case j.game.Decks == rules.Infinite:
		return errors.New("INF draws with replacement, so it cannot be given shoes")
	}
	ctx, stop := interruptible(j.ctx)
	defer stop()
	// Each line waits here for its result. There is room for all that Batch reads ahead.
	pending := make(chan shoeLine, 16*workers+8)
	meter, status := j.meter(), exitDone
	defer meter.clear()
	if j.format == csvFormat {
		if err := j.write("", csvLine(own.header())); err != nil {
			return err
		}
	}
	for result, err := range ev.Batch(ctx, j.game, j.readShoes(ctx, pending), j.options()...) {
		if ctx.Err() != nil {
			return exitInterrupted
		}
		read := <-pending
		line := own.describe(j, read, result, cmp.Or(read.err, err))
		if line.Error != "" || j.colour {
			meter.clear()
		}
		if line.Error != "" {
			status = exitBadInput
			j.say(line.Error)
		}
		if err := j.write("", own.format(j.format, line)); err != nil {
			stop()
			return err
		}
		meter.show(fmt.Sprintf("%d lines done", line.Line))
	}
	return status
}

func (own batchFlags) describe(j *job, read shoeLine, result ev.Result, err error) batchLine {
	h := j.heading()
	line := batchLine{Line: read.number, Rules: h.Rules, Shoe: read.shoe, Play: h.Play, Resplit: h.Resplit}
	if err != nil {
		line.Error = fmt.Sprintf("line %d: %v", read.number, err)
		return line
	}
	if line.EV = new(result.EV()); own.insurance {
		line.InsuredEV = new(result.InsuredEV())
	}
	if own.byUpcard {
		line.ByUpcard = map[composition.Rank]float64{}
		for _, up := range composition.Ranks() {
			if value, ok := result.Upcard(up); ok {
				line.ByUpcard[up] = value
			}
		}
	}
	return line
}

func (own batchFlags) header() []string {
	header := []string{"line", "rules", "shoe", "play", "resplit", "ev"}
	if own.insurance {
		header = append(header, "insured_ev")
	}
	for _, up := range strategy.Upcards() {
		if own.byUpcard {
			header = append(header, "given_"+up.String())
		}
	}
	return append(header, "error")
}

func (own batchFlags) format(as format, line batchLine) []byte {
	var values []string
	add := func(wanted bool, value *float64) {
		if wanted && value != nil {
			values = append(values, full(*value))
		} else if wanted {
			values = append(values, "")
		}
	}
	add(true, line.EV)
	add(own.insurance, line.InsuredEV)
	for _, up := range strategy.Upcards() {
		value, ok := line.ByUpcard[up]
		add(own.byUpcard && ok, &value)
		add(own.byUpcard && !ok, nil)
	}
	switch {
	case as == jsonFormat:
		text, _ := json.Marshal(line) // every field is valid and finite
		return append(text, '\n')
	case as == csvFormat && line.Error != "":
		return csvLine(append(append([]string{strconv.FormatInt(line.Line, 10), line.Rules.String(), "", line.Play, line.Resplit}, values...), inert(line.Error)))
	case as == csvFormat:
		return csvLine(append(append([]string{strconv.FormatInt(line.Line, 10), line.Rules.String(), line.Shoe.String(), line.Play, line.Resplit}, values...), ""))
	case line.Error != "":
		return []byte("error: " + line.Error + "\n")
	}
	return []byte(strings.Join(values, "\t") + "\n")
}

func csvLine(record []string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll([][]string{record}) // it writes to memory
	return out.Bytes()
}
