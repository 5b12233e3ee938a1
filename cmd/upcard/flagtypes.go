package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/upcard-go/upcard/sim"
)

// A count is a flag's whole number, which may be written as 1e9 or 1,000,000.
type count int64

func (c *count) String() string { return strconv.FormatInt(int64(*c), 10) }

func (*count) Type() string { return "count" }

func (c *count) Set(text string) error {
	value, err := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "").Replace(text), 64)
	if err != nil || value < 1 || value > sim.MaxRounds || value != math.Trunc(value) {
		return errors.New("want a whole number from 1 to 1e14")
	}
	*c = count(value)
	return nil
}

// A fraction is a flag's number, which may be written as 0.75 or 75%.
type fraction float64

func (f *fraction) String() string { return full(float64(*f)) }

func (*fraction) Type() string { return "number" }

func (f *fraction) Set(text string) error {
	digits, isPercent := strings.CutSuffix(text, "%")
	if isPercent {
		digits += "e-2"
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return errors.New("want a number, as in 0.75 or 75%")
	}
	*f = fraction(value)
	return nil
}

// A wordList is a flag that may be repeated, each time adding to its words.
type wordList string

func (w *wordList) String() string { return string(*w) }

func (*wordList) Type() string { return "string" }

func (w *wordList) Set(text string) error {
	*w = wordList(strings.TrimSpace(string(*w) + " " + text))
	return nil
}
