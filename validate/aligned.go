package validate

import (
	"strings"
	"unicode/utf8"

	"github.com/upcard-go/upcard/internal/textfile"
)

// A span is where a field stands on its line, as a fixed-width font shows it.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// spans returns where each of a line's fields stands, or nil if one cannot be found.
func spans(line textfile.Line, fields []textfile.Field) []span {
	found, rest, at := make([]span, len(fields)), line.Text, 0
	for i, field := range fields {
		before, after, ok := strings.Cut(rest, field.Text)
		if !ok {
			return nil
		}
		start := advance(at, before)
		rest, at = after, start+utf8.RuneCountInString(field.Text)
		found[i] = span{start, at}
	}
	return found
}

// advance returns the position after some text.
func advance(at int, text string) int {
	const tabWidth = 8
	for _, char := range text {
		if at++; char == '\t' {
			at = (at + tabWidth - 1) / tabWidth * tabWidth
		}
	}
	return at
}

// byPosition returns a field for each column, blank where nothing stands under its
// heading. It reports false unless each field has one heading to itself.
func (t *table) byPosition(line textfile.Line, fields []textfile.Field) ([]textfile.Field, bool) {
	placed, at := make([]textfile.Field, len(t.columns)), spans(line, fields)
	next := 0
	for i, field := range at {
		for next < len(t.headings) && !t.headings[next].overlaps(field) {
			next++
		}
		if next == len(t.headings) || next > 0 && t.headings[next-1].overlaps(field) || next+1 < len(t.headings) && t.headings[next+1].overlaps(field) {
			return nil, false
		}
		placed[next] = fields[i]
		next++
	}
	return placed, at != nil
}
