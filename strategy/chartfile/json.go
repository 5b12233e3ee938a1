package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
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
	reader := tableReader{File: f, section: in.section}
	return reader.readGrid(grid)
}

func (f *File) readArrayRow(cells []textfile.Field, in scope) error {
	if in.label == nil {
		for _, cell := range cells {
			f.readStringRemark(cell)
		}
		return nil
	}
	row := writtenRow{section: in.section, label: *in.label}
	ups := in.ups
	switch {
	case in.section == surrenderSection && !slices.ContainsFunc(cells, func(cell textfile.Field) bool { return !isUpcard(cell.Text) }):
		for _, cell := range cells { // the upcards to surrender against
			up, _ := upcard(cell.Text)
			row.cells = append(row.cells, writtenCell{up, textfile.Field{Text: "yes", Place: cell.Place}})
		}
		f.rows = append(f.rows, row)
		return nil
	case ups == nil:
		ups, row.unordered = usualOrder(), true
	}
	if len(cells) != len(ups) {
		return in.label.Errorf("the row %.40q has %d cells for %d upcards", in.label.Text, len(cells), len(ups))
	}
	for i, cell := range cells {
		row.cells = append(row.cells, writtenCell{ups[i], cell})
	}
	f.rows = append(f.rows, row)
	return nil
}

func (f *File) readStringRemark(text textfile.Field) {
	line := textfile.Line{Text: text.Text, Number: text.Line}
	f.legend.add(signedDefinitions(line)...)
	f.readRemark(line)
}

// readObject reads an object that is a row, a single cell, or a holder of either.
func (f *File) readObject(object textfile.Value, in scope) error {
	var found record
	for key, value := range object.Members() {
		switch name := textfile.Key(key.Text); {
		case name == "rules" || name == "shoe":
			f.noteSetting(name, value.Field())
		case isLegendObject(key, value):
			f.readLegendObject(value)
		case !value.IsScalar():
			in.noteOrder(name, value)
		case !found.take(key, value.Field(), &in):
			f.readStringRemark(value.Field())
		}
	}
	if found.up != nil && found.action != nil {
		up, ok := upcard(found.up.Text)
		if !ok {
			return found.up.Errorf("%.40q is not an upcard", found.up.Text)
		}
		found.cells = append(found.cells, writtenCell{up, *found.action})
	}
	if in.label == nil || len(found.cells) == 0 {
		return f.readMembers(object, in)
	}
	row := writtenRow{section: in.section, label: *in.label, cells: found.cells}
	found.flags.apply(&row)
	f.rows = append(f.rows, row)
	return nil
}

// noteOrder takes note of an array that lists the upcards.
func (s *scope) noteOrder(name string, value textfile.Value) {
	fields, _ := value.Scalars()
	if found, _ := findHeader(fields, noSection); found != nil && name != "" && len(slices.Concat(found.ups...)) == len(fields) {
		s.ups = slices.Concat(found.ups...)
	}
}

func (f *File) readMembers(object textfile.Value, in scope) error {
	*in.upcardFirst = *in.upcardFirst || keyedByUpcardFirst(object)
	hasChart := false
	for key, value := range object.Members() {
		hasChart = hasChart || isChart(key, value)
	}
	for key, value := range object.Members() {
		inner := in
		up, isUpcard := upcard(key.Text)
		switch named := sectionOf(key.Text); {
		case isChart(key, value):
		case hasChart && named != surrenderSection:
			continue // what stands beside the chart is commentary
		case isLegendObject(key, value):
			continue
		case value.IsScalar():
			f.readKeyedCell(key, value.Field(), in)
			continue
		case named != noSection:
			inner.section = named
		case isUpcard && *in.upcardFirst:
			for label, cell := range value.Members() {
				f.rows = append(f.rows, writtenRow{section: in.section, label: label, cells: []writtenCell{{up, cell.Field()}}})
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

func isChart(key textfile.Field, value textfile.Value) bool {
	return textfile.Key(key.Text) == "chart" && !value.IsScalar()
}

// readKeyedCell reads a play under a key such as "16_vs_10", or a whole row's under "17+".
func (f *File) readKeyedCell(key, cell textfile.Field, in scope) {
	if in.label != nil || !f.legend.looksLikeCell(cell.Text) {
		return
	}
	for _, separator := range []string{"vs", "v", "_", "|", ":"} {
		at := strings.LastIndex(key.Text, separator)
		if at < 0 {
			continue
		}
		label := textfile.Field{Text: strings.Trim(key.Text[:at], " _-"), Place: key.Place}
		if up, ok := upcard(key.Text[at+len(separator):]); ok && isLabel(label.Text, in.section) {
			f.rows = append(f.rows, writtenRow{section: in.section, label: label, cells: []writtenCell{{up, cell}}})
			return
		}
	}
	if isLabel(key.Text, in.section) {
		f.rows = append(f.rows, writtenRow{section: in.section, label: key, cells: against(usualOrder(), cell)})
	}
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
		if member.IsScalar() && f.legend.looksLikeCell(member.Field().Text) && (isUpcard(key.Text) || value.IsArray()) {
			cells++
		}
	}
	return cells >= composition.NumRanks
}
