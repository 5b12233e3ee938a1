package draw

import (
	"fmt"
	"io"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/strategy"
)

const textWidth = 78

// Text writes a sheet as plain text.
func Text(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		sheet.text(out, func(cell strategy.Cell) string { return fmt.Sprintf(" %-3s", cell) })
	})
}

// Terminal writes a sheet as text, with its cells in ANSI colours.
func Terminal(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		sheet.text(out, func(cell strategy.Cell) string {
			return fmt.Sprintf("\x1b[38;5;16;48;5;%dm %-3s\x1b[0m", colourOf(cell).xterm, cell)
		})
	})
}

func (s Sheet) text(out *strings.Builder, paint func(strategy.Cell) string) {
	writeLine := func(text string) { out.WriteString(strings.TrimRight(text, " ") + "\n") }
	writeLine(s.title())
	writeLine("Rules: " + s.Analysis.Game().String())
	if s.depleted() {
		writeLine("Shoe: " + s.Analysis.Shoe().String())
	}
	for _, text := range wrap(s.sentence(), textWidth) {
		writeLine(text)
	}
	parts, labelWidth := s.merged(), 0
	for _, part := range parts {
		labelWidth = max(labelWidth, len(part.title)+1)
	}
	for _, part := range parts {
		heading := fmt.Sprintf("\n%-*s", labelWidth, part.title)
		for _, up := range strategy.Upcards() {
			heading += fmt.Sprintf(" %-3s", upcardName(up))
		}
		writeLine(heading)
		for _, row := range part.lines {
			text := fmt.Sprintf("%-*s", labelWidth, row.label)
			for _, cell := range row.cells {
				text += paint(cell)
			}
			writeLine(text)
		}
	}
	writeLine("")
	for _, cell := range s.legend() {
		writeLine(paint(cell) + " " + cell.Describe())
	}
	own, others := s.edges()
	writeLine(strings.Join(s.notes(), " ") + "\n\n" + own)
	for _, other := range others {
		writeLine(strings.Repeat(" ", len("House edge ")) + other)
	}
}

// Markdown writes a sheet as Markdown, with a table for each section.
func Markdown(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		fmt.Fprintf(out, "# %s\n\nRules: `%v`\n\n", sheet.title(), sheet.Analysis.Game())
		if sheet.depleted() {
			fmt.Fprintf(out, "Shoe: `%v`\n\n", sheet.Analysis.Shoe())
		}
		fmt.Fprintf(out, "%s\n\n%s\n", sheet.sentence(), sheet.edgeSentence())
		for _, part := range sheet.merged() {
			fmt.Fprintf(out, "\n| %s |", part.title)
			for _, up := range strategy.Upcards() {
				fmt.Fprintf(out, " %s |", upcardName(up))
			}
			out.WriteString("\n|---|" + strings.Repeat(":-:|", composition.NumRanks) + "\n")
			for _, row := range part.lines {
				fmt.Fprintf(out, "| %s |", row.label)
				for _, cell := range row.cells {
					fmt.Fprintf(out, " %v |", cell)
				}
				out.WriteString("\n")
			}
		}
		out.WriteString("\n")
		for _, cell := range sheet.legend() {
			fmt.Fprintf(out, "- **%v**: %s\n", cell, cell.Describe())
		}
		fmt.Fprintf(out, "\n%s\n", strings.Join(sheet.notes(), " "))
	})
}
