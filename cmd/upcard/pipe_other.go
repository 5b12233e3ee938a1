//go:build !unix

package main

import (
	"errors"
	"syscall"
)

func surviveClosedPipes() {}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // Windows' codes
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing)
}
