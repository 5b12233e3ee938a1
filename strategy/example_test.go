package strategy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

func Example() {
	ctx, game := context.Background(), rules.MustParse("6D LS")
	chart, err := strategy.Derive(ctx, game, game.Shoe())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chart.Decide(game.Situation(composition.MustParseHand("9,9"), composition.Eight)))

	timid := chart.With(strategy.Pair(composition.Nine), composition.Eight, strategy.NewCell(rules.Stand))
	report, err := strategy.Grade(ctx, game, game.Shoe(), timid)
	if err != nil {
		log.Fatal(err)
	}
	for _, mistake := range report.Mistakes {
		fmt.Printf("%v against %v costs %.4f%%\n", mistake.Row, mistake.Up, 100*mistake.Cost)
	}
	// Output:
	// split
	// P9 against 8 costs 0.0057%
}
