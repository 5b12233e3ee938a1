package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
)

const longestHeader = 2000

// newTable takes a line for a header, whether or not it is one.
func newTable(line textfile.Line, delimiter textfile.Delimiter) *table {
	t, fields := &table{delimiter: delimiter}, line.Split(delimiter)
	for _, field := range fields {
		t.columns = append(t.columns, newColumn(field.Text))
	}
	t.headings = spans(line, fields)
	t.recount()
	return t
}

func (t *table) recount() {
	clear(t.count[:])
	for _, c := range t.columns {
		t.count[c.role]++
	}
}

// uncommented blanks a line's leading #, so that its headings keep their places.
func uncommented(line textfile.Line) textfile.Line {
	text := strings.TrimLeft(line.Text, "# ")
	line.Text = strings.Repeat(" ", len(line.Text)-len(text)) + text
	return line
}

// findTable returns the table that a line heads, or nil.
func (r *reader) findTable(line textfile.Line) *table {
	if len(line.Text) > longestHeader {
		return nil
	}
	for _, delimiter := range textfile.Delimiters() {
		found := newTable(uncommented(line), delimiter)
		title := found.readCorner()
		if !found.isHeader() {
			continue
		}
		if r.section.startTable(); title != "" {
			r.readTitle(title)
		}
		found.readLetters(r.section)
		for _, c := range found.columns {
			if c.role == unknownRole && c.name != "" {
				r.note("ignored the column %.40q", c.name)
			}
		}
		return found
	}
	return nil
}

// readCorner gives a role to a first column whose heading does not say what it holds.
// The heading is returned if it is the table's title, as "Stand" is beside upcards.
func (t *table) readCorner() (title string) {
	defer t.recount()
	byAction, byUpcard := t.count[actionValueRole] > 1, t.count[upcardValueRole] > 1
	switch first := t.columns[0]; {
	case t.count[outcomeRole] > 2 && t.count[upRole] == 0 && (first.role == unknownRole || first.role == handRole):
		first.role = upRole
	case t.count[handRole] > 0:
	case first.name == "" && (byAction || byUpcard):
		first.role = handRole
	case first.role == actionValueRole && byUpcard && !byAction, byAction && !byUpcard && namesUpcard(first.name):
		*first, title = column{role: handRole}, first.name
	}
	return title
}

// readLetters settles headings of one letter. They are no actions in a table of rounds,
// and "d" is the dealer if it comes before all values and nothing else gives the upcard.
func (t *table) readLetters(under section) {
	defer t.recount()
	first := t.columns[slices.IndexFunc(t.columns, (*column).holdsValues)]
	if strings.EqualFold(first.name, "d") && t.count[handRole] > 0 && t.count[upRole] == 0 && under.up == "" {
		*first = column{role: upRole, name: first.name}
	}
	for _, c := range t.columns {
		if c.role == actionValueRole && len(c.name) == 1 && t.isOfRounds() {
			c.role = unknownRole
		}
	}
}

func (t *table) isOfRounds() bool { return t.count[handRole]+t.count[upRole]+t.count[actionRole] == 0 }

// isHeader reports whether the columns are enough to read values by. What they
// leave out may come from a title.
func (t *table) isHeader() bool {
	count := &t.count
	ofRounds := count[evRole] + count[houseEdgeRole] + count[paybackRole]
	switch {
	case t.delimiter == textfile.Spaces && (count[unknownRole] > len(t.columns)/3 || count[upRole] > 1):
		return false // a sentence
	case count[handRole]+count[upRole] > 0:
		return count[actionValueRole]+ofRounds > 0 || count[upRole] > 0 && count[outcomeRole] > 0 || count[upRole] == 0 && count[upcardValueRole] > 1
	case count[actionRole] > 0 && count[upcardValueRole] > 1:
		return true
	}
	return ofRounds > 0 && count[unknownRole]+count[upcardValueRole] <= len(t.columns)*2/3 && count[outcomeRole] == 0
}

// noTable says what is missing from the line that comes nearest to a header.
func noTable(text string) error {
	const mostLines, examples = 50, "a heading such as hand,up,action,ev or hand,up,stand,hit"
	lack, mostKnown, seen := "the file has no rows", -1, 0
	for line := range textfile.Lines(text) {
		if seen++; seen > mostLines {
			break
		}
		if name, _ := line.Setting(); among("rules shoe play", name) {
			continue
		}
		line.Text = line.Text[:min(len(line.Text), longestHeader)]
		for _, delimiter := range textfile.Delimiters() {
			if what, known := newTable(uncommented(line), delimiter).lack(); known > mostKnown {
				lack, mostKnown = fmt.Sprintf("line %d %s", line.Number, what), known
			}
		}
	}
	return fmt.Errorf("%w: no table found: %s; it needs %s", ErrUnreadable, lack, examples)
}

// lack says why a line is no header, and how many of its fields are headings.
func (t *table) lack() (what string, known int) {
	var values, others, unknown []string
	for _, c := range t.columns {
		switch _, _, err := parseNumber(c.name, false); {
		case err == nil && strings.Contains(c.name, "."):
			return "holds values, with no heading above it", 1
		case c.role == unknownRole:
			unknown = append(unknown, c.name)
		case c.holdsValues():
			values = append(values, c.name)
		default:
			others = append(others, c.name)
		}
	}
	switch known = len(values) + len(others); {
	case known < 2 || t.delimiter == textfile.Spaces && len(unknown) > known:
		return "is not a heading", 0
	case len(values) == 0:
		what = "has no column of values"
	case t.count[handRole]+t.count[upRole] == 0:
		what = "has no column for the hand or the upcard"
	case t.count[handRole] == 0:
		what = "has no column for the hand"
	default:
		what = "has no column for the action"
	}
	if len(unknown) > 0 {
		what += fmt.Sprintf(" (not understood: %.20q)", unknown[:min(len(unknown), 5)])
	}
	return what, known
}
