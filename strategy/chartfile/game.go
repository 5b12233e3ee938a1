package chartfile

import (
	"fmt"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/textfile"
	"github.com/upcard-go/upcard/rules"
)

// Game returns the rules that the file says it is for, in a "rules:" line or key,
// and its shoe. It reports false if it names none, or none that can be read; the
// notes of [File.Chart] then say why.
func (f *File) Game() (rules.Rules, composition.Shoe, bool) {
	game, shoe, err := f.statedGame()
	if err != nil || f.statedRules.Text == "" {
		return rules.Rules{}, composition.Shoe{}, false
	}
	return game, shoe, true
}

func (f *File) statedGame() (rules.Rules, composition.Shoe, error) {
	game, err := rules.Parse(f.statedRules.Text)
	if err != nil {
		return game, composition.Shoe{}, fmt.Errorf("the rules on line %d cannot be read: %w", f.statedRules.Line, err)
	}
	if f.statedShoe.Text == "" {
		return game, game.Shoe(), nil
	}
	shoe, err := composition.ParseShoe(f.statedShoe.Text)
	if err != nil {
		err = fmt.Errorf("the shoe on line %d cannot be read: %w", f.statedShoe.Line, err)
	}
	return game, shoe, err
}

func (f *File) noteSetting(name string, value textfile.Field) {
	switch {
	case name == "rules" && f.statedRules.Text == "":
		f.statedRules = value
	case name == "shoe" && f.statedShoe.Text == "":
		f.statedShoe = value
	}
}

// reportUnreadableGame makes a note and not an error, since the caller may know the game.
func (f *File) reportUnreadableGame() {
	if _, _, err := f.statedGame(); err != nil {
		f.notes = append(f.notes, fmt.Sprintf("ignored the game that the file names, because %v", err))
	}
}
