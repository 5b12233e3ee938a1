package validate

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
)

// readJSON reads rows from any nesting. An object's scalars apply to all inside it,
// and a key may be a hand or an upcard.
func (r *reader) readJSON(value textfile.Value, outer []cell) error {
	cells, hasValues, hasRows := slices.Clip(outer), false, false
	for key, member := range value.Members() {
		if c := r.jsonColumn(key.Text); c.listsCards(member) {
			cells = append(cells, cell{c, joined(member)})
		} else if !member.IsScalar() {
			hasRows = true
		} else if c.role != unknownRole {
			cells, hasValues = append(cells, cell{c, member.Field()}), hasValues || c.holdsValues()
		}
	}
	if hasValues {
		if err := r.addRow(value.Field().Line, cells); err != nil {
			return err
		}
	}
	if hasRows {
		return r.readJSONRows(value, slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.holdsValues() }))
	}
	return nil
}

func (r *reader) readJSONRows(value textfile.Value, outer []cell) error {
	has := func(wanted role) bool {
		return slices.ContainsFunc(outer, func(c cell) bool { return c.role == wanted })
	}
	for key, member := range value.Members() {
		inner := slices.Clip(outer)
		hand, err := composition.ParseHand(key.Text)
		_, isUpcard := textfile.Upcard(key.Text)
		switch {
		case member.IsScalar() || r.jsonColumn(key.Text).listsCards(member) || slices.Contains(commentary, key.Text):
			continue
		case err == nil && hand.Len() > 1 && !has(handRole):
			inner = append(inner, cell{r.column("hand"), key})
		case isUpcard && !has(upRole):
			inner = append(inner, cell{r.column("up"), key})
		}
		if err := r.readJSON(member, inner); err != nil {
			return err
		}
	}
	return nil
}

// commentary holds the keys under which upcard's own JSON keeps other things than values.
var commentary = []string{"conventions", "insurance", "exact", "refused", "legend", "chart", "outcomes", "mistakes", "forecast"}

func (r *reader) jsonColumn(key string) *column {
	const mostHeadings = 10_000
	if known := r.columns[key]; known != nil || len(r.columns) < mostHeadings {
		return r.column(key)
	}
	return newColumn(key)
}

// listsCards reports whether a value is a hand or a shoe, given as an array.
func (c *column) listsCards(value textfile.Value) bool {
	if c.role != handRole && c.role != shoeRole {
		return false
	}
	_, isList := value.Scalars()
	return isList
}

// joined returns an array of scalars as one field.
func joined(list textfile.Value) textfile.Field {
	var texts []string
	for _, item := range list.Members() {
		texts = append(texts, item.Field().Text)
	}
	return textfile.Field{Text: strings.Join(texts, " "), Place: list.Field().Place}
}
