package composition_test

import (
	"fmt"
	"log"

	"github.com/upcard-go/upcard/composition"
)

func Example() {
	hand := composition.MustParseHand("Ah 7s")
	fmt.Println(hand, hand.Total(), hand.Soft(), hand.With(composition.Nine).Total())

	shoe, err := composition.MustParseShoe("4 4 4 4 4 4 4 4 4 16").Without(hand.Cards()...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shoe)
	// Output:
	// A 7 18 true 17
	// 3 4 4 4 4 4 3 4 4 16
}
