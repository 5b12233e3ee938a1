package kernel

// The layout of the weights that [MixedDots] reads. A job's weights are rows, each
// with two halves that are HalfStride apart.
const (
	HalfStride = 34
	RowStride  = 2 * HalfStride
	MaxShifts  = 9
)

// A MixedJob is a run of one or more terms, whose weights are a mix of two.
type MixedJob struct {
	First, Weights uint32
	Sum            uint32 // the place that the result is added to
	Count          uint16
	Shifts         uint16 // the rows of weights, from 1 to MaxShifts
	Mix            [2]float64
}

// MixedDots adds to sums[job.Sum], for each job in turn,
//
//	Σ_term Coefficient · Σ_k Table[Row·Width+k] · Σ_half Mix[half] · Weights[job.Weights + Shift + half·HalfStride + k]
//
// A term's Shift is RowStride times a number below the job's Shifts.
func MixedDots(sums []float64, jobs []MixedJob, operands *Operands) {
	if useAssembly {
		mixedDotsAssembly(sums, jobs, operands)
		return
	}
	var mixed [MaxShifts * RowStride]float64
	for i := range jobs {
		job := &jobs[i]
		weights, factor := operands.Weights[job.Weights:], job.Mix[0]
		if job.Mix[1] != 0 {
			for row := 0; row < int(job.Shifts)*RowStride; row += RowStride {
				into := mixed[row:][:operands.Width]
				first, second := weights[row:][:len(into)], weights[row+HalfStride:][:len(into)]
				for k := range into {
					into[k] = job.Mix[0]*first[k] + job.Mix[1]*second[k]
				}
			}
			weights, factor = mixed[:], 1
		}
		terms := operands.Terms[job.First:][:job.Count]
		if operands.Width == Narrow {
			sums[job.Sum] += factor * narrowSum(terms, operands.Table, weights)
		} else {
			sums[job.Sum] += factor * wideSum(terms, operands.Table, weights)
		}
	}
}

func narrowSum(terms []Term, table, weights []float64) (sum float64) {
	for _, term := range terms {
		start, shift := int(term.Row)*int(Narrow), int(term.Shift)
		row, by := table[start:start+int(Narrow)], weights[shift:shift+int(Narrow)]
		sum += term.Coefficient * (dot4(row, by) + dot4(row[4:], by[4:]))
	}
	return sum
}

func wideSum(terms []Term, table, weights []float64) (sum float64) {
	for _, term := range terms {
		start, shift := int(term.Row)*int(Wide), int(term.Shift)
		row, by := table[start:start+int(Wide)], weights[shift:shift+int(Wide)]
		sum += term.Coefficient * (dot4(row, by) + dot4(row[4:], by[4:]) + dot4(row[8:], by[8:]))
	}
	return sum
}
