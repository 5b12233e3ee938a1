package vector

import (
	"math"

	"github.com/upcard-go/upcard/internal/kernel"
)

// A Term is Multiple · left[Left] · Σ_{i<2} mix[i] · right[Right+i].
type Term struct{ Multiple, Left, Right int }

// Terms is a fixed sum of terms. It never changes, so goroutines may share it.
type Terms struct {
	// For each run of terms with one multiple, factors has a heading and then the terms. A
	// heading holds their count in place of left, and the multiple in place of right.
	factors       []factors
	lefts, rights extent
}

// CompileTerms returns the sum of some terms. It is quickest if they are in order of multiple.
func CompileTerms(terms []Term) Terms {
	const usualMultiples = 8
	t, heading := Terms{factors: make([]factors, 0, len(terms)+usualMultiples)}, 0
	for i, term := range terms {
		if term.Multiple < 0 || max(term.Multiple, len(terms)) > math.MaxUint16 {
			panic("vector: a multiple or a number of terms is out of range")
		}
		if i == 0 || term.Multiple != terms[i-1].Multiple {
			heading, t.factors = len(t.factors), append(t.factors, factors{right: place(term.Multiple)})
		}
		t.factors = append(t.factors, factors{t.lefts.take(term.Left, 1), t.rights.take(term.Right, 2)})
		t.factors[heading].left++
	}
	return t
}

// Reads returns the length that left needs.
func (t *Terms) Reads() int { return int(t.lefts) }

// Prefetch asks for the first of the terms to be brought into cache.
func (t *Terms) Prefetch() { prefetch(t.factors) }

// AddTo adds the terms to a total.
func (t *Terms) AddTo(total *Vector, mix *[2]Vector, left, right []Vector) {
	t.lefts.check(left)
	t.rights.check(right)
	if kernel.UsesAssembly() {
		termsAssembly(t, total, mix, left, right)
		return
	}
	for rest := t.factors; len(rest) > 0; {
		count, multiple := rest[0].left, float64(rest[0].right)
		for i, factor := range mix {
			if !factor.IsZero() {
				*total = total.Plus(sumOf(rest[1:][:count], left, right[i:]).Times(factor).Scaled(multiple))
			}
		}
		rest = rest[1+count:]
	}
}
