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
	ups    [][]composition.Rank // by column; nil where it holds no upcard
	first  int                  // the first upcard's column
	count  int                  // of upcard columns

	label      int // -1 if the header has no corner, so that rows are one longer
	up, action int // a long table's columns; else -1
	// implied marks a header that the file lacks, so that the upcards' order is not known.
	implied bool
}

// findHeader returns the header that fields make in a section, or nil.
func findHeader(fields []textfile.Field, in section) (*header, error) {
	const mostOfThem = 7
	h := sortColumns(fields)
	missing := h.missingUpcards()
	switch {
	case len(missing) == 0 || h.groupsUpcards():
	case (in == surrenderSection || h.section() == surrenderSection) && h.listsStrongUpcards():
	case composition.NumRanks-len(missing) >= mostOfThem:
		return nil, fields[0].Errorf("the heading has no column for the upcard %v", missing[0])
	case min(h.label, h.up, h.action) >= 0:
		return h, nil
	default:
		return nil, nil
	}
	h.up, h.action = -1, -1
	h.first = slices.IndexFunc(h.ups, func(ups []composition.Rank) bool { return ups != nil })
	if h.label < 0 {
		h.label = h.unnamedLabel()
	}
	return h, nil
}

// sortColumns finds the columns that are named for one upcard, or for what they hold.
func sortColumns(fields []textfile.Field) *header {
	h := &header{fields: fields, ups: make([][]composition.Rank, len(fields)), label: -1, up: -1, action: -1}
	namesTen := slices.ContainsFunc(fields, func(field textfile.Field) bool {
		up, _ := textfile.Upcard(field.Text)
		return up == composition.Ten
	})
	for column, field := range fields {
		key := textfile.Key(field.Text)
		switch up, isUpcard := upcard(field.Text); {
		case isUpcard && (key != "x" || !namesTen):
			h.ups[column], h.count = []composition.Rank{up}, h.count+1
		case textfile.IsHandHeading(key) && h.label < 0:
			h.label = column
		case textfile.IsUpcardHeading(key):
			h.up = column
		case textfile.IsActionHeading(key) || key == "play" || key == "cell":
			h.action = column
		}
	}
	return h
}

// impliedHeader returns the header of rows that have a label, then ten cells.
func impliedHeader() *header {
	h := &header{ups: [][]composition.Rank{nil}, first: 1, count: composition.NumRanks, up: -1, action: -1, implied: true}
	for _, up := range usualOrder() {
		h.ups = append(h.ups, []composition.Rank{up})
	}
	h.fields = make([]textfile.Field, len(h.ups))
	return h
}

func (h *header) missingUpcards() []composition.Rank {
	named := slices.Concat(h.ups...)
	return slices.DeleteFunc(usualOrder(), func(up composition.Rank) bool { return slices.Contains(named, up) })
}

// groupsUpcards takes in columns such as "2-6", if that names each upcard once.
func (h *header) groupsUpcards() bool {
	grouped := *h
	grouped.ups = slices.Clone(h.ups)
	for column, field := range h.fields {
		if h.ups[column] != nil || field.Text == "" {
			continue
		}
		if ups := upcardList(field.Text); ups == nil && column > 0 {
			return false
		} else if ups != nil {
			grouped.ups[column], grouped.count = ups, grouped.count+1
		}
	}
	if grouped.count < 2 || !grouped.onlyUpcards() || len(grouped.missingUpcards()) > 0 || len(slices.Concat(grouped.ups...)) > composition.NumRanks {
		return false
	}
	*h = grouped
	return true
}

// listsStrongUpcards reports whether the columns are a few, such as 9, 10 and A, which
// are all that a table of surrenders needs.
func (h *header) listsStrongUpcards() bool {
	missing := h.missingUpcards()
	return h.onlyUpcards() && len(missing) <= composition.NumRanks-2 && !slices.Contains(missing, composition.Ten)
}

// onlyUpcards reports whether nothing stands beside the upcards but a corner that is no hand.
func (h *header) onlyUpcards() bool {
	for column, field := range h.fields {
		if h.ups[column] == nil && field.Text != "" && (column > 0 || namesRows(field.Text)) {
			return false
		}
	}
	return true
}

// unnamedLabel returns the last column before the upcards, or else the first named
// one among or after them.
func (h *header) unnamedLabel() int {
	for column, ups := range h.ups {
		if h.first == 0 && ups == nil && h.fields[column].Text != "" {
			return column
		}
	}
	return h.first - 1
}

func (h *header) isLong() bool { return h.action >= 0 }

// isSpare reports whether a column holds none of the label, the upcard and the cells.
func (h *header) isSpare(column int) bool {
	return column >= len(h.ups) || h.ups[column] == nil && column != h.label && column != h.up && column != h.action
}

// section returns the section that the header's corner names.
func (h *header) section() section {
	for column, field := range h.fields {
		if named := sectionOf(field.Text); named != noSection && h.ups[column] == nil {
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
		unmarked, _ := cutMark(fields[at].Text)
		_, isCell := parseCell(unmarked)
		return len(fields)-at > h.count && (!isCell || fields[at].Text == "-" && at == 1)
	case delimiter.Aligned() || delimiter == textfile.Comma:
		_, isCard := textfile.Upcard(fields[at].Text)
		return isCard && len(fields)-at+max(h.label, 0) >= len(h.fields)
	}
	return false
}
