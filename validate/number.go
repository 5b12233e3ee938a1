package validate

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// isBlank reports whether a cell says that there is no value.
func isBlank(text string) bool {
	return text == "" || len(text) <= 4 && slices.Contains([]string{"-", "--", "n/a", "na", "#n/a", "none", "null", "nil"}, strings.ToLower(text))
}

// parseNumber reads a value as people print it, and returns one unit in its last digit.
func parseNumber(text string, percent bool) (value, unit float64, err error) {
	digits, hasSign := strings.CutSuffix(strings.ReplaceAll(text, " ", ""), "%")
	if inner, ok := strings.CutPrefix(digits, "("); ok && strings.HasSuffix(inner, ")") { // an accountant's minus
		digits, hasSign = strings.CutSuffix("-"+strings.TrimSuffix(inner, ")"), "%")
	} else if inner, ok := strings.CutSuffix(digits, "-"); ok {
		digits = "-" + inner
	}
	digits = strings.Replace(digits, ",", ".", 1)
	if over, under, isFraction := strings.Cut(digits, "/"); isFraction {
		return parseFraction(text, over, under)
	}
	value, err = strconv.ParseFloat(digits, 64)
	if err != nil || strings.ContainsAny(digits, "xX_") {
		return 0, 0, fmt.Errorf("%.40q is not a number", text)
	}
	mantissa, exponent := digits, 0
	if at := strings.IndexAny(digits, "eE"); at >= 0 {
		mantissa = digits[:at]
		exponent, _ = strconv.Atoi(digits[at+1:]) // ParseFloat has checked it
	}
	if _, decimals, ok := strings.Cut(mantissa, "."); ok {
		exponent -= len(decimals)
	}
	if percent || hasSign {
		value, exponent = value/100, exponent-2
	}
	return value, math.Pow10(min(exponent, 0)), nil
}

// parseFraction reads an exact value, such as "-17/26".
func parseFraction(text, over, under string) (value, unit float64, err error) {
	const mostDigits = 2000
	if len(text) <= mostDigits && !strings.ContainsAny(over+under, "xXbBoO_") {
		if exact, ok := new(big.Rat).SetString(over + "/" + under); ok {
			value, _ = exact.Float64()
			return value, finestTolerance, nil
		}
	}
	return 0, 0, fmt.Errorf("%.40q is not a number", text)
}

// parseRounds reads a count such as "1,000,000" or "1e9".
func parseRounds(text string) (int64, error) {
	digits := strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	if strings.Count(digits, ".") > 1 {
		digits = strings.ReplaceAll(digits, ".", "")
	}
	count, err := strconv.ParseFloat(digits, 64)
	if err != nil || count < 1 || count > 1e18 || count != math.Trunc(count) {
		return 0, fmt.Errorf("%.40q is not a number of rounds", text)
	}
	return int64(count), nil
}
