package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/internal/textfile"
)

// define returns the definition that words give to a code, if they give one.
func define(code textfile.Field, words []string) []definition {
	// These make a condition, which only the usual codes cover.
	conditional := containsAny(words, "after", "das", "don", "never", "no")
	actions := namedActions(words)
	if !isCode(code.Text) || conditional || !sensible(actions) || !isActionName(words[0]) {
		return nil
	}
	return []definition{{code, playing(actions...)}}
}

func isCode(text string) bool {
	const longest = 3
	key := cellKey(text)
	return key != "" && len([]rune(key)) <= longest && !isActionName(key)
}

// signedDefinitions finds definitions anywhere in a line, as in "X = surrender, S: split".
func signedDefinitions(line textfile.Line) (found []definition) {
	parts := strings.Split(strings.ReplaceAll(line.Text, ":", "="), "=")
	for i, meaning := range parts[1:] {
		before, after := legendTokens(parts[i]), legendTokens(meaning)
		if i+2 < len(parts) && len(after) > 0 {
			after = after[:len(after)-1] // the next code
		}
		if len(before) > 0 {
			found = append(found, define(fieldOn(line, before[len(before)-1]), textfile.Words(strings.Join(after, " ")))...)
		}
	}
	return found
}

// listedDefinitions reads a line that is nothing but a legend, with or without signs:
// "P,Stand", "S Stand  H Hit" or "Stand (S), Hit (H)".
func listedDefinitions(line textfile.Line) (found []definition) {
	tokens := legendTokens(line.Text)
	for len(tokens) > 1 && (slices.Contains([]string{"#", "legend", "key"}, strings.ToLower(tokens[0])) || isBullet(tokens)) {
		tokens = tokens[1:]
	}
	cut := cutCodeFirst
	if len(tokens) > 0 && startsWithAction(tokens[0]) {
		cut = cutCodeLast
	}
	for len(tokens) > 0 {
		code, meaning, rest := cut(tokens)
		words := textfile.Words(strings.Join(meaning, " "))
		if !standsAsCode(code) || len(words) == 0 || !isActionName(words[0]) {
			return nil
		}
		found, tokens = append(found, define(fieldOn(line, code), words)...), rest
	}
	return found
}

func cutCodeFirst(tokens []string) (code string, meaning, rest []string) {
	// A dash may join a code to its meaning, or be a code.
	startsEntry := func(at int) bool {
		next := tokens[at+1:]
		if len(next) > 0 && next[0] == "-" {
			next = next[1:]
		}
		return standsAsCode(tokens[at]) && len(next) > 0 && startsWithAction(next[0])
	}
	end := min(2, len(tokens))
	for end < len(tokens) && !startsEntry(end) {
		end++
	}
	return tokens[0], tokens[1:end], tokens[end:]
}

func cutCodeLast(tokens []string) (code string, meaning, rest []string) {
	for at, token := range tokens {
		joins := token == "-" && at+1 < len(tokens) && standsAsCode(tokens[at+1])
		if standsAsCode(token) && !joins {
			return token, tokens[:at], tokens[at+1:]
		}
	}
	return "", tokens, nil
}

func legendTokens(text string) []string {
	var tokens []string
	for token := range strings.FieldsFuncSeq(text, func(char rune) bool { return strings.ContainsRune(" \t,;|\"`()=:", char) }) {
		if token = strings.TrimPrefix(unemphasise(token), "**"); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func isBullet(tokens []string) bool {
	return slices.Contains([]string{"-", "*", "•"}, tokens[0]) && !startsWithAction(tokens[1])
}

// standsAsCode tells a code from a short word of a meaning, where no sign does.
func standsAsCode(token string) bool {
	return isCode(token) && !slices.Contains([]string{"or", "if", "not", "no", "to", "and", "but", "the", "you", "can", "is", "it", "das", "/"}, strings.ToLower(token))
}

func startsWithAction(text string) bool {
	words := textfile.Words(text)
	return len(words) > 0 && isActionName(words[0])
}

func containsAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// isLegendObject tells a legend from a row or a chart that is under "actions".
func isLegendObject(key textfile.Field, value textfile.Value) bool {
	name := textfile.Key(key.Text)
	if name != "actions" {
		return value.IsObject() && slices.Contains([]string{"legend", "key", "codes", "abbreviations"}, name)
	}
	for code, meaning := range value.Members() {
		if !meaning.IsScalar() || namesRows(code.Text) {
			return false
		}
	}
	return value.IsObject()
}

// readLegendObject reads codes keyed by their meanings, or meanings by their codes.
func (f *File) readLegendObject(object textfile.Value) {
	for key, value := range object.Members() {
		if field := value.Field(); value.IsScalar() {
			f.legend.add(define(key, textfile.Words(field.Text))...)
			f.legend.add(define(field, textfile.Words(key.Text))...)
		}
	}
}
