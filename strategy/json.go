package strategy

import (
	"encoding/json"

	"github.com/upcard-go/upcard/composition"
)

// A grid is a chart as JSON has it.
type grid map[Row]map[composition.Rank]Cell

// MarshalJSON returns an object of rows, each an object of the cells that list
// something: {"H16": {"T": "Rh"}}.
func (c Chart) MarshalJSON() ([]byte, error) {
	rows := grid{}
	for _, cell := range (Chart{}).Changes(c) {
		if rows[cell.Row] == nil {
			rows[cell.Row] = map[composition.Rank]Cell{}
		}
		rows[cell.Row][cell.Up] = cell.To
	}
	return json.Marshal(rows)
}

// UnmarshalJSON reads the form of [Chart.MarshalJSON]. Package chartfile reads the
// looser forms that people use.
func (c *Chart) UnmarshalJSON(data []byte) error {
	var rows grid
	if err := json.Unmarshal(data, &rows); err != nil || rows == nil {
		return err
	}
	*c = Chart{}
	for row, cells := range rows {
		for up, cell := range cells {
			*c = c.With(row, up, cell)
		}
	}
	return nil
}
