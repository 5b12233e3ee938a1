package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/upcard-go/upcard/rules"
)

func rulesCommand(c *console) *cobra.Command {
	cmd, _ := newCommand(c, &cobra.Command{
		Use: "rules [STRING]", Short: "A game in plain words; or the tokens and the presets",
		Example: examples("rules", `rules "6 decks, s17, DA2, nDAS, SPL3, No RSA"`, `rules "british H17"`),
	}, runRules)
	return cmd
}

type rulesAnswer struct {
	heading
	InWords []string               `json:"rules_in_words"`
	Tokens  []tokenAnswer          `json:"tokens,omitempty"`
	Presets map[string]rules.Rules `json:"presets,omitempty"`
}

type tokenAnswer struct {
	Token   string `json:"token"`
	Meaning string `json:"meaning"`
	Default bool   `json:"default"`
}

func runRules(j *job, args []string) (err error) {
	if len(args) > 0 {
		if j.typed.rules != "" {
			return errors.New("give the rules as an argument or with --rules, not both")
		}
		if j.game, err = rules.Parse(strings.Join(args, " ")); err != nil {
			return err
		}
		if err := j.setShoe(j.game.Shoe()); err != nil {
			return err
		}
	}
	a := rulesAnswer{heading: j.heading(), InWords: j.game.Describe(), Presets: map[string]rules.Rules{}}
	if len(args) == 0 && j.typed.rules == "" {
		for _, token := range rules.Tokens() {
			a.Tokens = append(a.Tokens, tokenAnswer{token.Name, token.Meaning, token.Default})
		}
		for _, preset := range rules.Presets() {
			a.Presets[preset.Name] = preset.Rules
		}
	}
	return j.print(a)
}

func (a rulesAnswer) writeText(p *page) {
	p.game(a.heading)
	var rows [][]string
	for i, token := range strings.Fields(a.Rules.String()) {
		rows = append(rows, []string{"  " + token, a.InWords[i]})
	}
	p.columns(rows...)
	if len(a.Tokens) == 0 {
		return
	}
	p.line("\nTokens, in any order and letter case (* is the default):")
	rows = nil
	for _, token := range a.Tokens {
		mark := "  "
		if token.Default {
			mark = "* "
		}
		rows = append(rows, []string{mark + token.Token, token.Meaning})
	}
	p.columns(rows...)
	p.line("Also 1D to 1024D, any payout a:b, and SP1 to SP32. SPL3 counts splits, so is SP4.")
	p.line("\nPresets, which other tokens override:")
	rows = nil
	for _, name := range presetNames() {
		rows = append(rows, []string{"  " + name, a.Presets[name].String()})
	}
	p.columns(rows...)
}

func (a rulesAnswer) records() [][]string {
	records := [][]string{{"token", "meaning", "default"}}
	defaults := strings.Fields(rules.Rules{}.String())
	for i, token := range strings.Fields(a.Rules.String()) {
		if len(a.Tokens) == 0 {
			records = append(records, []string{token, a.InWords[i], strconv.FormatBool(slices.Contains(defaults, token))})
		}
	}
	for _, token := range a.Tokens {
		records = append(records, []string{token.Token, token.Meaning, strconv.FormatBool(token.Default)})
	}
	for _, name := range presetNames()[:len(a.Presets)] {
		records = append(records, []string{name, a.Presets[name].String(), "false"})
	}
	return records
}
