//go:build !purego

package vector

//go:noescape
func sumsAssembly(s *Sums, out, left, right []Vector)

//go:noescape
func dotsAssembly(d *Dots, out, left, right []Vector)

//go:noescape
func termsAssembly(t *Terms, total *Vector, mix *[2]Vector, left, right []Vector)

//go:noescape
func prefetch(list []factors)
