// Package benchmarks holds upcard's fixed workloads as Go benchmarks, whose output
// benchstat reads. Each checks a digest of its results, so a fast wrong answer
// fails. The command in versus times them beside another engine.
//
// docs/performance.md has the commands and the current figures.
package benchmarks
