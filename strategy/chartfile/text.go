package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
)

// readText finds how a file's tables are laid out, and reads them.
func (f *File) readText(text string) error {
	lines := slices.Collect(textfile.Lines(text))
	for _, line := range lines {
		name, value := line.Setting()
		f.noteSetting(name, fieldOn(line, value))
		f.legend.add(signedDefinitions(line)...)
	}
	reader, hasHeader := tableReader{File: f}, false
	for i, line := range lines {
		for delimiter, fields := range splits(line) {
			if starts := tableStarts(fields); len(starts) > 1 && !delimiter.Aligned() && !listsHands(fields) {
				return f.readSideBySide(lines, delimiter, starts)
			}
			if hasHeader {
				continue
			}
			if i+1 < len(lines) && isUpcard(split(lines[i+1], delimiter)[0].Text) && listsHands(fields) {
				return f.readSideways(lines, delimiter)
			}
			if f.isWholeRow(fields) {
				reader.header, reader.delimiter = impliedHeader(), delimiter
			}
			found, _ := findHeader(fields, noSection) // readLines reports the error
			hasHeader = found != nil || reader.header != nil
		}
	}
	return reader.readLines(lines)
}

// isWholeRow reports whether fields are a label and a cell for each upcard.
func (f *File) isWholeRow(fields []textfile.Field) bool {
	return len(fields) == 1+composition.NumRanks && namesRows(fields[0].Text) &&
		!slices.ContainsFunc(fields[1:], func(field textfile.Field) bool { return !f.legend.looksLikeCell(field.Text) })
}

func (t *tableReader) readLines(lines []textfile.Line) error {
	for _, line := range lines {
		if err := t.readLine(line); err != nil {
			return err
		}
	}
	return nil
}

func (t *tableReader) readLine(line textfile.Line) error {
	for delimiter, fields := range splits(line) {
		if isHeader, err := t.readHeader(fields, delimiter); isHeader || err != nil {
			return err
		}
	}
	if t.header == nil || strings.HasPrefix(line.Text, "#") {
		return t.readBody(line, nil)
	}
	if !t.delimiter.Aligned() {
		return t.readBody(line, split(line, t.delimiter))
	}
	text, comment, _ := strings.Cut(line.Text, " #")
	t.readMarginNote(textfile.Line{Text: comment, Number: line.Number})
	line.Text = text
	// Cells of several words need wide gaps, but short ones may be packed.
	fields := split(line, textfile.Gaps)
	if len(fields) <= t.header.count {
		fields = split(line, textfile.Spaces)
	}
	return t.readBody(line, fields)
}
