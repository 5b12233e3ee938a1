package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/sim"
	"github.com/upcard-go/upcard/strategy"
)

func Example() {
	ctx, game := context.Background(), rules.MustParse("6D LS")
	chart, err := strategy.Derive(ctx, game, game.Shoe())
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(ctx, game, game.Shoe(), chart, sim.Config{Rounds: 1_000_000, Seed: 1, Penetration: 0.75})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d rounds, standard error %.4f\n", result.Rounds(), result.StdErr())
	// Output: 1000000 rounds, standard error 0.0011
}
