package upcard_test

import (
	"context"
	"fmt"
	"log"

	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
)

func Example() {
	ctx, game := context.Background(), rules.MustParse("6D LS")
	chart, err := strategy.Derive(ctx, game, game.Shoe())
	if err != nil {
		log.Fatal(err)
	}
	result, err := ev.Evaluate(ctx, game, game.Shoe(), chart)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("16 against a ten: %s. EV %.12f\n", chart.Cell(strategy.Hard(16), 10).Describe(), result.EV())
	// Output: 16 against a ten: surrender, else stand. EV -0.003317035785
}
