package chartfile

import (
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
)

// A header says what each column of a table holds. A wide table has a column for
// each upcard; a long one has a line for each cell.
type header struct {
	fields []textfile.Field
	ups    []composition.Rank // by column; 0 where it is no upcard
	first  int                // the first upcard's column
	count  int                // of upcard columns

	label      int // -1 if the header has no corner, so that rows are one longer
	up, action int // a long table's columns; else -1
}

// findHeader returns the header that fields make, or nil.
func findHeader(fields []textfile.Field) (*header, error) {
	h := &header{fields: fields, ups: make([]composition.Rank, len(fields)), label: -1, up: -1, action: -1}
	var seen composition.Hand
	distinct := 0
	for column, field := range fields {
		key := textfile.Key(field.Text)
		switch up, isUpcard := textfile.Upcard(field.Text); {
		case isUpcard:
			if seen.Count(up) == 0 {
				seen, distinct = seen.With(up), distinct+1
			}
			h.ups[column], h.count = up, h.count+1
		case textfile.IsHandHeading(key) && h.label < 0:
			h.label = column
		case textfile.IsUpcardHeading(key):
			h.up = column
		case textfile.IsActionHeading(key) || key == "play" || key == "cell":
			h.action = column
		}
	}
	const mostOfThem = 7
	if distinct < mostOfThem {
		if min(h.label, h.up, h.action) < 0 {
			return nil, nil
		}
		return h, nil
	}
	for _, up := range composition.Ranks() {
		if seen.Count(up) == 0 {
			return nil, fields[0].Errorf("the heading has no column for the upcard %v", up)
		}
	}
	h.up, h.action = -1, -1
	h.first = slices.IndexFunc(h.ups, composition.Rank.Valid)
	if h.label < 0 {
		h.label = h.unnamedLabel()
	}
	return h, nil
}

// unnamedLabel returns the last column before the upcards, or else the first named
// one among or after them.
func (h *header) unnamedLabel() int {
	for column, up := range h.ups {
		if h.first == 0 && up == 0 && h.fields[column].Text != "" {
			return column
		}
	}
	return h.first - 1
}

func (h *header) isLong() bool { return h.action >= 0 }

// section returns the section that the header's corner names.
func (h *header) section() section {
	for column, field := range h.fields {
		if named := sectionOf(field.Text); named != noSection && h.ups[column] == 0 {
			return named
		}
	}
	return noSection
}

// align lines a row's fields up with the header's, by joining a label that the
// delimiter cut up, as in "hard 16" or A,7. It returns the label too.
func (h *header) align(fields []textfile.Field, delimiter textfile.Delimiter) (label textfile.Field, aligned []textfile.Field) {
	at := max(h.label, 0)
	if at >= len(fields) {
		return textfile.Field{Place: fields[0].Place}, fields
	}
	end := at + 1
	if delimiter.Aligned() && !h.isLong() && h.label < h.first {
		at, end = 0, 1 // a corner such as "Your hand" was cut up as well
	}
	label = fields[at]
	// A label's pieces are never cells, and the fields that follow it always are.
	for ; end < len(fields) && h.continuesLabel(fields, end, delimiter); end++ {
		label.Text += string(delimiter[:1]) + fields[end].Text
	}
	if h.label < h.first && !h.isLong() && (delimiter.Aligned() || h.label < 0) {
		return label, append(make([]textfile.Field, h.first), fields[end:]...)
	}
	return label, slices.Concat(fields[:at+1], fields[end:])
}

func (h *header) continuesLabel(fields []textfile.Field, at int, delimiter textfile.Delimiter) bool {
	switch {
	case delimiter.Aligned() && !h.isLong():
		_, isCell := new(File).parseCell(fields[at].Text)
		return len(fields)-at > h.count && (!isCell || fields[at].Text == "-" && at == 1)
	case delimiter.Aligned() || delimiter == textfile.Comma:
		_, isCard := textfile.Upcard(fields[at].Text)
		return isCard && len(fields)-at+max(h.label, 0) >= len(h.fields)
	}
	return false
}
