package textfile

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
)

// maxDepth bounds nesting, since each level is scanned once for each above it.
const maxDepth = 32

// IsJSON reports whether text starts as a JSON object or array does, and not as a
// title in brackets.
func IsJSON(text string) bool {
	text = text[(&document{text: text}).skipSpace(0):]
	if inner, ok := strings.CutPrefix(text, "["); ok {
		inner = strings.TrimSpace(inner)
		return inner == "" || strings.ContainsRune(`{["]`, rune(inner[0]))
	}
	return strings.HasPrefix(text, "{")
}

// A Value is a piece of valid JSON, read only as far as it is asked. Unlike a
// decoded map, it keeps the order of keys, repeated keys, and the digits of numbers.
type Value struct {
	document   *document
	start, end int
}

type document struct {
	text       string
	lineStarts []int
}

func (d *document) place(offset int) Place {
	line, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return Place{line, offset - d.lineStarts[line-1] + 1}
}

// ParseJSON returns text's values: one for a JSON file, and one a line for JSON Lines.
func ParseJSON(text string) ([]Value, error) {
	d := &document{text: text, lineStarts: []int{0}}
	for offset := range len(text) {
		if text[offset] == '\n' {
			d.lineStarts = append(d.lineStarts, offset+1)
		}
	}
	var values []Value
	for start := d.skipSpace(0); start < len(text); {
		end, depth := d.skipValue(start)
		if depth > maxDepth {
			return nil, d.place(start).Errorf("JSON nested more than %d deep", maxDepth)
		}
		if piece := []byte(text[start:end]); !json.Valid(piece) {
			err := json.Unmarshal(piece, new(json.RawMessage))
			if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
				start += max(int(syntax.Offset)-1, 0)
			}
			return nil, d.place(start).Errorf("invalid JSON: %v", err)
		}
		values = append(values, Value{d, start, end})
		start = d.skipSpace(end)
	}
	return values, nil
}

// skipSpace also skips the punctuation between values, and // comments outside them.
func (d *document) skipSpace(at int) int {
	for at < len(d.text) {
		switch {
		case strings.IndexByte(" \t\n,:", d.text[at]) >= 0:
			at++
		case strings.HasPrefix(d.text[at:], "//"):
			comment, _, _ := strings.Cut(d.text[at:], "\n")
			at += len(comment)
		default:
			return at
		}
	}
	return at
}

// skipValue returns where the value that starts here ends, and how deep it goes.
func (d *document) skipValue(at int) (end, deepest int) {
	text := d.text
	if strings.IndexByte(`{["`, text[at]) < 0 {
		if length := strings.IndexAny(text[at+1:], " \t\n,]}"); length >= 0 {
			return at + 1 + length, 0
		}
		return len(text), 0
	}
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return min(at+1, len(text)), deepest
}

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.document.text[v.start] == '{' }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.document.text[v.start] == '[' }

// IsScalar reports whether the value is neither an object nor an array.
func (v Value) IsScalar() bool { return !v.IsObject() && !v.IsArray() }

// Field returns a string's text, nothing for null, and any other value as it is written.
func (v Value) Field() Field {
	text := v.document.text[v.start:v.end]
	switch {
	case text == "null":
		text = ""
	case text[0] == '"' && strings.Contains(text, `\`):
		_ = json.Unmarshal([]byte(text), &text) // it has been validated
		text = strings.Map(plainRune, text)
	case text[0] == '"':
		text = text[1 : len(text)-1]
	}
	return Field{strings.TrimSpace(text), v.document.place(v.start)}
}

// Members yields an object's keys and values, or an array's values with empty keys.
func (v Value) Members() iter.Seq2[Field, Value] {
	return func(yield func(Field, Value) bool) {
		d := v.document
		next := func(at int) Value {
			start := d.skipSpace(at)
			end, _ := d.skipValue(start)
			return Value{d, start, end}
		}
		for at := v.start + 1; !v.IsScalar() && d.skipSpace(at) < v.end-1; {
			var key Field
			member := next(at)
			if v.IsObject() {
				key, member = member.Field(), next(member.end)
			}
			if at = member.end; !yield(key, member) {
				return
			}
		}
	}
}

// Scalars returns the items of an array that holds nothing but scalars.
func (v Value) Scalars() (fields []Field, ok bool) {
	if !v.IsArray() {
		return nil, false
	}
	for _, item := range v.Members() {
		if !item.IsScalar() {
			return nil, false
		}
		fields = append(fields, item.Field())
	}
	return fields, true
}
