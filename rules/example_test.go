package rules_test

import (
	"fmt"
	"log"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
)

func Example() {
	game, err := rules.Parse("Atlantic City, hits soft 17, no DAS")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game)
	fmt.Println(game.Situation(composition.MustParseHand("8,8"), composition.Ace).Legal)
	// Output:
	// 8D H17 3:2 PEEK DOA NDAS SP4 NRSA LS
	// stand, hit, double, split, surrender
}
