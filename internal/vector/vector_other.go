//go:build !amd64 || purego

package vector

const noAssembly = "vector: this build has no assembly"

func sumsAssembly(*Sums, []Vector, []Vector, []Vector) { panic(noAssembly) }

func dotsAssembly(*Dots, []Vector, []Vector, []Vector) { panic(noAssembly) }

func termsAssembly(*Terms, *Vector, *[2]Vector, []Vector, []Vector) { panic(noAssembly) }

func prefetch([]factors) {}
