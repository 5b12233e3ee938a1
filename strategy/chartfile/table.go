package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
)

// A tableReader reads rows under the latest header and section title.
type tableReader struct {
	*File
	header    *header
	delimiter textfile.Delimiter
	section   section
}

// readGrid reads lines that are already cut into fields.
func (t *tableReader) readGrid(grid [][]textfile.Field) error {
	for _, fields := range grid {
		line := join(fields)
		if line.Text == "" {
			continue
		}
		isHeader, err := t.readHeader(fields, textfile.Tab)
		if err == nil && !isHeader {
			err = t.readBody(line, fields)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tableReader) readHeader(fields []textfile.Field, delimiter textfile.Delimiter) (bool, error) {
	const mostColumns = 100 // spreadsheets pad lines far beyond their tables
	fields = fields[:min(len(fields), mostColumns)]
	found, err := findHeader(fields, t.section)
	if (found != nil || err != nil) && listsHands(fields) {
		return false, fields[0].Errorf("this heading lists hands, so it needs a line under it for each upcard, which starts with that upcard")
	}
	if found == nil || found.isLong() && t.header != nil {
		return false, err
	}
	// Upcards and their corner hold few words. A sentence that lists them is a title.
	if delimiter == textfile.Spaces && len(fields) > found.count+6 {
		return false, nil
	}
	if starts := tableStarts(fields); len(starts) > 1 {
		return false, fields[starts[1]].Errorf("the upcards start again here; put the tables one under another, or part the columns with commas or tabs")
	}
	t.header, t.delimiter = found, delimiter
	if named := found.section(); named != noSection {
		t.section = named
	}
	return true, nil
}

// readBody reads a line that is no header: a row, a title or a remark.
func (t *tableReader) readBody(line textfile.Line, fields []textfile.Field) error {
	if t.section == surrenderSection && t.readSurrenders(line, tidy(line)) {
		return nil
	}
	if t.header != nil && len(fields) > 0 && (t.header.isLong() || !isLegend(line)) {
		if isRow, err := t.readRow(fields); isRow || err != nil {
			return err
		}
	}
	if named := sectionOf(line.Text); named != noSection {
		t.section = named
	} else {
		t.readRemark(line)
	}
	return nil
}

// isLegend tells "P Stand" from a row such as "17 Stand".
func isLegend(line textfile.Line) bool {
	definitions := listedDefinitions(line)
	return len(definitions) > 0 && !namesRows(definitions[0].code.Text)
}

// readRow reports false for a line that is not meant as a row.
func (t *tableReader) readRow(fields []textfile.Field) (isRow bool, err error) {
	label, aligned := t.header.align(fields, t.delimiter)
	flags, margin := t.readSpareColumns(aligned)
	row := writtenRow{section: t.section, label: label, unordered: t.header.implied}
	flags.apply(&row)
	if word, hand, _ := strings.Cut(label.Text, " "); sectionOf(word) == surrenderSection && namesRows(hand) {
		row.section, row.label.Text = surrenderSection, hand
	}
	if t.header.isLong() {
		isRow, err = t.readLongRow(&row, aligned)
	} else {
		isRow, err = t.readWideRow(&row, aligned)
	}
	if isRow {
		t.rows = append(t.rows, row)
		t.readMarginNote(join(margin))
	}
	return isRow, err
}

// readSpareColumns reads a column that names each row's section, or the first row's of
// each. It returns the row's flags, and whatever else stands beside it.
func (t *tableReader) readSpareColumns(aligned []textfile.Field) (flags handFlags, margin []textfile.Field) {
	h := t.header
	for column, field := range aligned {
		if !h.isSpare(column) || column < len(h.fields) && flags.read(h.fields[column].Text, field.Text) {
			continue
		}
		if named := sectionOf(field.Text); named != noSection && (column < h.first || h.isLong() && column < len(h.fields)) {
			t.section = named
		} else {
			margin = append(margin, field)
		}
	}
	return flags, margin
}

func (t *tableReader) readWideRow(row *writtenRow, aligned []textfile.Field) (bool, error) {
	h := t.header
	var present, filled, readable int
	for column, field := range aligned[:min(len(aligned), len(h.ups))] {
		if h.ups[column] == nil {
			continue
		}
		row.cells, present = append(row.cells, against(h.ups[column], field)...), present+1
		if field.Text != "" {
			filled++
		}
		if t.legend.looksLikeCell(field.Text) {
			readable++
		}
	}
	wordy := slices.ContainsFunc(aligned, func(field textfile.Field) bool { return len(field.Text) > 3 && field.Place != row.label.Place })
	switch {
	case readable <= h.count/2 && !isLabel(row.label.Text, row.section):
		return false, nil
	case spreadOut(row):
	case readable <= h.count/3 && t.delimiter.Aligned() && wordy, filled == 0 && present < h.count:
		return false, nil // a sentence that starts with "A", or a title such as "21"
	case present < h.count || t.overflows(aligned):
		return true, row.label.Errorf("the row %.40q does not have one cell for each of the %d columns of upcards", row.label.Text, h.count)
	}
	return true, nil
}

// spreadOut copies a merged cell, such as "Always split", across its row.
func spreadOut(row *writtenRow) bool {
	var words []string
	for _, cell := range row.cells {
		words = append(words, textfile.Words(cell.Text)...)
	}
	if len(words) != 2 || words[0] != "always" && words[0] != "never" {
		return false
	}
	row.cells = against(usualOrder(), textfile.Field{Text: strings.Join(words, " "), Place: row.cells[0].Place})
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
	return t.legend.looksLikeCell(aligned[end].Text)
}

func (t *tableReader) readLongRow(row *writtenRow, fields []textfile.Field) (bool, error) {
	h := t.header
	if len(fields) <= max(h.up, h.action) {
		return false, nil
	}
	ups := upcardList(fields[h.up].Text)
	if up, ok := upcard(fields[h.up].Text); ok {
		ups = append(ups[:0], up)
	}
	if ups == nil && isLabel(row.label.Text, row.section) {
		return true, fields[h.up].Errorf("%.40q is not an upcard", fields[h.up].Text)
	}
	row.cells = against(ups, fields[h.action])
	return ups != nil, nil
}
