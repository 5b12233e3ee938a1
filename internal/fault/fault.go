// Package fault holds the errors that arise inside the solvers. The simulator shares
// two, so that errors.Is knows them by either package's name.
package fault

import "errors"

// Packages ev and sim export these.
var (
	ErrShortShoe = errors.New("the shoe can run out of cards")
	ErrPolicy    = errors.New("invalid policy")
	ErrOption    = errors.New("invalid option")
)
