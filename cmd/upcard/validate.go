package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/validate"
)

func validateCommand(c *console) *cobra.Command {
	var config validate.Config
	var strict bool
	cmd, _ := newCommand(c, &cobra.Command{
		Use: "validate FILE", Short: "Compare another engine's numbers with ours, and explain the differences", Args: arguments("a file of values"),
		Long: fmt.Sprintf("Compare another engine's numbers with ours, and explain the differences.\n"+
			"FILE is a table, JSON or JSON Lines of at most %d MB and %d games, or \"-\".\n"+
			"The exit status is 0 if all agree, 1 on differences, and 2 if nothing is compared.", validate.MaxMegabytes, validate.MaxGames),
		Example: examples("validate my-evs.csv", `validate my-evs.csv --rules "6D LS" --tolerance 1e-5`, "validate my-edge.csv --rounds 1e9"),
	}, func(j *job, args []string) error {
		return runValidate(j, args[0], config, strict)
	})
	cmd.Flags().Var((*tolerance)(&config.Tolerance), "tolerance", "the largest difference that is agreement, as 1e-5 or 0.1% (default one unit in each column's last digit)")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit with 1 also if any row or value could not be compared")
	cmd.Flags().Var((*count)(&config.Rounds), "rounds", "the file's round EVs were simulated over this many rounds")
	return cmd
}

func runValidate(j *job, path string, config validate.Config, strict bool) error {
	config.Rules, config.Play, config.BestResplit, config.Workers = j.game, j.play, j.typed.bestResplit, j.typed.workers
	if j.shoe != j.game.Shoe() || j.typed.shoe != "" {
		config.Shoe = j.shoe
	}
	var report *validate.Report
	err := j.readFile(path, func(r io.Reader) (err error) {
		report, err = validate.File(j.ctx, r, config)
		return err
	})
	if err != nil {
		return err
	}
	j.sayNotes(append(overriddenFlags(j, report.Games), report.Notes...))
	if err := j.print(newValidateAnswer(j.heading(), report)); err != nil && !isClosedPipe(err) {
		return err
	}
	if !report.Agrees() || strict && len(report.Skipped) > 0 {
		return exitDifferences
	}
	return nil
}

// overriddenFlags returns a note for each flag that the file contradicts.
func overriddenFlags(j *job, games []validate.Game) (notes []string) {
	note := func(flag, typed string, asked fmt.Stringer, taken func(validate.Game) fmt.Stringer) {
		if at := slices.IndexFunc(games, func(g validate.Game) bool { return taken(g) != asked }); typed != "" && at >= 0 {
			notes = append(notes, fmt.Sprintf("the file overrides %s: it gives %v", flag, taken(games[at])))
		}
	}
	shoe := func(g validate.Game) fmt.Stringer { return g.Shoe }
	note("--rules", j.typed.rules, j.game, func(g validate.Game) fmt.Stringer { return g.Rules })
	note("--shoe", j.typed.shoe, j.shoe, shoe)
	note("--seen", j.typed.seen, j.shoe, shoe)
	note("--play", j.typed.play, j.play, func(g validate.Game) fmt.Stringer { return g.Play })
	return notes
}

// A tolerance is a flag's difference in EV, which may be written in percent.
type tolerance float64

func (t *tolerance) String() string { return strconv.FormatFloat(float64(*t), 'g', -1, 64) }

func (*tolerance) Type() string { return "number" }

func (t *tolerance) Set(text string) error {
	var value fraction
	if err := value.Set(text); err != nil || value < 0 || finite(float64(value)) == nil {
		return errors.New("want a number from 0 up, such as 0.001, 1e-5 or 0.1%")
	}
	*t = tolerance(max(value, math.SmallestNonzeroFloat64)) // a Config's 0 is the default
	return nil
}
