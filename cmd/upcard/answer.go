package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
)

// A format is a form of output.
type format string

const (
	textFormat     format = "text"
	csvFormat      format = "csv"
	jsonFormat     format = "json"
	markdownFormat format = "markdown"
	svgFormat      format = "svg"
	htmlFormat     format = "html"
)

// An answer is a command's result. It marshals as its JSON form.
type answer interface {
	writeText(*page)
	records() [][]string // the CSV form, header first
}

func (j *job) print(a answer) error {
	var out bytes.Buffer
	var err error
	switch j.format {
	case jsonFormat:
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(a)
	case csvFormat:
		err = csv.NewWriter(&out).WriteAll(a.records())
	case markdownFormat:
		out.WriteString("```text\n")
		a.writeText(&page{&out})
		out.WriteString("```\n")
	default:
		a.writeText(&page{&out})
	}
	if err != nil {
		return err
	}
	return j.write(j.typed.output, out.Bytes())
}

// A heading is what every answer says of its game.
type heading struct {
	Rules       rules.Rules      `json:"rules"`
	Shoe        composition.Shoe `json:"shoe"`
	Play        string           `json:"play"`
	Resplit     string           `json:"resplit"`
	Conventions conventions      `json:"conventions"`
}

type conventions struct {
	EV    string `json:"ev"`
	Shoe  string `json:"shoe"`
	Peek  string `json:"peek"`
	Split string `json:"split"`
}

const (
	chartPlay     = "chart"
	alwaysResplit = "always"
	bestResplit   = "best"
)

func (j *job) heading() heading {
	h := heading{Rules: j.game, Shoe: j.shoe, Play: j.play.String(), Resplit: alwaysResplit, Conventions: conventions{
		EV:    "the player's expected net win per initial bet",
		Shoe:  "the cards before the deal, aces first, the hand and the upcard included",
		Peek:  "a hand's values are conditional on no dealer blackjack where the dealer peeks",
		Split: "the total over all resulting hands",
	}}
	if j.chart != nil {
		h.Play = chartPlay
	}
	if j.typed.bestResplit {
		h.Resplit = bestResplit
	}
	return h
}

// shoeText is empty for the game's full shoe.
func (h heading) shoeText() string {
	if h.Shoe == h.Rules.Shoe() {
		return ""
	}
	return h.Shoe.String()
}

// table returns CSV records that each start with the game. Best resplits add a last column.
func (h heading) table(header []string, rows ...[]string) [][]string {
	game, tail := []string{h.Rules.String(), h.shoeText(), h.Play}, []string(nil)
	if h.Resplit == bestResplit {
		header, tail = append(header, "resplit"), []string{bestResplit}
	}
	records := [][]string{append([]string{"rules", "shoe", "play"}, header...)}
	for _, row := range rows {
		records = append(records, slices.Concat(game, row, tail))
	}
	return records
}

// A page is text being set.
type page struct{ io.Writer }

func (p *page) line(format string, arguments ...any) {
	_, _ = fmt.Fprintf(p, format+"\n", arguments...) // a page is in memory
}

func (p *page) game(h heading) {
	p.line("Rules: %v", h.Rules)
	if shoe := h.shoeText(); shoe != "" {
		p.line("Shoe: %s", shoe)
	}
}

func (p *page) heading(h heading) {
	p.game(h)
	switch {
	case h.Play == chartPlay:
		p.line("Play: by the chart\n")
	case h.Resplit == bestResplit:
		p.line("Play: by composition; split hands under %s, resplit to the best number of hands\n", h.Play)
	default:
		p.line("Play: by composition; split hands under %s\n", h.Play)
	}
}

// columns sets rows out in columns.
func (p *page) columns(rows ...[]string) {
	var set strings.Builder
	aligned := tabwriter.NewWriter(&set, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = io.WriteString(aligned, strings.Join(row, "\t")+"\n")
	}
	_ = aligned.Flush()
	for text := range strings.Lines(set.String()) {
		p.line("%s", strings.TrimRight(text, " \n"))
	}
}

// full prints a float so that it reads back the same.
func full(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }

// signed prints an EV for people.
func signed(value float64, digits int) string {
	text := strconv.FormatFloat(value, 'f', digits, 64)
	if strings.Trim(text, "-0.") == "" || text[0] != '-' {
		return "+" + strings.TrimPrefix(text, "-")
	}
	return text
}

func percent(value float64, digits int) string {
	return strings.TrimPrefix(signed(100*value, digits), "+") + "%"
}

// inert makes a message that quotes a user's text safe as a CSV field: it starts with
// a word, and has nothing that a spreadsheet in any locale would start a new cell at.
func inert(message string) string {
	return strings.NewReplacer(";", ",", "\t", " ", "\n", " ").Replace("error: " + message)
}

// convert never returns nil, so that an empty list is [] in JSON.
func convert[From, To any](items []From, each func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = each(item)
	}
	return converted
}

// finite returns nil for a value that JSON cannot hold.
func finite(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}
