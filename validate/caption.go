package validate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// A section is what titles such as "Stand" or "Dealer shows 6" say of the rows below.
type section struct {
	hand, up, action string
	hasRows          bool // since the last title
}

// startTable forgets titles that belong to the table before.
func (s *section) startTable() {
	if s.hasRows {
		*s = section{}
	}
}

// sectionCells appends a cell for each title that stands in for one of a table's columns.
func (r *reader) sectionCells(cells []cell, t *table) []cell {
	r.section.hasRows = true
	if t.isOfRounds() {
		return cells
	}
	for _, title := range [...]struct{ heading, text string }{{"hand", r.section.hand}, {"up", r.section.up}, {"action", r.section.action}} {
		if title.text != "" && t.count[r.column(title.heading).role] == 0 {
			cells = append(cells, cell{r.column(title.heading), textfile.Field{Text: title.text}})
		}
	}
	return cells
}

// readCaption reads a line that is outside any table's rows, and reports whether it is one.
func (r *reader) readCaption(line textfile.Line) bool {
	line.Text = strings.Trim(line.Text, " \t,;|\"")
	return r.readStatement(line) || len(line.Text) <= longestTitle && (r.readLabelledValues(line) || r.readTitle(line.Text))
}

const longestTitle = 100

func (r *reader) readTitle(text string) bool {
	name, value := textfile.Line{Text: text}.Setting()
	hand, _ := composition.ParseHand(value) // empty if it is no hand
	switch named := newColumn(text); {
	case textfile.IsHandHeading(name) && hand.Len() > 1:
		r.section.hand = value
	case named.role == actionValueRole && len(text) > 1:
		r.section.action = named.action.String()
	case named.ofBestPlay || isBestPlay(textfile.Key(text)):
		r.section.action = "best"
	case namesUpcard(text):
		r.section.up = text
	default:
		return false
	}
	r.section.hasRows = false
	return true
}

// namesUpcard reports whether text is such as "Dealer 6", and not merely cards.
func namesUpcard(text string) bool {
	_, isUpcard := textfile.Upcard(text)
	_, err := composition.ParseCards(text)
	return isUpcard && err != nil
}

// isUnknownTitle reports whether a line that is no caption is words alone. The rows
// under it are not those of the title before.
func isUnknownTitle(line textfile.Line) bool {
	text := strings.Trim(line.Text, " \t,;|\"")
	_, err := composition.ParseCards(text)
	return err != nil && !strings.ContainsAny(text, "0123456789,;|\t")
}

// readStatement reads a line such as "rules: 6D" or "Decks: 8", which holds for the rows below.
func (r *reader) readStatement(line textfile.Line) bool {
	name, value := line.Setting()
	if value == "" {
		return false
	}
	switch named := newColumn(name); {
	case name == "rules":
		r.addLabelledValues()
		r.state("shoe", "")
		r.state(name, value)
	case name == "shoe":
		r.addLabelledValues()
		r.state(name, value)
	case name == "play":
		return r.readPlay(strings.ToLower(value))
	case named.role == roundsRole || name == "hands":
		return r.readRounds(value)
	case named.rule != nil:
		if _, err := named.rule.read(value); err != nil {
			return false
		}
		r.addLabelledValues()
		r.restate(cell{named.asRule(), textfile.Field{Text: value}})
	default:
		return false
	}
	return true
}

// readRounds reads a count of rounds. The first one shows whether counts follow the
// labelled values that they are of, or precede them.
func (r *reader) readRounds(text string) bool {
	if _, err := parseRounds(text); err != nil {
		return false
	}
	if !slices.ContainsFunc(r.stated, func(c cell) bool { return c.role == roundsRole }) {
		r.roundsFollow = len(r.labelled) > 0
	}
	if r.roundsFollow {
		r.state("rounds", text)
	}
	r.addLabelledValues()
	r.state("rounds", text)
	return true
}

var playName = regexp.MustCompile(`cdz-?|cdp1?|chart`)

// readPlay reads the "Play:" line of upcard's own text.
func (r *reader) readPlay(text string) bool {
	play := playName.FindString(text)
	if r.state("play", play); strings.Contains(text, "best number of hands") {
		r.state("resplit", "best")
	} else {
		r.state("resplit", "")
	}
	return play != ""
}

func (r *reader) state(heading, text string) {
	r.restate(cell{r.column(heading), textfile.Field{Text: text}})
}

func (r *reader) restate(said cell) {
	r.stated = slices.DeleteFunc(r.stated, func(c cell) bool { return c.role == said.role && c.rule == said.rule })
	if said.Text != "" {
		r.stated = append(r.stated, said)
	}
}

var labelledValue = regexp.MustCompile(`^\s*([A-Za-z][A-Za-z ()%_']*?)[\s:=,|]+([-+]?[0-9.][-+0-9.,eE]* ?%?|NaN|nan)\s*$`)

// readLabelledValues reads a line such as "House edge: 0.33%".
func (r *reader) readLabelledValues(line textfile.Line) bool {
	var cells []cell
	for part := range strings.SplitSeq(line.Text, ";") {
		match := labelledValue.FindStringSubmatch(part)
		if match == nil || !newColumn(match[1]).mayBeOfRound() {
			return false
		}
		cells = append(cells, cell{r.column(match[1]), textfile.Field{Text: match[2], Place: textfile.Place{Line: line.Number}}})
	}
	r.labelled = append(r.labelled, cells...)
	return true
}

// addLabelledValues claims the labelled values read so far. They wait for the
// next game or the end, because a count of rounds may follow them.
func (r *reader) addLabelledValues() {
	for _, c := range r.labelled {
		r.addRow(c.Line, append(slices.Clip(r.stated), c))
	}
	r.labelled = nil
}

// noteRulesInTitle points out a title such as "8 decks, H17". It is not obeyed, since
// a title seldom gives all the rules, and would override those that the user gave.
func (r *reader) noteRulesInTitle(line textfile.Line) {
	text := strings.Trim(line.Text, "# \t,;|\"")
	if game, err := rules.Parse(text); err == nil && text != "" && game != r.config.Rules.Canonical() {
		r.note("took line %d for a title; if it gives the game, start it with \"rules:\"", line.Number)
	}
}
