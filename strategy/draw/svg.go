package draw

import (
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/strategy"
)

// The picture's measures, in pixels.
const (
	margin     = 20
	labelWidth = 76
	cellWidth  = 30
	cellHeight = 22
	tableWidth = labelWidth + composition.NumRanks*cellWidth
	svgWidth   = 3*margin + 2*tableWidth
	lineHeight = 18
	// svgLetters is how many letters of the small type fit across, in a wide font.
	svgLetters = 112
)

// SVG writes a sheet as a picture.
func SVG(w io.Writer, sheet Sheet) error {
	return sheet.write(w, func(out *strings.Builder) {
		p := &picture{}
		p.text(margin, 34, `font-size="19" font-weight="bold"`, sheet.title())
		p.text(margin, 54, `font-weight="bold"`, sheet.Analysis.Game().String())
		top := p.paragraph(56, sheet.sentence())
		top = p.paragraph(top, sheet.edgeSentence())

		// Each section goes under the shorter of two columns.
		bottoms := [2]int{top, top}
		for i, part := range sheet.merged() {
			side := 0
			if i > 1 && bottoms[1] < bottoms[0] || i == 2 {
				side = 1
			}
			bottoms[side] = p.table(margin+side*(tableWidth+margin), bottoms[side]+margin/2, part)
		}
		side := 0
		if bottoms[1] < bottoms[0] {
			side = 1
		}
		bottoms[side] = p.legend(margin+side*(tableWidth+margin)+labelWidth, bottoms[side]+margin, sheet.legend())
		height := p.paragraph(max(bottoms[0], bottoms[1])+4, strings.Join(sheet.notes(), " ")) + margin

		fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12">`, svgWidth, height)
		fmt.Fprintf(out, "\n<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n", sheet.title(), p.String())
	})
}

// A picture's methods that draw several lines return the y below them.
type picture struct{ strings.Builder }

func (p *picture) text(x, y int, attributes, text string) {
	fmt.Fprintf(&p.Builder, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, attributes, html.EscapeString(text))
}

func (p *picture) paragraph(y int, text string) int {
	for _, line := range wrap(text, svgLetters) {
		y += lineHeight
		p.text(margin, y, `fill="#333"`, line)
	}
	return y
}

const baseline = 15 // of a cell's letters, from its top

func (p *picture) cell(x, y int, cell strategy.Cell) {
	fmt.Fprintf(&p.Builder, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s" stroke="#fff"/>`, x, y, cellWidth, cellHeight, colourOf(cell).hex)
	p.text(x+cellWidth/2, y+baseline, `text-anchor="middle"`, cell.String())
}

func (p *picture) table(x, y int, part section) int {
	p.text(x+labelWidth-8, y+baseline, `text-anchor="end" font-weight="bold"`, part.title)
	for i, up := range strategy.Upcards() {
		p.text(x+labelWidth+i*cellWidth+cellWidth/2, y+baseline, `text-anchor="middle" font-weight="bold"`, upcardName(up))
	}
	for _, row := range part.lines {
		y += cellHeight
		p.text(x+labelWidth-8, y+baseline, `text-anchor="end"`, row.label)
		for i, cell := range row.cells {
			p.cell(x+labelWidth+i*cellWidth, y, cell)
		}
	}
	return y + cellHeight
}

func (p *picture) legend(x, y int, cells []strategy.Cell) int {
	for _, cell := range cells {
		p.cell(x, y, cell)
		p.text(x+cellWidth+8, y+baseline, `fill="#333"`, cell.Describe())
		y += cellHeight
	}
	return y
}
