package chartfile

import (
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/strategy"
)

// A scope is what the enclosing objects say about a JSON value.
type scope struct {
	section section
	label   *textfile.Field
	ups     []composition.Rank // the order of a row that is an array
	// upcardFirst is set once a part of the file is seen to be keyed by upcard, then hand.
	upcardFirst *bool
}

func (f *File) readJSON(text string) error {
	values, err := textfile.ParseJSON(text)
	for i := 0; err == nil && i < len(values); i++ {
		err = f.readValue(values[i], scope{upcardFirst: new(bool)})
	}
	return err
}

func (f *File) readValue(value textfile.Value, in scope) error {
	if value.IsObject() {
		return f.readObject(value, in)
	}
	if cells, ok := value.Scalars(); ok {
		return f.readArrayRow(cells, in)
	}
	var grid [][]textfile.Field
	for _, item := range value.Members() {
		if fields, ok := item.Scalars(); ok {
			grid = append(grid, fields)
		} else if err := f.readValue(item, in); err != nil {
			return err
		}
	}
	return f.readGrid(grid, in.section)
}

func (f *File) readArrayRow(cells []textfile.Field, in scope) error {
	if in.label == nil {
		return nil
	}
	ups := in.ups
	if ups == nil {
		order := strategy.Upcards()
		ups = order[:]
		const assumed = "took each row's cells to be against 2 to 10, then the ace; an \"upcards\" array gives another order"
		if !slices.Contains(f.notes, assumed) {
			f.notes = append(f.notes, assumed)
		}
	}
	if len(cells) != len(ups) {
		return in.label.Errorf("the row %.40q has %d cells for %d upcards", in.label.Text, len(cells), len(ups))
	}
	row := writtenRow{section: in.section, label: *in.label}
	for i, cell := range cells {
		row.cells = append(row.cells, writtenCell{ups[i], cell})
	}
	f.rows = append(f.rows, row)
	return nil
}

// readObject reads an object that is a row, a single cell, or a holder of either.
func (f *File) readObject(object textfile.Value, in scope) error {
	var cells []writtenCell
	var up, action *textfile.Field
	var chart *textfile.Value
	for key, value := range object.Members() {
		name, field := textfile.Key(key.Text), value.Field()
		switch rank, isUpcard := textfile.Upcard(key.Text); {
		case name == "chart" && !value.IsScalar():
			chart = &value
		case !value.IsScalar():
			in.noteOrder(name, value)
		case isUpcard:
			cells = append(cells, writtenCell{rank, field})
		case textfile.IsHandHeading(name) || name == "label":
			in.label = &field
		case textfile.IsUpcardHeading(name):
			up = &field
		case textfile.IsActionHeading(name) || name == "cell" || name == "play" && in.label != nil:
			action = &field
		case slices.Contains([]string{"type", "kind", "section"}, name) && sectionOf(field.Text) != noSection:
			in.section = sectionOf(field.Text)
		default:
			f.noteSetting(name, field.Text)
		}
	}
	if chart != nil {
		return f.readValue(*chart, in) // what stands beside it is commentary
	}
	if up != nil && action != nil {
		rank, ok := textfile.Upcard(up.Text)
		if !ok {
			return up.Errorf("%.40q is not an upcard", up.Text)
		}
		cells = append(cells, writtenCell{rank, *action})
	}
	if in.label != nil && len(cells) > 0 {
		f.rows = append(f.rows, writtenRow{in.section, *in.label, cells})
		return nil
	}
	return f.readMembers(object, in)
}

// noteOrder takes note of an array that lists the upcards.
func (s *scope) noteOrder(name string, value textfile.Value) {
	fields, _ := value.Scalars()
	if found, _ := findHeader(fields); found != nil && found.count == len(fields) && name != "" {
		s.ups = found.ups
	}
}

func (f *File) readMembers(object textfile.Value, in scope) error {
	*in.upcardFirst = *in.upcardFirst || keyedByUpcardFirst(object)
	for key, value := range object.Members() {
		inner := in
		up, isUpcard := textfile.Upcard(key.Text)
		switch named := sectionOf(key.Text); {
		case value.IsScalar():
			continue
		case named != noSection:
			inner.section = named
		case isUpcard && *in.upcardFirst:
			for label, cell := range value.Members() {
				f.rows = append(f.rows, writtenRow{in.section, label, []writtenCell{{up, cell.Field()}}})
			}
			continue
		case in.label == nil && (isLabel(key.Text, in.section) || f.looksLikeRow(value)):
			inner.label = &key
		}
		if err := f.readValue(value, inner); err != nil {
			return err
		}
	}
	return nil
}

// keyedByUpcardFirst reports whether an object's keys are all upcards, and the keys
// under them hands that cannot be upcards.
func keyedByUpcardFirst(object textfile.Value) bool {
	keys, hands := 0, 0
	for key, value := range object.Members() {
		if _, ok := textfile.Upcard(key.Text); !ok {
			return false
		}
		keys++
		for inner := range value.Members() {
			_, isUpcard := textfile.Upcard(inner.Text)
			if isLabel(inner.Text, noSection) && !isUpcard {
				hands++
			}
		}
	}
	return keys >= composition.NumRanks && hands > keys
}

// looksLikeRow reports whether a value holds a row's worth of cells, so that its key
// is meant as a label even if it cannot be read as one.
func (f *File) looksLikeRow(value textfile.Value) bool {
	cells := 0
	for key, member := range value.Members() {
		_, isUpcard := textfile.Upcard(key.Text)
		if said, ok := f.parseCell(member.Field().Text); member.IsScalar() && ok && said.answer != blank && (isUpcard || value.IsArray()) {
			cells++
		}
	}
	return cells >= composition.NumRanks
}
