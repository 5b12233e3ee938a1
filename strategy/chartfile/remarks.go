package chartfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/upcard-go/upcard/internal/textfile"
)

// readRemark reads a line that is no part of a table. One that seems to give a play,
// and cannot be followed, is kept to be reported.
func (f *File) readRemark(line textfile.Line) {
	f.legend.add(listedDefinitions(line)...)
	f.readFootnote(line)
	text := tidy(line)
	if opening := remarkPatterns().surrender.FindString(text); opening != "" && f.readSurrenders(line, text[len(opening):]) {
		return
	}
	if len(clausesOfPlay(text)) > 0 {
		f.unread = append(f.unread, line)
	}
}

// readMarginNote reads what stands beside a row, whose hand it need not name.
func (f *File) readMarginNote(line textfile.Line) {
	if line.Text == "" {
		return
	}
	if len(listedDefinitions(line)) == 0 && !strings.Contains(line.Text, "=") && slices.ContainsFunc(textfile.Words(line.Text), isActionName) {
		f.unread = append(f.unread, line)
		return
	}
	f.readRemark(line)
}

func tidy(line textfile.Line) string { return strings.Trim(line.Text, " \t,;|\"#") }

var remarkPatterns = sync.OnceValue(func() (p struct{ play, surrender, article, clause *regexp.Regexp }) {
	const (
		action = `(?:hit|stand|stay|double|split|surrender)`
		named  = `(?:\d\d|[a\d] [a\d]|aa|tt|aces|eights|tens|fives|nines|pairs?)` // too long for a legend's code
		hand   = `(?:` + named + `|[at\d])`
		versus = `(?:vs?|versus|against)`
		card   = `(?:10|11|[2-9tjqka]|ace|ten|nine|eight)\b`
	)
	p.play = regexp.MustCompile(strings.Join([]string{
		`\b(?:always|never|don t|do not) ` + action + `\b`,
		`\b` + action + `\b.*\b` + versus + `\b`,
		`\b` + versus + `\b.*\b` + action + `\b`,
		`\b` + hand + ` ` + versus + ` ` + card,
		`^` + action + `(?: down| on| with| all| hard| soft| h| s)* ` + hand + `\b`,
		`^(?:hard |soft |[hs] )?` + named + `(?: ` + hand + `| s| or \w+)* ` + action + `\b`,
	}, "|"))
	p.surrender = regexp.MustCompile(`(?i)^(?:late |always )?surrender\b[ :]*`)
	p.article = regexp.MustCompile(`\ban? (\d|A|[Aa]ce|[Tt]en|[Nn]ine|[Ee]ight)`) // a capital A is an ace
	p.clause = regexp.MustCompile(`^(?:surrender |on |with )*(?:hard )?(1[2-7]) ` + versus + `\.? (?:dealer )?(` + card + `(?:(?:[ ,/-]|or |and |to )+` + card + `)*)(?:[ ,;.]|and )*`)
	return p
})

// clausesOfPlay returns the parts of text that read like "always split aces" or "16 vs 10: stand".
func clausesOfPlay(text string) []string {
	return slices.DeleteFunc(strings.Split(text, ";"), func(clause string) bool {
		return !remarkPatterns().play.MatchString(strings.Join(textfile.Words(clause), " "))
	})
}

// readSurrenders reads a list such as "16 vs 9, 10, A and 15 vs 10", if it says nothing else.
func (f *File) readSurrenders(line textfile.Line, list string) bool {
	var rows []writtenRow
	list = strings.ToLower(remarkPatterns().article.ReplaceAllString(list, "$1"))
	for list != "" || rows == nil {
		clause := remarkPatterns().clause.FindStringSubmatch(list)
		if clause == nil {
			return false
		}
		ups := upcardList(clause[2])
		if ups == nil {
			return false
		}
		rows = append(rows, writtenRow{section: surrenderSection, label: fieldOn(line, clause[1]), cells: against(ups, fieldOn(line, "yes"))})
		list = list[len(clause[0]):]
	}
	f.rows = append(f.rows, rows...)
	f.notes = append(f.notes, fmt.Sprintf("added the surrenders of line %d: %.80q", line.Number, tidy(line)))
	return true
}

// reportUnread notes the first few remarks that were not followed. Those that only
// put the file's rules in words are no loss.
func (f *File) reportUnread() {
	const mostReported = 3
	described := ""
	if game, _, named := f.Game(); named {
		described = textfile.Key(strings.Join(game.Describe(), " "))
	}
	isNews := func(clause string) bool { return !strings.Contains(described, textfile.Key(clause)) }
	unread := slices.DeleteFunc(f.unread, func(line textfile.Line) bool {
		clauses := clausesOfPlay(line.Text)
		return len(clauses) > 0 && !slices.ContainsFunc(clauses, isNews)
	})
	for _, line := range unread[:min(len(unread), mostReported)] {
		f.notes = append(f.notes, fmt.Sprintf("did not follow %.80q on line %d; only the table's cells count", tidy(line), line.Number))
	}
	if more := len(unread) - mostReported; more > 0 {
		f.notes = append(f.notes, fmt.Sprintf("did not follow %d more such remarks, from line %d on", more, unread[mostReported].Number))
	}
	f.unread = nil
}
