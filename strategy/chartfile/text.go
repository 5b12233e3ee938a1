package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/strategy"
)

// A tableReader reads rows under the latest header and section title.
type tableReader struct {
	*File
	header    *header
	delimiter textfile.Delimiter
	section   section
}

func (f *File) readText(text string) error {
	lines := slices.Collect(textfile.Lines(text))
	for _, line := range lines {
		f.noteSetting(line.Setting())
		f.readLegend(line.Text)
	}
	reader := tableReader{File: f}
	for _, line := range lines {
		if err := reader.readLine(line); err != nil {
			return err
		}
	}
	if len(f.rows) == 0 {
		return f.readSideways(lines)
	}
	return nil
}

func (t *tableReader) readLine(line textfile.Line) error {
	for _, delimiter := range textfile.Delimiters() {
		if isHeader, err := t.readHeader(line.Split(delimiter), delimiter); isHeader || err != nil {
			return err
		}
	}
	if t.header != nil && !strings.HasPrefix(line.Text, "#") {
		fields := line.Split(t.delimiter)
		if t.delimiter.Aligned() {
			line.Text, _, _ = strings.Cut(line.Text, " #")
			// Cells of several words need wide gaps, but short ones may be packed.
			if fields = line.Split(textfile.Gaps); len(fields) <= t.header.count {
				fields = line.Split(textfile.Spaces)
			}
		}
		if isRow, err := t.readRow(fields); isRow || err != nil {
			return err
		}
	}
	if named := sectionOf(line.Text); named != noSection {
		t.section = named
	}
	return nil
}

func (t *tableReader) readHeader(fields []textfile.Field, delimiter textfile.Delimiter) (bool, error) {
	found, err := findHeader(fields)
	if found == nil || found.isLong() && t.header != nil {
		return false, err
	}
	// Upcards and their corner hold few words. A sentence that lists them is a title.
	if delimiter == textfile.Spaces && len(fields) > found.count+6 || found.count > 30 {
		return false, nil
	}
	t.header, t.delimiter = found, delimiter
	if named := found.section(); named != noSection {
		t.section = named
	}
	return true, nil
}

// readRow reports false for a line that is not meant as a row: a title or a legend.
func (t *tableReader) readRow(fields []textfile.Field) (bool, error) {
	h := t.header
	label, aligned := h.align(fields, t.delimiter)
	t.noteSectionColumn(aligned)
	row, hasLabel := writtenRow{section: t.section, label: label}, isLabel(label.Text, t.section)
	if h.isLong() {
		return t.readLongRow(row, aligned, hasLabel)
	}
	readable := 0
	for column, up := range h.ups {
		if up != 0 && column < len(aligned) {
			row.cells = append(row.cells, writtenCell{up, aligned[column]})
			if said, ok := t.parseCell(aligned[column].Text); ok && said.answer != blank {
				readable++
			}
		}
	}
	wordy := slices.ContainsFunc(fields[1:], func(field textfile.Field) bool { return len(field.Text) > 3 })
	filled := slices.ContainsFunc(row.cells, func(cell writtenCell) bool { return cell.Text != "" })
	switch {
	case readable <= h.count/2 && !hasLabel:
		return false, nil
	case t.spreadOut(&row):
	case readable <= h.count/3 && t.delimiter.Aligned() && wordy, !filled && len(row.cells) < h.count:
		return false, nil // a sentence that starts with "A", or a title such as "21"
	case len(row.cells) < h.count || t.overflows(aligned):
		return true, label.Errorf("the row %.40q does not have one cell for each of the %d upcards in the heading", label.Text, h.count)
	}
	t.rows = append(t.rows, row)
	return true, nil
}

// noteSectionColumn reads a column that names each row's section, or the first row's of each.
func (t *tableReader) noteSectionColumn(aligned []textfile.Field) {
	h := t.header
	for column, field := range aligned[:min(len(aligned), len(h.ups))] {
		isSpare := column != h.label && column != h.action && h.ups[column] == 0 && (h.isLong() || column < h.first)
		if named := sectionOf(field.Text); isSpare && named != noSection {
			t.section = named
		}
	}
}

// spreadOut copies a merged cell, such as "Always split", across its row.
func (t *tableReader) spreadOut(row *writtenRow) bool {
	var words []string
	for _, cell := range row.cells {
		words = append(words, textfile.Words(cell.Text)...)
	}
	if len(words) != 2 || words[0] != "always" && words[0] != "never" {
		return false
	}
	merged := textfile.Field{Text: strings.Join(words, " "), Place: row.cells[0].Place}
	row.cells = nil
	for _, up := range strategy.Upcards() {
		row.cells = append(row.cells, writtenCell{up, merged})
	}
	return true
}

// overflows reports whether a play stands just beyond the header's last column.
func (t *tableReader) overflows(aligned []textfile.Field) bool {
	end := len(t.header.fields)
	for end > 0 && t.header.fields[end-1].Text == "" {
		end--
	}
	if len(aligned) <= end || len(aligned) == len(t.header.fields) && t.delimiter != textfile.Bar {
		return false
	}
	said, ok := t.parseCell(aligned[end].Text)
	return ok && said.answer != blank
}

func (t *tableReader) readLongRow(row writtenRow, fields []textfile.Field, hasLabel bool) (bool, error) {
	h := t.header
	if len(fields) <= max(h.up, h.action) {
		return false, nil
	}
	up, ok := textfile.Upcard(fields[h.up].Text)
	if !ok && hasLabel {
		return true, fields[h.up].Errorf("%.40q is not an upcard", fields[h.up].Text)
	}
	if ok {
		row.cells = []writtenCell{{up, fields[h.action]}}
		t.rows = append(t.rows, row)
	}
	return ok, nil
}

// readSideways reads a table whose lines are upcards and whose columns are hands.
func (f *File) readSideways(lines []textfile.Line) error {
	const fewestHands = 20
	for _, delimiter := range textfile.Delimiters() {
		var columns [][]textfile.Field
		for _, line := range lines {
			fields := line.Split(delimiter)
			if columns == nil && len(fields) > fewestHands {
				columns = make([][]textfile.Field, len(fields))
			}
			for i := 0; i < len(fields) && len(fields) == len(columns); i++ {
				columns[i] = append(columns[i], fields[i])
			}
		}
		if err := f.readGrid(columns, noSection); err != nil || len(f.rows) > 0 {
			return err
		}
	}
	return nil
}

// readGrid reads rows that are already cut into fields.
func (f *File) readGrid(grid [][]textfile.Field, in section) error {
	reader := tableReader{File: f, section: in}
	for _, fields := range grid {
		isHeader, err := reader.readHeader(fields, textfile.Tab)
		if err == nil && !isHeader && reader.header != nil && len(fields) > 0 {
			_, err = reader.readRow(fields)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
