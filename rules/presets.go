package rules

// A Preset is a game that has a name. [Parse] takes the name as a token, and
// lets any other token override it. Casinos differ, so check the table's rules.
type Preset struct {
	_ struct{} // fields are set by name, so that more can be added

	Name  string // as in "vegas-strip"
	Rules Rules
}

// Presets returns the named games.
func Presets() []Preset {
	european := Rules{HoleCard: NoHoleCard, Doubling: Double9To11, MaxHands: 2}
	british := Rules{HoleCard: NoHoleCard, Doubling: Double9To11, NoSplit: NewRankSet(4, 5, 10)}
	return []Preset{
		{Name: "vegas-strip", Rules: Rules{Decks: 4}},
		{Name: "downtown", Rules: Rules{Decks: 2, HitSoft17: true}},
		{Name: "atlantic-city", Rules: Rules{Decks: 8, Surrender: LateSurrender}},
		{Name: "european", Rules: european},
		{Name: "british", Rules: british},
		// The name also reads as the tokens "single deck" and "6:5", so it adds nothing to them.
		{Name: "single-deck-6:5", Rules: Rules{Decks: 1, Payout: Payout{Win: 6, Bet: 5}}},
	}
}

// presetAliases are other spellings of presets, with their words run together.
var presetAliases = map[string]string{
	"vegas-strip":   "strip lasvegasstrip",
	"downtown":      "vegasdowntown downtownvegas",
	"atlantic-city": "ac",
	"european":      "euro",
	"british":       "uk",
}

func (p Preset) token() token {
	return token{name: p.Name, topic: topicPreset, aliases: presetAliases[p.Name], set: func(r *Rules) { *r = p.Rules }}
}
