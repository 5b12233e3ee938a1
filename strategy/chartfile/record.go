package chartfile

import (
	"slices"

	"github.com/upcard-go/upcard/internal/textfile"
)

// A record is what a JSON object's scalars say of one row, or of one cell.
type record struct {
	cells      []writtenCell
	up, action *textfile.Field
	flags      handFlags
}

// take reports whether a member belongs to the record, or to its scope.
func (r *record) take(key, value textfile.Field, in *scope) bool {
	name := textfile.Key(key.Text)
	switch up, isUpcard := upcard(key.Text); {
	case isUpcard:
		r.cells = append(r.cells, writtenCell{up, value})
	case textfile.IsHandHeading(name) || name == "label":
		in.label = &value
	case textfile.IsUpcardHeading(name):
		r.up = &value
	case textfile.IsActionHeading(name) || name == "cell" || name == "play" && in.label != nil:
		r.action = &value
	case slices.Contains([]string{"type", "handtype", "kind", "section"}, name) && sectionOf(value.Text) != noSection:
		in.section = sectionOf(value.Text)
	default:
		return r.flags.read(key.Text, value.Text)
	}
	return true
}
