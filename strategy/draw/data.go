package draw

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// CSV writes a sheet's every row, under comment lines that start with #.
func CSV(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		comment := func(text string) { out.WriteString("# " + strings.ReplaceAll(text, ",", "") + "\n") }
		comment("rules: " + sheet.Analysis.Game().String())
		if sheet.depleted() {
			comment("shoe: " + sheet.Analysis.Shoe().String())
		}
		comment(sheet.sentence())
		comment(sheet.edgeSentence())
		comment(fmt.Sprint("ev: ", sheet.ev()))
		var legend []string
		for _, cell := range sheet.legend() {
			legend = append(legend, cell.String()+" = "+cell.Describe())
		}
		comment(strings.Join(legend, "; "))
		out.WriteString("hand")
		for _, up := range strategy.Upcards() {
			out.WriteString("," + up.String())
		}
		for _, part := range sheet.sections() {
			for _, row := range part.lines {
				out.WriteString("\n" + row.key)
				for _, cell := range row.cells {
					out.WriteString("," + cell.String())
				}
			}
		}
		out.WriteString("\n")
	})
}

// JSON writes a sheet as one object. Its "chart" maps each row, then each upcard,
// to a cell.
func JSON(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		head, _ := json.MarshalIndent(sheet.head(), "", "  ") // it holds only strings and finite numbers
		out.WriteString(strings.TrimSuffix(string(head), "\n}") + ",\n  \"chart\": {")
		separator := ""
		for _, part := range sheet.sections() {
			for _, row := range part.lines {
				var cells []string
				for i, up := range strategy.Upcards() {
					cells = append(cells, fmt.Sprintf("%q: %q", up, row.cells[i]))
				}
				fmt.Fprintf(out, "%s\n    %q: {%s}", separator, row.key, strings.Join(cells, ", "))
				separator = ","
			}
		}
		out.WriteString("\n  }\n}\n")
	})
}

type jsonHead struct {
	Rules         rules.Rules       `json:"rules"`
	InWords       []string          `json:"rules_in_words"`
	Shoe          composition.Shoe  `json:"shoe"`
	Play          string            `json:"play"`
	Conventions   map[string]string `json:"conventions"`
	EV            float64           `json:"ev"`
	HouseEdge     float64           `json:"house_edge"`
	TotalsEV      float64           `json:"total_dependent_ev"`
	TwoCardEV     *float64          `json:"two_card_ev,omitempty"`
	CompositionEV *float64          `json:"composition_ev,omitempty"`
	Legend        map[string]string `json:"legend"`
}

func (s Sheet) head() jsonHead {
	head := jsonHead{
		Rules: s.Analysis.Game(), InWords: s.inWords(), Shoe: s.Analysis.Shoe(), Play: "chart",
		Conventions: map[string]string{
			"ev":    "the player's expected net win per initial bet, off the top of the shoe, without insurance",
			"cells": "the first legal action of a cell is taken; a pair uses its own row, then its total's",
		},
		EV: s.ev(), HouseEdge: 0 - s.ev(), TotalsEV: s.Analysis.EV(), Legend: map[string]string{},
	}
	if s.TwoCard != nil {
		head.TwoCardEV = new(s.TwoCard.EV())
	}
	if s.BestPlay != nil {
		head.CompositionEV = new(s.BestPlay.EV())
		head.Conventions["composition_ev"] = "best play by composition, with split hands under " + s.Play.String()
	}
	for _, cell := range s.legend() {
		head.Legend[cell.String()] = cell.Describe()
	}
	return head
}
