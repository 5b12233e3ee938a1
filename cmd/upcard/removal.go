package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

type removalFlags struct {
	actions           []string
	tags              string
	insurance, insure bool
}

func removalCommand(c *console) *cobra.Command {
	var own removalFlags
	cmd, f := newCommand(c, &cobra.Command{
		Use: "removal [HAND UP]", Short: "The effect of removing one card of each rank",
		Long: "The effect of removing one card of each rank: on the round's EV, on one decision,\n" +
			"or on insurance. Play is optimised for each shoe, unless --chart holds it fixed.",
		Example: examples(`removal --rules 1D --tags "-1 1 1 1 1 1 0 0 0 -1"`, "removal T,6 T --actions stand,hit", "removal --insurance"),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return arguments("a hand", "an upcard")(cmd, args)
		},
	}, func(j *job, args []string) error { return runRemoval(j, args, own) })
	f.addChartFlag(cmd)
	addInsureFlag(cmd, &own.insure)
	cmd.Flags().StringSliceVar(&own.actions, "actions", nil, "a decision's two actions: the first instead of the second (default the best two)")
	cmd.Flags().BoolVar(&own.insurance, "insurance", false, "give the effects on insurance")
	cmd.Flags().StringVar(&own.tags, "tags", "", "a counting system's ten tags, ace first, to correlate with the effects")
	return cmd
}

type removalAnswer struct {
	heading
	Subject              string                       `json:"subject"`
	Base                 float64                      `json:"base"`
	Effects              map[composition.Rank]float64 `json:"effects"`
	Correlation          *float64                     `json:"correlation,omitempty"`
	BettingCorrelation   *float64                     `json:"betting_correlation,omitempty"`
	InsuranceCorrelation *float64                     `json:"insurance_correlation,omitempty"`
}

func runRemoval(j *job, args []string, own removalFlags) error {
	tags, err := readTags(own.tags)
	switch {
	case err != nil:
		return err
	case own.insurance && (len(args) > 0 || j.chart != nil) || own.insure && (own.insurance || len(args) > 0):
		return errors.New("--insurance and --insure go with neither each other nor a hand, and --insurance needs no chart")
	case own.actions != nil && len(args) == 0:
		return errors.New("--actions needs a hand and an upcard")
	}
	a := removalAnswer{heading: j.heading(), Subject: "the round's EV", Effects: map[composition.Rank]float64{}}
	var effects ev.Effects
	switch {
	case own.insurance:
		a.Subject = "the EV of insurance"
		effects, err = ev.InsuranceRemoval(j.ctx, j.game, j.shoe)
	case len(args) > 0:
		var decision ev.Decision
		if decision, err = j.readDecision(args, own.actions); err == nil {
			a.Subject = fmt.Sprintf("the gain from %v instead of %v, with %v against %v", decision.Action, decision.Instead, decision.Hand, decision.Up)
			effects, err = ev.DecisionRemoval(j.ctx, j.game, j.shoe, decision, j.options()...)
		}
	default:
		effects, err = ev.Removal(j.ctx, j.game, j.shoe, j.options(insuring(own.insure))...)
	}
	if err != nil {
		return err
	}
	a.Base = effects.Base()
	for _, rank := range composition.Ranks() {
		if effect, ok := effects.Of(rank); ok {
			a.Effects[rank] = effect
		}
	}
	if tags != nil {
		if a.Correlation = correlation(effects, tags); a.Correlation == nil {
			return errors.New("there is no correlation: the tags, or the effects, are all alike")
		}
		if len(args) == 0 && !own.insurance {
			a.BettingCorrelation = a.Correlation
		}
		// There is none in a game without insurance, or a shoe without an ace.
		if insurance, err := ev.InsuranceRemoval(j.ctx, j.game, j.shoe); err == nil && len(args) == 0 {
			a.InsuranceCorrelation = correlation(insurance, tags)
		}
	}
	return j.print(a)
}

