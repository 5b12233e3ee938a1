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
		if c := r.jsonColumn(key.Text); c.role == handRole || c.role == shoeRole {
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
		switch role := r.jsonColumn(key.Text).role; {
		case member.IsScalar() || role == handRole || role == shoeRole || slices.Contains(commentary, key.Text):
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

// joined returns a scalar, or a list of them as one field.
func joined(value textfile.Value) textfile.Field {
	field := value.Field()
	if items, ok := value.Scalars(); ok {
		var texts []string
		for _, item := range items {
			texts = append(texts, item.Text)
		}
		field.Text = strings.Join(texts, " ")
	}
	return field
}
