package chartfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/strategy"
)

// A section is a part of a chart under a title of its own.
type section uint8

const (
	noSection section = iota
	hardSection
	softSection
	pairSection
	surrenderSection // says only where to surrender; the other sections give the rest
)

var sectionWords = map[string]section{
	"hard": hardSection, "hards": hardSection, "soft": softSection, "softs": softSection, "pair": pairSection, "pairs": pairSection,
	"split": pairSection, "splits": pairSection, "splitting": pairSection, "surrender": surrenderSection, "surrenders": surrenderSection,
}

// sectionOf returns the section that a title opens, if any.
func sectionOf(title string) section {
	filler := []string{"total", "totals", "hand", "hands", "player", "s", "your", "table", "strategy", "chart", "late", "early", "dealer", "vs", "upcard"}
	words, found := textfile.Words(title), noSection
	if len(words) > 0 && (words[0] == "hard" || words[0] == "soft" || words[0] == "pairs") {
		title, _, _ = strings.Cut(title, "(") // as in "Soft totals (ace as 11)"
		words = textfile.Words(title)
	}
	for _, word := range words {
		named := sectionWords[word]
		if named == noSection && !slices.Contains(filler, word) || named != noSection && found != noSection && named != found {
			return noSection
		}
		found = max(found, named)
	}
	return found
}

// handFlags are a row's true-or-false columns, such as "is_soft" and "pair".
type handFlags struct{ given, soft, pair bool }

// read takes a value under a heading, and reports whether it is a flag.
func (h *handFlags) read(heading, value string) bool {
	name, value := strings.TrimPrefix(textfile.Key(heading), "is"), strings.ToLower(strings.TrimSuffix(value, ".0"))
	set := slices.Contains([]string{"true", "t", "yes", "y", "1"}, value)
	switch {
	case !set && !slices.Contains([]string{"false", "f", "no", "n", "0", ""}, value):
		return false
	case slices.Contains([]string{"soft", "softhand", "usableace"}, name):
		h.soft = set
	case slices.Contains([]string{"pair", "cansplit", "splittable"}, name):
		h.pair = set
	default:
		return false
	}
	h.given = true
	return true
}

// apply puts a row in the section that its flags name.
func (h *handFlags) apply(row *writtenRow) {
	switch {
	case h.soft && h.pair:
		row.section, row.label.Text = pairSection, "A,A"
	case h.pair:
		row.section = pairSection
	case h.soft:
		row.section = softSection
	case h.given:
		row.section = noSection
	}
}

// pairsByTotal reports whether a chart labels its pairs 4, 6, 8 and so on to 20.
func pairsByTotal(rows []writtenRow) bool {
	totals := map[int]bool{}
	for _, row := range rows {
		if total, err := wholeNumber(row.label.Text); err == nil && row.section == pairSection {
			if total%2 == 1 {
				return false
			}
			totals[total] = true
		}
	}
	return totals[4] && totals[14] && totals[16] && totals[18]
}

// wholeNumber reads "16", or "16.0" as a data frame writes it.
func wholeNumber(text string) (int, error) { return strconv.Atoi(strings.TrimSuffix(text, ".0")) }

// pairOfTotal reads such a label. Aces make 2 or 22.
func pairOfTotal(label string) (strategy.Row, bool) {
	total, err := wholeNumber(label)
	if err != nil || total < 2 || total > 22 {
		return strategy.Row{}, false
	}
	return strategy.Pair(composition.Rank((total/2-1)%10 + 1)), true
}
