package draw

import (
	"strconv"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// A section is a titled part of a chart.
type section struct {
	title string
	lines []line
}

// A line is one row of a chart, or several equal ones merged.
type line struct {
	key   string // for programs: "H16", or "6 T"
	label string // for people: "16", "13–14", "A,7"
	cells [composition.NumRanks]strategy.Cell
	rows  []strategy.Row // of the total-dependent chart, for their values
}

func newLine(key, label string, cell func(composition.Rank) strategy.Cell) line {
	l := line{key: key, label: label}
	for i, up := range strategy.Upcards() {
		l.cells[i] = cell(up)
	}
	return l
}

func handLabel(first, second composition.Rank) string {
	return upcardName(first) + "," + upcardName(second)
}

func rowLabel(row strategy.Row) string {
	if pair, ok := row.Pair(); ok {
		return handLabel(pair, pair)
	}
	return strconv.Itoa(row.Total())
}

// sections returns every row, unmerged.
func (s Sheet) sections() []section {
	if s.ShowTwoCard {
		return s.twoCardSections()
	}
	parts, chart := []section{{title: "Hard"}, {title: "Soft"}, {title: "Pairs"}}, s.Analysis.Chart()
	for _, row := range strategy.Rows() {
		l := newLine(row.String(), rowLabel(row), func(up composition.Rank) strategy.Cell { return chart.Cell(row, up) })
		l.rows = []strategy.Row{row}
		part := &parts[row.Kind()-strategy.HardRow]
		part.lines = append(part.lines, l)
	}
	return parts
}

// twoCardSections has a line for each two cards, then the totals of longer hands.
func (s Sheet) twoCardSections() []section {
	hard, soft, pairs := section{title: "Hard"}, section{title: "Soft"}, section{title: "Pairs"}
	add := func(to *section, first, second composition.Rank) {
		hand := composition.NewHand(first, second)
		to.lines = append(to.lines, newLine(hand.String(), handLabel(first, second),
			func(up composition.Rank) strategy.Cell { return s.TwoCard.Cell(hand, up) }))
	}
	for total := composition.Rank(5); total <= 19; total++ {
		for high := total/2 + 1; high <= min(total-2, composition.Ten); high++ {
			add(&hard, high, total-high)
		}
	}
	for _, rank := range strategy.Upcards() {
		if add(&pairs, rank, rank); rank != composition.Ace {
			add(&soft, composition.Ace, rank)
		}
	}
	later := []section{{title: "Later hard"}, {title: "Later soft"}}
	for _, row := range strategy.Rows() {
		if row.Kind() != strategy.PairRow {
			part := &later[row.Kind()-strategy.HardRow]
			part.lines = append(part.lines, newLine(row.String(), rowLabel(row), func(up composition.Rank) strategy.Cell { return s.laterCell(row, up) }))
		}
	}
	return append([]section{hard, soft, pairs}, later...)
}

// laterCell leaves out the actions that no hand which consults the row may take: one
// of three or more cards, or a pair that is split no further.
func (s Sheet) laterCell(row strategy.Row, up composition.Rank) strategy.Cell {
	game := s.Analysis.Game()
	servesPair := row.Kind() == strategy.HardRow && row.Total()%2 == 0 || row == strategy.Soft(12)
	var actions []rules.Action
	for _, action := range s.TwoCard.Later().Cell(row, up).Actions() {
		switch {
		case action == rules.Double && !game.DoubleAnyNumber && !servesPair:
		case action == rules.Surrender && !game.SurrenderAnyNumber && (!servesPair || !game.SurrenderAfterSplit):
		default:
			actions = append(actions, action)
		}
	}
	return strategy.NewCell(actions...)
}

// merged returns the sections with each run of equal totals as one line.
func (s Sheet) merged() []section {
	parts := s.sections()
	for i, part := range parts {
		var lines []line
		first := ""
		for _, next := range part.lines {
			_, err := strconv.Atoi(next.label)
			if last := len(lines) - 1; err == nil && last >= 0 && lines[last].cells == next.cells {
				lines[last].rows = append(lines[last].rows, next.rows...)
				if lines[last].label = first + "–" + next.label; next.label == "21" {
					lines[last].label = first + "+"
				}
			} else {
				lines, first = append(lines, next), next.label
			}
		}
		parts[i].lines = lines
	}
	return parts
}

// notes are the sentences under the legend.
func (s Sheet) notes() []string {
	if s.ShowTwoCard {
		return []string{"Later rows are for three or more cards.", pairNote}
	}
	return []string{pairNote}
}
