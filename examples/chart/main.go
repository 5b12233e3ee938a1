// Chart prints the best chart for a game, which may be given as the arguments.
package main

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/upcard-go/upcard/rules"
	"github.com/upcard-go/upcard/strategy"
	"github.com/upcard-go/upcard/strategy/draw"
)

func main() {
	game, err := rules.Parse(strings.Join(os.Args[1:], " "))
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := strategy.Analyze(context.Background(), game, game.Shoe())
	if err != nil {
		log.Fatal(err)
	}
	if err := draw.Text(os.Stdout, draw.Sheet{Analysis: analysis}); err != nil {
		log.Fatal(err)
	}
}
