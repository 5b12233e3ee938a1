package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

// flags are those that the commands share, as they were typed.
type flags struct {
	*console
	formats                 []format
	rules, shoe, seen, play string
	format, output, chart   string
	bestResplit             bool
	workers                 int
}

// newCommand adds the shared flags to a command, whose run gets them once they are read.
func newCommand(c *console, cmd *cobra.Command, run func(*job, []string) error, extraFormats ...format) (*cobra.Command, *flags) {
	f := &flags{console: c, formats: append([]format{textFormat, csvFormat, jsonFormat}, extraFormats...)}
	set := cmd.Flags()
	set.SortFlags = false
	set.VarP((*wordList)(&f.rules), "rules", "r", `the game, as tokens or a preset: see "upcard rules" (default "6D S17 DAS")`)
	set.StringVar(&f.shoe, "shoe", "", `the cards before the deal: ten counts, aces first, or "A=24,2=24,…,T=96"`)
	set.Var((*wordList)(&f.seen), "seen", `more cards gone from the shoe, as in "5 5 T"`)
	set.StringVar(&f.play, "play", "", "how split hands are played: cdz-, cdp1 or cdp (default cdz-)")
	set.BoolVar(&f.bestResplit, "best-resplit", false, "stop resplitting at the best number of hands")
	set.IntVar(&f.workers, "workers", 0, "the most threads to use (default one for each core)")
	set.StringVarP(&f.format, "format", "f", "", "one of "+strings.Join(f.formatNames(), ", ")+" (default text, or as --output is named)")
	if cmd.Name() != "batch" {
		set.StringVarP(&f.output, "output", "o", "", "write the result to this file, whole or not at all")
	}
	for name, choices := range map[string]func() []string{"format": f.formatNames, "play": playNames, "rules": presetNames} {
		_ = cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return choices(), cobra.ShellCompDirectiveNoFileComp
		}) // it fails only for a flag that does not exist
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		j, err := f.newJob(cmd)
		if err != nil {
			return err
		}
		return run(j, args)
	}
	return cmd, f
}

func (f *flags) addChartFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.chart, "chart", "", `follow the chart in this file ("-" for standard input), and not best play`)
}

func (f *flags) formatNames() (names []string) {
	for _, format := range f.formats {
		names = append(names, string(format))
	}
	return names
}

func playNames() []string { return []string{ev.CDZ.String(), ev.CDP1.String(), ev.CDP.String()} }

func presetNames() (names []string) {
	for _, preset := range rules.Presets() {
		names = append(names, preset.Name)
	}
	return names
}
