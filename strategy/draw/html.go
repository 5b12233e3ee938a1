package draw

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

//go:embed page.css
var pageStyle string

// HTML writes a sheet as one self-contained page, which prints on one sheet and
// needs no script. Pointing at, tapping or tabbing to a cell of the total-dependent
// chart shows each action's EV, and the margin.
func HTML(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		game, class := html.EscapeString(sheet.Analysis.Game().String()), "totals"
		if sheet.ShowTwoCard {
			class = "two-card"
		}
		fmt.Fprintf(out, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[1]s: %[2]s</title>
<style>
%[3]s</style>
</head>
<body class="%[4]s">
<h1>%[1]s <small>%[2]s</small></h1>
<p>%[5]s</p>
<p>%[6]s</p>
<main>
`, sheet.title(), game, pageStyle, class, html.EscapeString(sheet.sentence()), html.EscapeString(sheet.edgeSentence()))
		for _, part := range sheet.merged() {
			sheet.htmlTable(out, part)
		}
		out.WriteString("<ul>\n")
		for _, cell := range sheet.legend() {
			fmt.Fprintf(out, "<li><b style=\"background:%s\">%v</b> %s</li>\n", colourOf(cell).hex, cell, cell.Describe())
		}
		fmt.Fprintf(out, "</ul>\n</main>\n<p>%s</p>\n", strings.Join(sheet.notes(), " "))
		if !sheet.ShowTwoCard {
			out.WriteString("<p class=\"hint\">Point at, tap or tab to a cell for each action's expected win per bet, " +
				"averaged over the cell's hands, with later play by this chart and after the dealer's peek if there is one.</p>\n")
		}
		out.WriteString("</body>\n</html>\n")
	})
}

func (s Sheet) htmlTable(out *strings.Builder, part section) {
	fmt.Fprintf(out, "<table>\n<tr><th scope=\"col\">%s</th>", part.title)
	for _, up := range strategy.Upcards() {
		fmt.Fprintf(out, `<th scope="col">%s</th>`, upcardName(up))
	}
	out.WriteString("</tr>\n")
	for _, row := range part.lines {
		fmt.Fprintf(out, `<tr><th scope="row">%s</th>`, row.label)
		for i, up := range strategy.Upcards() {
			focus, detail := "", s.htmlDetail(part, row, up)
			if detail != "" {
				focus = ` tabindex="0"`
			}
			fmt.Fprintf(out, "\n<td style=\"background:%s\"%s>%v%s</td>", colourOf(row.cells[i]).hex, focus, row.cells[i], detail)
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</table>\n")
}

// htmlDetail returns the values behind a cell, for each row that was merged into it.
func (s Sheet) htmlDetail(part section, row line, up composition.Rank) string {
	var detail strings.Builder
	for _, merged := range row.rows {
		for _, average := range s.Analysis.Averages(merged, up) {
			cards := "two cards"
			if average.Drawn {
				cards = "3+ cards"
			}
			fmt.Fprintf(&detail, "<p><i>%s, %s:</i>", rowLabel(merged), cards)
			for _, action := range rules.Actions() {
				if value, ok := average.EVs[action]; ok && action == average.Action {
					fmt.Fprintf(&detail, " <strong>%v %+.4f</strong>", action, value)
				} else if ok {
					fmt.Fprintf(&detail, " <span>%v %+.4f</span>", action, value)
				}
			}
			if len(average.EVs) > 1 {
				fmt.Fprintf(&detail, " <span>margin %.4f</span>", average.Margin)
			}
			detail.WriteString("</p>")
		}
	}
	if detail.Len() == 0 {
		return ""
	}
	return fmt.Sprintf(`<div role="tooltip"><h2>%s %s against %s</h2>%s</div>`, part.title, row.label, upcardName(up), detail.String())
}
