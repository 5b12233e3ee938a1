package validate_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/upcard-go/upcard/internal/reference"
	"github.com/upcard-go/upcard/validate"
)

func check(t *testing.T, text string, config validate.Config) *validate.Report {
	t.Helper()
	report, err := validate.File(t.Context(), strings.NewReader(text), config)
	require.NoError(t, err, text)
	return report
}

// Each holds two right values. For 6D S17, A,A against an ace is -0.666458 to stand
// and -0.022206 to hit, by Eric Farmer's engine.
var forms = []string{
	"rules,shoe,play,hand,up,action,ev\n6D,,cdz-,A A,A,stand,-0.666458\n6D,,,A A,A,hit,-0.022206\n",
	"\ufeffMy table;;\r\n\r\nPlayer hand;Dealer;EV (Stand);Hit %;Double\r\nA,A;Ace;−0,666458;-2,2206;\r\n",
	"Hand,Upcard,Stand,Hit,Split\rA,A,11,-66.646%,(0.02221),n/a\r",
	"| card 1 | card 2 | up | S | H |\n|--|--|--|--|--|\n| A | A | A | -.6665 | -2.22e-2 |\n",
	"hand  dealer  stand  hit  split\nAA    A   -0.666458  -0.022206\n",
	"hand,action,A,2\nAA,stand,-0.666458,\nAA,hit,-0.022206,\n",
	"# rules: INF\nhand\tup\tstand\nhard 16\t2\t-0.292784\n13\t2\t-0.292784\n",
	`[{"hand": ["A", "A"], "up": 1, "stand": -0.666458, "hit": "-0.022206"}]`,
	`{"rules": "6D", "A A": {"A": {"stand": -0.666458, "hit": -0.022206}}}`,
	`{"hand": "AA", "upcard": "A", "action": "S", "value": -0.666458}` + "\n" + `{"hand": "AA", "upcard": "A", "actions": {"hit": -0.022206}}`,
	"rules,house edge\n6D LS,0.3303%\n6D LS,0.003303\n",
	"Dealer,17,Bust\nA,0.188071,0.167033\n",
	"up,17,BJ\nA,0.130017,0.308682\n",
	"hand,up,stand,hit\nAA,A,-0.66646,-0.022206\n",
}

func TestForms(t *testing.T) {
	for _, text := range forms {
		report := check(t, text, validate.Config{})
		assert.True(t, report.Agrees() && report.Compared == 2 && len(report.Skipped) == 0, "%s\n%v", text, report)
	}
}

func TestToleranceIsTheColumns(t *testing.T) {
	const header = "hand,up,action,ev\nAA,A,stand,-0.666458\n"
	for row, agrees := range map[string]bool{
		"AA,A,hit,-0.022205": true, "AA,A,hit,-0.022204": false,
		"AA,A,hit,-0.02": false, // read as -0.020000
		"AA,A,hit,NaN":   false,
	} {
		assert.Equal(t, agrees, check(t, header+row, validate.Config{}).Agrees(), row)
	}
	assert.True(t, check(t, header+"AA,A,hit,-0.02", validate.Config{Tolerance: 0.003}).Agrees())
	// Six significant digits give a small value more decimals than a large one.
	assert.True(t, check(t, header+"AA,A,hit,-0.0222057", validate.Config{}).Agrees())
}

func TestRowsAreNeverDropped(t *testing.T) {
	report := check(t, "rules,hand,up,action,ev\n6D,AA,A,stand,-0.666458\n6D,AA,A,surrender,-0.5\n1D,55555,A,stand,0\n"+
		"\x1b[2J,AA,A,hit,0\n6D,16,A,hit,0.5\n6D,AA,A,hit,oops\n6D,AA,A,hit,\n6D,AA,ace,hit,0,1\n", validate.Config{})
	assert.Equal(t, 1, report.Compared)
	for i, want := range []string{"illegal action", "bust", "unknown rule", "is a total", "not a number", "no value", "6 fields"} {
		assert.Equal(t, 3+i, report.Skipped[i].Line)
		assert.Contains(t, report.Skipped[i].Reason, want)
	}
	assert.NotContains(t, report.String(), "\x1b")
}

