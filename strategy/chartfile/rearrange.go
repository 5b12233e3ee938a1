package chartfile

import (
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
)

// tableStarts returns the first column of each table that a heading spans. A table
// ends with its last upcard.
func tableStarts(heading []textfile.Field) []int {
	if len(heading) < composition.NumRanks {
		return nil
	}
	var starts []int
	var seen []composition.Rank
	start, end := 0, 0
	for column, field := range heading {
		up, ok := upcard(field.Text)
		if !ok {
			continue
		}
		// A ten just after the others is a J, Q or K of the same table.
		if len(seen) == composition.NumRanks && (up != composition.Ten || column > end) {
			start, seen = end, nil
		}
		if end = column + 1; !slices.Contains(seen, up) {
			if seen = append(seen, up); len(seen) == composition.NumRanks {
				starts = append(starts, start)
			}
		}
	}
	return starts
}

// readSideBySide reads each table's columns as if they were a file of their own.
func (f *File) readSideBySide(lines []textfile.Line, delimiter textfile.Delimiter, starts []int) error {
	strips := make([][][]textfile.Field, len(starts))
	for _, line := range lines {
		fields := split(line, delimiter)
		for i, start := range slices.Backward(starts) {
			if start < len(fields) {
				strips[i], fields = append(strips[i], fields[start:]), fields[:start]
			}
		}
	}
	for _, strip := range strips {
		reader := tableReader{File: f}
		if err := reader.readGrid(strip); err != nil {
			return err
		}
	}
	return nil
}

// listsHands reports whether a heading is one of hands, and so not of upcards.
func listsHands(heading []textfile.Field) bool {
	const fewest = 5
	hands := 0
	for i := 0; i < len(heading) && hands < fewest; i++ {
		if text := heading[i].Text; !isUpcard(text) && namesRows(text) && upcardList(text) == nil {
			hands++
		}
	}
	return hands == fewest
}

// readSideways reads tables whose lines are upcards and whose columns are hands.
func (f *File) readSideways(lines []textfile.Line, delimiter textfile.Delimiter) error {
	grid := make([][]textfile.Field, len(lines))
	for i, line := range lines {
		grid[i] = split(line, delimiter)
	}
	reader := tableReader{File: f}
	for start := 0; start < len(grid); {
		end := start + 1
		for end < len(grid) && isUpcard(grid[end][0].Text) && len(grid[end]) > 2 && !listsHands(grid[end]) {
			end++
		}
		var err error
		if end > start+1 {
			err = reader.readTurned(grid[start], grid[start+1:end])
		} else {
			err = reader.readBody(lines[start], nil)
		}
		if start = end; err != nil {
			return err
		}
	}
	return nil
}

// readTurned reads one such table, column by column.
func (t *tableReader) readTurned(heading []textfile.Field, body [][]textfile.Field) error {
	if len(heading) == len(body[0])-1 { // it has no corner
		heading = slices.Insert(heading, 0, textfile.Field{Place: heading[0].Place})
	}
	columns := make([][]textfile.Field, len(heading))
	for _, fields := range slices.Insert(slices.Clone(body), 0, heading) {
		if len(fields) != len(heading) {
			return fields[0].Errorf("the line of the upcard %.40q has %d cells for the %d hands of line %d", fields[0].Text, len(fields)-1, len(heading)-1, heading[0].Line)
		}
		for i, field := range fields {
			columns[i] = append(columns[i], field)
		}
	}
	return t.readGrid(columns)
}