func correlation(effects ev.Effects, tags *ev.Tags) *float64 {
	if value, ok := effects.Correlation(*tags); ok {
		return &value
	}
	return nil
}

func readTags(text string) (*ev.Tags, error) {
	fields := strings.Fields(strings.NewReplacer(",", " ", "−", "-").Replace(text))
	if text == "" {
		return nil, nil
	} else if len(fields) != composition.NumRanks {
		return nil, fmt.Errorf("--tags: want 10 numbers, for A, 2 to 9 and T, and got %d", len(fields))
	}
	var tags ev.Tags
	for i, field := range fields {
		var err error
		if tags[i], err = strconv.ParseFloat(field, 64); err != nil || math.IsNaN(tags[i]) || math.IsInf(tags[i], 0) {
			return nil, fmt.Errorf("--tags: %.40q is not a number", field)
		}
	}
	return &tags, nil
}

// readDecision takes the two best actions if none are named.
func (j *job) readDecision(args, names []string) (decision ev.Decision, err error) {
	if decision.Hand, decision.Up, err = readHand(args); err != nil {
		return decision, err
	}
	if names != nil {
		if len(names) != 2 {
			return decision, errors.New("--actions takes two, as in stand,hit")
		}
		first, firstErr := rules.ParseAction(names[0])
		second, secondErr := rules.ParseAction(names[1])
		decision.Action, decision.Instead = first, second
		return decision, cmp.Or(firstErr, secondErr)
	}
	values, err := ev.Hand(j.ctx, j.game, j.shoe, decision.Hand, decision.Up, j.options()...)
	ranked := slices.SortedStableFunc(values.Legal().All(), func(a, b rules.Action) int {
		first, _ := values.Cost(a) // a refusal shows when the effects are computed
		second, _ := values.Cost(b)
		return cmp.Compare(first, second)
	})
	if len(ranked) < 2 {
		return decision, cmp.Or(err, fmt.Errorf("%v can only stand, so it has no decision", decision.Hand))
	}
	decision.Action, decision.Instead = ranked[0], ranked[1]
	return decision, nil
}

// correlations returns the name and value of each that there is.
func (a removalAnswer) correlations(format func(float64) string) (rows [][]string) {
	if a.BettingCorrelation != nil {
		rows = append(rows, []string{"betting correlation", format(*a.BettingCorrelation)})
	}
	if a.InsuranceCorrelation != nil {
		rows = append(rows, []string{"insurance correlation", format(*a.InsuranceCorrelation)})
	}
	if a.Correlation != nil && rows == nil {
		rows = append(rows, []string{"correlation", format(*a.Correlation)})
	}
	return rows
}

func (a removalAnswer) writeText(p *page) {
	p.heading(a.heading)
	p.line("Effects on %s, which is %s:", a.Subject, signed(a.Base, 12))
	rows := [][]string{{"remove", "change", "becomes"}}
	for _, rank := range slices.Sorted(maps.Keys(a.Effects)) {
		rows = append(rows, []string{rank.String(), signed(a.Effects[rank], 12), signed(a.Base+a.Effects[rank], 12)})
	}
	if p.columns(rows...); a.Correlation != nil {
		p.line("")
		p.columns(a.correlations(func(value float64) string { return fmt.Sprintf("%.4f", value) })...)
	}
}

func (a removalAnswer) records() [][]string {
	var rows [][]string
	for _, rank := range slices.Sorted(maps.Keys(a.Effects)) {
		rows = append(rows, []string{a.Subject, full(a.Base), rank.String(), full(a.Effects[rank])})
	}
	header := []string{"subject", "base", "rank", "effect"}
	for _, named := range a.correlations(full) {
		header = append(header, strings.ReplaceAll(named[0], " ", "_"))
		for i := range rows {
			rows[i] = append(rows[i], named[1])
		}
	}
	return a.table(header, rows...)
}
