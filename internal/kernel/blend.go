package kernel

// The shape of [Tables]. The odd line of cache in each keeps them from competing
// for the same sets.
const (
	TableCount = 6
	TableCells = 530*int(Wide) + 8
)

// Tables are built together, from one pass over the moments.
type Tables [TableCount][TableCells]float64

// A Moment has a value for each of the tables.
type Moment [TableCount]float64

// A Run says that the next Count moments, one or more, add up to one cell.
type Run struct {
	Cell        uint16
	FirstFactor uint8
	Count       uint8
}

// Blend sets, for each run in turn, taking the moments in order,
//
//	tables[t][Cell] = Σ_{i<Count} factors[FirstFactor+i] · moments[i][t]
//
// As with [Operands], only the Go loop checks the offsets.
func Blend(tables *Tables, runs []Run, moments []Moment, factors []float64) {
	if useAssembly {
		blendAssembly(tables, runs, moments, factors)
		return
	}
	for _, run := range runs {
		var sum0, sum1, sum2, sum3, sum4, sum5 float64
		own := moments[:run.Count]
		for i, factor := range factors[run.FirstFactor:][:len(own)] {
			moment := &own[i]
			sum0, sum1, sum2 = sum0+factor*moment[0], sum1+factor*moment[1], sum2+factor*moment[2]
			sum3, sum4, sum5 = sum3+factor*moment[3], sum4+factor*moment[4], sum5+factor*moment[5]
		}
		cell := run.Cell
		tables[0][cell], tables[1][cell], tables[2][cell] = sum0, sum1, sum2
		tables[3][cell], tables[4][cell], tables[5][cell] = sum3, sum4, sum5
		moments = moments[len(own):]
	}
}
