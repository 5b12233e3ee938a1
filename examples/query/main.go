// Query is the heart of a trainer: it names the right play, and prices a wrong one.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/ev"
	"github.com/upcard-go/upcard/rules"
)

func main() {
	game := rules.MustParse("6D H17 DAS LS")
	hand, up, played := composition.MustParseHand("A,7"), composition.Nine, rules.Stand

	values, err := ev.Hand(context.Background(), game, game.Shoe(), hand, up)
	if err != nil {
		log.Fatal(err)
	}
	best, err := values.Best()
	if err != nil {
		log.Fatal(err)
	}
	cost, err := values.Cost(played)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v against %v: %v. To %v costs %.1f%% of the bet.\n", hand, up, best, played, 100*cost)
}
