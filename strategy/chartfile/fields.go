package chartfile

import (
	"iter"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
)

// split cuts a line into fields as [textfile.Line.Split] does, but keeps a star that
// points to a footnote, and takes a bar among spaces for ruling.
func split(line textfile.Line, delimiter textfile.Delimiter) []textfile.Field {
	line.Text = strings.ReplaceAll(line.Text, `\*`, "*")
	if delimiter.Aligned() {
		line.Text = strings.ReplaceAll(line.Text, "|", "  ")
	}
	fields := line.SplitKeepingStars(delimiter)
	for i, field := range fields {
		fields[i].Text = unemphasise(field.Text)
	}
	return fields
}

// splits yields a line's fields by each delimiter that cuts it.
func splits(line textfile.Line) iter.Seq2[textfile.Delimiter, []textfile.Field] {
	return func(yield func(textfile.Delimiter, []textfile.Field) bool) {
		for _, delimiter := range textfile.Delimiters() {
			cuts := strings.Contains(line.Text, string(delimiter)) || delimiter.Aligned() && strings.ContainsAny(line.Text, "\t|")
			if cuts && !yield(delimiter, split(line, delimiter)) {
				return
			}
		}
	}
}

// unemphasise removes Markdown's emphasis, whose stars come in pairs.
func unemphasise(text string) string {
	if strings.Trim(text, "*") == "" {
		return text
	}
	for strings.HasPrefix(text, "*") && strings.HasSuffix(text, "*") {
		text = text[1 : len(text)-1]
	}
	return strings.Trim(text, "_`' ")
}

// join returns the line that some fields make.
func join(fields []textfile.Field) textfile.Line {
	var line textfile.Line
	var texts []string
	for _, field := range fields {
		if field.Text != "" {
			line.Number, texts = field.Line, append(texts, field.Text)
		}
	}
	line.Text = strings.Join(texts, ", ")
	return line
}

// fieldOn places a piece of a line that is not in a table.
func fieldOn(line textfile.Line, text string) textfile.Field {
	return textfile.Field{Text: text, Place: textfile.Place{Line: line.Number, Column: 1}}
}
