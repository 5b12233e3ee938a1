package validate

import "math"

// A digits is how a number was printed.
type digits struct {
	decimals    int8 // as a fraction, so "5.25%" has four
	significant int8
}

// finestDecimals are those of finestTolerance.
const finestDecimals = 12

// A precision is how a column prints its numbers. Trailing zeros are often dropped,
// so no single value shows it.
type precision struct {
	// byDecimals counts the values that are not round numbers, such as 0 or -0.5.
	byDecimals [finestDecimals + 1]int
	count      int
	most       digits
}

func (p *precision) note(printed digits) {
	if printed.significant > 2 {
		p.byDecimals[printed.decimals]++
		p.count++
	}
	p.most = digits{max(p.most.decimals, printed.decimals), max(p.most.significant, printed.significant)}
}

// unit returns one unit in the last digit of a value in the column.
func (p *precision) unit(value float64, printed digits) float64 {
	// A few strays with more digits do not speak for the column: a quarter of it must.
	decimals := int(p.most.decimals)
	for finer := p.byDecimals[decimals]; 4*finer < p.count; finer += p.byDecimals[decimals] {
		decimals--
	}
	// A column of six significant digits has fewer decimals in its larger values.
	if size := math.Abs(value); size > 0 && size < 1e6 {
		bySignificant := int(p.most.significant) - 1 - int(math.Floor(math.Log10(size)))
		decimals = min(decimals, max(bySignificant, int(printed.decimals)))
	}
	return math.Pow10(-decimals)
}
