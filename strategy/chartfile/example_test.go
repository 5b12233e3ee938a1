package chartfile_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
	"github.com/upcard-go/upcard/strategy/chartfile"
)

func Example() {
	file, err := chartfile.Read(strings.NewReader(`
		      2 3 4 5 6 7 8 9 10 A
		4-9   H H H H H H H H H  H
		10-11 D D D D D D D D H  H
		12-16 S S S S S H H H H  H
		17+   S S S S S S S S S  S
		A2-A6 H H H H H H H H H  H
		A7+   S S S S S S S S S  S`))
	if err != nil {
		log.Fatal(err)
	}
	chart, notes, err := file.Chart(rules.MustParse("SP1"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chart.Cell(strategy.Hard(11), 6))
	fmt.Println(notes[0])
	// Output:
	// Dh
	// read a bare D as "double, else hit", but "else stand" on soft 18 and up
}
