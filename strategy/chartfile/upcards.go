package chartfile

import (
	"slices"
	"strings"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

// upcard reads one upcard. Card counters write X for a ten.
func upcard(text string) (composition.Rank, bool) {
	if strings.EqualFold(text, "x") {
		return composition.Ten, true
	}
	return textfile.Upcard(text)
}

func isUpcard(text string) bool {
	_, ok := upcard(text)
	return ok
}

var listSeparators = strings.NewReplacer(" to ", "-", " - ", "-", " and ", " ", " or ", " ", ",", " ", "/", " ")

// upcardList reads upcards such as "2-6" or "9, 10 or A". It returns nil for any other text.
func upcardList(text string) (ups []composition.Rank) {
	if len(text) > 40 {
		return nil
	}
	order := usualOrder()
	for item := range strings.FieldsSeq(listSeparators.Replace(text)) {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, _ := textfile.Upcard(from)
		last, _ := textfile.Upcard(to)
		start, end := slices.Index(order, first), slices.Index(order, last)
		if start < 0 || end < start {
			return nil
		}
		ups = append(ups, order[start:end+1]...)
	}
	return ups
}

// against returns one cell for each of some upcards.
func against(ups []composition.Rank, cell textfile.Field) []writtenCell {
	cells := make([]writtenCell, len(ups))
	for i, up := range ups {
		cells[i] = writtenCell{up, cell}
	}
	return cells
}

func usualOrder() []composition.Rank {
	order := strategy.Upcards()
	return order[:]
}

// An order is a way to list the upcards.
type order struct {
	name string
	ups  []composition.Rank
}

func knownOrders() []order {
	aceFirst, descending := composition.Ranks(), usualOrder()
	slices.Reverse(descending)
	return []order{{"2 to 10, then the ace", usualOrder()}, {"the ace, then 2 to 10", aceFirst[:]}, {"the ace, then 10 down to 2", descending}}
}

// fits reports whether a row, in this order, stands against 2 to 6 and nothing else,
// as hard 13 and 14 do in nearly every chart.
func (o order) fits(row writtenRow) bool {
	for i, up := range o.ups {
		said, _ := parseCell(row.cells[i].Text)
		if stands := said == playing(rules.Stand); stands != (2 <= up && up <= 6) {
			return false
		}
	}
	return true
}

func (r writtenRow) isUniform() bool {
	return !slices.ContainsFunc(r.cells, func(cell writtenCell) bool { return cell.Text != r.cells[0].Text })
}

// settleOrder gives upcards to the rows that came without, in the order that their
// cells show.
func (f *File) settleOrder() error {
	unordered := slices.DeleteFunc(slices.Clone(f.rows), func(row writtenRow) bool { return !row.unordered || row.isUniform() })
	if len(unordered) == 0 {
		return nil
	}
	fitting := slices.DeleteFunc(knownOrders(), func(o order) bool { return !slices.ContainsFunc(unordered, o.fits) })
	if len(fitting) != 1 {
		return unordered[0].label.Errorf(`nothing says which upcard each cell is against, and the plays do not show it; add a heading, or in JSON an "upcards" array`)
	}
	for _, row := range unordered {
		for i, up := range fitting[0].ups {
			row.cells[i].up = up
		}
	}
	f.notes = append(f.notes, "no upcards are named, so took each row's cells to be against "+fitting[0].name+", as the stands on stiff hands show")
	return nil
}
