package strategy

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/upcard-go/upcard/composition"
)

// A RowKind is a section of a chart.
type RowKind uint8

// The sections of a chart.
const (
	HardRow RowKind = iota + 1
	SoftRow
	PairRow
)

// A Row is a line of a chart: hard 4 to 21, soft 12 to 21, or a pair. It is
// comparable. The zero Row is no row, and so is one made from a value out of range.
type Row struct {
	kind  RowKind
	value uint8 // the total, or the pair's rank
}

const (
	hardRows = 21 - 4 + 1
	softRows = 21 - 12 + 1
	rowCount = hardRows + softRows + composition.NumRanks
)

// Hard returns the row of a hard total from 4 to 21.
func Hard(total int) Row {
	if total < 4 || total > 21 {
		return Row{}
	}
	return Row{HardRow, uint8(total)}
}

// Soft returns the row of a soft total from 12 to 21.
func Soft(total int) Row {
	if total < 12 || total > 21 {
		return Row{}
	}
	return Row{SoftRow, uint8(total)}
}

// Pair returns the row of two cards of one rank.
func Pair(rank composition.Rank) Row {
	if !rank.Valid() {
		return Row{}
	}
	return Row{PairRow, uint8(rank)}
}

// TotalRow returns the row of a hand's total, even if the hand is a pair.
func TotalRow(hand composition.Hand) Row {
	if hand.Soft() {
		return Soft(hand.Total())
	}
	return Hard(hand.Total())
}

// Rows returns every row in chart order: H4 to H21, S12 to S21, P2 to PT, PA.
func Rows() []Row {
	rows := make([]Row, 0, rowCount)
	for total := 4; total <= 21; total++ {
		rows = append(rows, Hard(total))
	}
	for total := 12; total <= 21; total++ {
		rows = append(rows, Soft(total))
	}
	for _, rank := range Upcards() {
		rows = append(rows, Pair(rank))
	}
	return rows
}

// Upcards returns the upcards in chart order: 2 to ten, then the ace.
func Upcards() [composition.NumRanks]composition.Rank {
	return [composition.NumRanks]composition.Rank{2, 3, 4, 5, 6, 7, 8, 9, composition.Ten, composition.Ace}
}

// ParseRow reads the form of [Row.String], in any letter case.
func ParseRow(text string) (Row, error) {
	for _, row := range Rows() {
		if strings.EqualFold(strings.TrimSpace(text), row.String()) {
			return row, nil
		}
	}
	return Row{}, fmt.Errorf("%w: %.40q; rows are H4 to H21, S12 to S21, P2 to PT, and PA", ErrRow, text)
}

// Valid reports whether r is one of [Rows].
func (r Row) Valid() bool { return r.kind != 0 }

// Kind returns the row's section.
func (r Row) Kind() RowKind { return r.kind }

// Total returns the total of the row's hands: 16 for P8, and 12 for PA.
func (r Row) Total() int {
	if rank, ok := r.Pair(); ok {
		return composition.NewHand(rank, rank).Total()
	}
	return int(r.value)
}

// Pair returns the rank of a pair's row.
func (r Row) Pair() (composition.Rank, bool) {
	if r.kind != PairRow {
		return 0, false
	}
	return composition.Rank(r.value), true
}

// String returns a label such as "H16", "S18", "P9", "PT" or "PA".
func (r Row) String() string {
	switch r.kind {
	case HardRow:
		return "H" + strconv.Itoa(r.Total())
	case SoftRow:
		return "S" + strconv.Itoa(r.Total())
	case PairRow:
		return "P" + composition.Rank(r.value).String()
	default:
		return "no row"
	}
}

// MarshalText returns the form of [Row.String].
func (r Row) MarshalText() ([]byte, error) {
	if !r.Valid() {
		return nil, fmt.Errorf("%w: the zero Row", ErrRow)
	}
	return []byte(r.String()), nil
}

// UnmarshalText reads the form of [ParseRow].
func (r *Row) UnmarshalText(text []byte) error {
	row, err := ParseRow(string(text))
	if err == nil {
		*r = row
	}
	return err
}

// index numbers the valid rows from 0.
func (r Row) index() int {
	switch r.kind {
	case HardRow:
		return int(r.value) - 4
	case SoftRow:
		return hardRows + int(r.value) - 12
	default:
		return hardRows + softRows + int(r.value) - 1
	}
}
