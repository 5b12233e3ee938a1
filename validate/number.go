package validate

import (
	"errors"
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

// isFailure reports whether a cell is what a spreadsheet or a C runtime prints for a
// calculation that went wrong. Plain NaN and Inf are numbers.
func isFailure(text string) bool {
	text = strings.ToLower(strings.TrimLeft(text, "+-"))
	isSpreadsheets := strings.HasPrefix(text, "#") && !strings.Contains(text, " ") && strings.ContainsAny(text[len(text)-1:], "!?")
	return isSpreadsheets || among("nan ∞ err error undefined", text) ||
		slices.ContainsFunc([]string{"nan(", "1.#", "err:"}, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// parseNumber reads a value as people print it, and a failure as NaN.
func parseNumber(text string, percent bool) (value float64, printed digits, err error) {
	if value, printed, err = parseDigits(text, percent); err != nil && isFailure(text) {
		return math.NaN(), digits{}, nil
	}
	return value, printed, err
}

func parseDigits(text string, percent bool) (value float64, printed digits, err error) {
	number, hasSign := strings.CutSuffix(strings.ReplaceAll(text, " ", ""), "%")
	if inner, ok := strings.CutPrefix(number, "("); ok && strings.HasSuffix(inner, ")") { // an accountant's minus
		number, hasSign = strings.CutSuffix("-"+strings.TrimSuffix(inner, ")"), "%")
	} else if inner, ok := strings.CutSuffix(number, "-"); ok {
		number = "-" + inner
	}
	number = strings.Replace(number, ",", ".", 1)
	if over, under, isFraction := strings.Cut(number, "/"); isFraction {
		return parseFraction(text, over, under)
	}
	value, err = strconv.ParseFloat(number, 64)
	if errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(number, "xX_") {
		return 0, printed, fmt.Errorf("%.40q is not a number", text)
	}
	mantissa, exponent := number, 0
	if at := strings.IndexAny(number, "eE"); at >= 0 {
		mantissa = number[:at]
		exponent, _ = strconv.Atoi(number[at+1:]) // ParseFloat has checked it
	}
	if _, decimals, ok := strings.Cut(mantissa, "."); ok {
		exponent -= len(decimals)
	}
	if percent || hasSign {
		value, exponent = value/100, exponent-2
	}
	significant := len(strings.TrimLeft(strings.ReplaceAll(mantissa, ".", ""), "+-0"))
	return value, digits{int8(max(0, min(-exponent, finestDecimals))), int8(min(significant, math.MaxInt8))}, nil
}

// parseFraction reads an exact value, such as "-17/26".
func parseFraction(text, over, under string) (value float64, printed digits, err error) {
	const mostDigits = 2000
	if len(text) <= mostDigits && !strings.ContainsAny(over+under, "xXbBoO_") {
		if exact, ok := new(big.Rat).SetString(over + "/" + under); ok {
			value, _ = exact.Float64()
			return value, digits{finestDecimals, math.MaxInt8}, nil
		}
	}
	return 0, printed, fmt.Errorf("%.40q is not a number", text)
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
