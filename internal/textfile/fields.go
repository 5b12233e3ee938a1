package textfile

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
)

// A Place is a line, and a column on it, both from 1. In a table the column counts
// fields; in JSON it counts characters.
type Place struct{ Line, Column int }

// String returns "line 3, column 5".
func (p Place) String() string { return fmt.Sprintf("line %d, column %d", p.Line, p.Column) }

// Errorf returns an ErrUnreadable that names the place.
func (p Place) Errorf(format string, arguments ...any) error {
	return fmt.Errorf("%w: %v: %s", ErrUnreadable, p, fmt.Sprintf(format, arguments...))
}

// A Field is a piece of text, trimmed and unquoted.
type Field struct {
	Text string
	Place
}

// A Line is a line of a file.
type Line struct {
	Text   string
	Number int
}

// Lines yields the lines that are not blank, nor only a table's ruling. A quoted
// field that runs over a few lines stays on one.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for number := 1; text != ""; {
			line := text[:lineEnd(text)]
			if strings.Trim(line, " \t,;|\"-=+:_─━═┼┬┴├┤┌┐└┘`") != "" && !yield(Line{strings.ReplaceAll(line, "\n", " "), number}) {
				return
			}
			number += 1 + strings.Count(line, "\n")
			text = text[min(len(line)+1, len(text)):]
		}
	}
}

func lineEnd(text string) int {
	const mostLines = 4
	first, _, _ := strings.Cut(text, "\n")
	opening := strings.LastIndexByte(first, '"')
	if strings.Count(first, `"`)%2 == 0 || opening > 0 && !strings.ContainsRune(",;\t", rune(first[opening-1])) {
		return len(first)
	}
	end := len(first)
	for range mostLines {
		line, _, _ := strings.Cut(text[min(end+1, len(text)):], "\n")
		if end = min(end+1+len(line), len(text)); strings.Count(line, `"`)%2 == 1 {
			return end
		}
	}
	return len(first)
}

// A Delimiter is what separates fields.
type Delimiter string

// The delimiters that people use.
const (
	Tab       Delimiter = "\t"
	Bar       Delimiter = "|"
	Semicolon Delimiter = ";"
	Comma     Delimiter = ","
	Gaps      Delimiter = "  " // two or more spaces
	Spaces    Delimiter = " "  // any run of white space
)

// Delimiters returns them all, in the order to try them.
func Delimiters() []Delimiter { return []Delimiter{Tab, Bar, Semicolon, Comma, Gaps, Spaces} }

// Aligned reports whether fields are set apart by white space, so that none can be empty.
func (d Delimiter) Aligned() bool { return d == Gaps || d == Spaces }

// Split cuts a line into fields. Double quotes protect a delimiter, as in CSV.
func (l Line) Split(delimiter Delimiter) []Field { return l.split(delimiter, "*"+decoration) }

// SplitKeepingStars is like [Line.Split], where a star may point to a footnote.
func (l Line) SplitKeepingStars(delimiter Delimiter) []Field { return l.split(delimiter, decoration) }

// decoration is what may stand around a field, stars apart.
const decoration = "_`' "

func (l Line) split(delimiter Delimiter, around string) []Field {
	rest := l.Text
	switch {
	case delimiter.Aligned():
		rest = strings.TrimSpace(strings.ReplaceAll(rest, "\t", "  "))
	case delimiter == Bar:
		rest = strings.TrimPrefix(strings.TrimSpace(rest), "|")
	}
	fields := make([]Field, 0, 12)
	for more := true; more; {
		var text string
		text, rest, more = cutField(rest, delimiter)
		fields = append(fields, Field{undecorate(text, around), Place{l.Number, len(fields) + 1}})
		if delimiter.Aligned() {
			rest = strings.TrimLeft(rest, " ")
		}
	}
	return fields
}

func cutField(text string, delimiter Delimiter) (field, rest string, more bool) {
	quoted, isQuoted := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	for at := 0; isQuoted && at < len(quoted); at++ {
		if strings.HasPrefix(quoted[at:], `""`) {
			at++
		} else if quoted[at] == '"' {
			after, rest, more := strings.Cut(quoted[at+1:], string(delimiter))
			return strings.ReplaceAll(quoted[:at], `""`, `"`) + after, rest, more
		}
	}
	return strings.Cut(text, string(delimiter))
}

// undecorate removes Markdown's emphasis, and what spreadsheets add to keep text as text.
func undecorate(text, around string) string {
	text = strings.TrimSpace(text)
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		text = strings.TrimSuffix(inner, `"`)
	}
	return strings.Trim(text, around)
}

// Words returns the runs of letters and the runs of digits in text, in lower case.
// A capital after a small letter starts a word, as in "DoubleOrHit".
func Words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, char := range text {
		if unicode.IsUpper(char) && unicode.IsLower(previous) || unicode.IsDigit(char) != unicode.IsDigit(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(char))
		previous = char
	}
	return strings.FieldsFunc(spaced.String(), func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) })
}

// Key returns text's words run together, so that spellings of a name compare equal.
func Key(text string) string { return strings.Join(Words(text), "") }

// Setting reads a line such as "# rules: 6D H17", and returns the name's Key and the value.
func (l Line) Setting() (name, value string) {
	name, value, _ = strings.Cut(l.Text, ":")
	if len(name) > 20 {
		return "", ""
	}
	return Key(name), strings.Trim(value, " \t,;|\"`*")
}
