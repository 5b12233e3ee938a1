//go:build unix

package main

import (
	"errors"
	"os/signal"
	"syscall"
)

// surviveClosedPipes makes a write to a closed pipe an error, and not a fatal signal.
func surviveClosedPipes() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