func TestUnusableInput(t *testing.T) {
	var games strings.Builder
	for i := range validate.MaxGames + 1 {
		fmt.Fprintf(&games, "T=%d,-0.1\n", i+1)
	}
	for text, want := range map[string]error{
		"": validate.ErrUnreadable, "just words\n": validate.ErrUnreadable, "{": validate.ErrUnreadable,
		"hand,up,action,ev\n": validate.ErrNothingCompared, "hand,up,action,ev\nZZ,A,hit,0.1\n": validate.ErrNothingCompared,
		"shoe,ev\n" + games.String(): validate.ErrTooLarge,
	} {
		_, err := validate.File(t.Context(), strings.NewReader(text), validate.Config{})
		require.ErrorIs(t, err, want)
	}
}

func TestOneRoundEV(t *testing.T) {
	for text, want := range map[string][]validate.Cause{
		"0.003303": {validate.Sign}, "-0.3303": {validate.Scale}, "0.3303": {validate.Sign, validate.Scale},
		"-0.005272": {validate.Soft17}, "-0.003421": {},
	} {
		report := check(t, "rules,ev\n6D LS,"+text, validate.Config{})
		assert.False(t, report.Agrees())
		assert.Equal(t, want, report.Causes(), text)
	}
}

func TestSimulatedEdges(t *testing.T) {
	report := check(t, "rules,house edge,rounds\nINF SP2,0.70%,\"1,000,000\"\nINF SP2,0.70%,1e10\n", validate.Config{})
	require.Len(t, report.Simulations, 2)
	assert.True(t, report.Simulations[0].Noise)
	assert.False(t, report.Simulations[1].Noise)
	assert.InDelta(t, 0.00115, report.Simulations[0].StdErr, 0.00001)
	assert.Contains(t, report.String(), "cut card")
}

func checkFile(t *testing.T, path string) *validate.Report {
	t.Helper()
	return reference.Must(validate.File(t.Context(), bytes.NewReader(reference.Must(os.ReadFile(path))), validate.Config{}))
}

func TestReferenceValuesAreClean(t *testing.T) {
	for _, path := range slices.Concat(reference.Files(t, "ev-*.csv"), reference.Files(t, "published/[ed][ve]*-wizard*.csv"), reference.Files(t, "engines/correct.csv")) {
		report := checkFile(t, path)
		assert.True(t, report.Agrees() && len(report.Skipped) == 0, "%s\n%v", path, report)
	}
}

func TestReferenceEngines(t *testing.T) {
	uncaused := map[string]string{
		"correct":        "no differences",
		"one-wrong-cell": `(?s): 1 difference\..*No known cause`,
		"wizard-splits":  `(?s)stand +110 +0 .*hit +110 +0 .*double +110 +0 .*only rounds and splits.*approximated`,
		"nairn-1d":       `(?s)single precision.*only hits and splits.*fixed strategy`,
	}
	for _, path := range reference.Files(t, "engines/*.csv") {
		name, report := strings.TrimSuffix(filepath.Base(path), ".csv"), checkFile(t, path)
		if pattern, ok := uncaused[name]; ok {
			assert.Empty(t, report.Causes(), name)
			assert.Regexp(t, pattern, report.String())
		} else {
			assert.Equal(t, []validate.Cause{validate.Cause(name)}, report.Causes())
			assert.Empty(t, report.Unexplained(), name)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, text := range forms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// With a tolerance this wide, the time goes to reading and not to explaining.
		report, err := validate.File(t.Context(), strings.NewReader(text), validate.Config{Tolerance: 1e300, Workers: 1})
		if err == nil {
			require.Positive(t, report.Compared)
			require.NotContains(t, report.String(), "\x1b")
		}
	})
}
