package kernel

// Lanes is the number of floats in a vector.
const Lanes = 4

// A Vector is four neighbouring cells of a table's row.
type Vector [Lanes]float64

// A Run says that the next Count vectors, one or more, add up to one of a table's.
type Run struct {
	Cell        uint16 // where the table's vector starts
	FirstFactor uint8
	Count       uint8
}

// Blend sets, for each run in turn, taking the vectors in order,
//
//	table[Cell+lane] = Σ_{i<Count} factors[FirstFactor+i] · vectors[i][lane]
//
// As with [Operands], only the Go loop checks the offsets.
func Blend(table []float64, runs []Run, vectors []Vector, factors []float64) {
	if useAssembly {
		blendAssembly(table, runs, vectors, factors)
		return
	}
	for _, run := range runs {
		var sum0, sum1, sum2, sum3 float64
		own := vectors[:run.Count]
		for i, factor := range factors[run.FirstFactor:][:len(own)] {
			vector := &own[i]
			sum0, sum1, sum2, sum3 = sum0+factor*vector[0], sum1+factor*vector[1], sum2+factor*vector[2], sum3+factor*vector[3]
		}
		cells := table[run.Cell:][:Lanes]
		cells[0], cells[1], cells[2], cells[3] = sum0, sum1, sum2, sum3
		vectors = vectors[len(own):]
	}
}
