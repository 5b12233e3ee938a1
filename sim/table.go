package sim

import (
	"fmt"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
)

// halves is an amount of money, in half bets.
type halves int

const bet halves = 2

// An origin is all that the rules need to know of how a hand came about.
type origin uint8

const (
	unsplit      origin = 0
	fromSplit    origin = 1
	fromAces     origin = 2 // with fromSplit
	belowTheMost origin = 4 // with fromSplit: the player may hold another hand
	origins             = 8
)

// A wager is a hand that has been played.
type wager struct {
	total       uint8 // 0 if it is bust
	surrendered bool
	stake       halves
}

// A table deals to one player. It is for one goroutine.
type table struct {
	game   rules.Rules
	policy Policy
	insure bool
	shoe   dealingShoe
	book   *handBook

	dealerHits  [handLimit]bool
	peeks       [composition.Ten + 1]bool // by upcard, as are the next two
	early       [composition.Ten + 1]bool
	takesAll    [composition.Ten + 1]bool
	hasHoleCard bool
	// answers remembers the policy's, by origin, upcard and hand.
	answers [origins][composition.Ten + 1][handLimit]rules.Action
	wagers  []wager
	err     error
}

func newTable(game rules.Rules, shoe composition.Shoe, policy Policy, config Config) *table {
	t := &table{
		game: game, policy: policy, insure: config.Insure, shoe: newShoe(shoe, config.Penetration),
		book: book(), dealerHits: book().dealerHits(game), hasHoleCard: game.HoleCard != rules.NoHoleCard,
	}
	for _, up := range composition.Ranks() {
		t.peeks[up], t.early[up], t.takesAll[up] = game.Peeks(up), game.SurrendersEarly(up), game.BlackjackTakesAll(up)
	}
	return t
}

// deal plays one block of rounds.
func (t *table) deal(seed, block uint64, rounds int64) (*netCounts, error) {
	t.shoe.reset(seed, block)
	counts := new(netCounts)
	for range rounds {
		t.shoe.beginRound()
		counts.add(t.round())
		if t.shoe.exhausted {
			return nil, fmt.Errorf("%w: one round needed more than all %d", ErrShortShoe, len(t.shoe.cards))
		}
	}
	return counts, t.err
}

// round returns the player's net win, apart from the payout on a winning natural.
func (t *table) round() (net halves, naturalWins bool) {
	first, up, second := t.shoe.draw(), t.shoe.draw(), t.shoe.draw()
	player := t.book.with(t.book.with(noCards, first), second)
	var hole composition.Rank
	if t.hasHoleCard {
		hole = t.shoe.draw()
	}
	insured, natural := t.insure && up == composition.Ace && t.insurancePays(player), t.book.total[player] == 21

	t.wagers = t.wagers[:0]
	surrendersEarly := t.early[up] && t.decide(player, up, unsplit, 0, 1) == rules.Surrender
	if found := isBlackjack(up, hole) && t.peeks[up]; !found && !natural && !surrendersEarly {
		t.playOpening(player, up, first)
	}
	if hole == 0 && (insured || t.needsSecondCard(up, natural)) {
		hole = t.shoe.draw()
	}

	blackjack := isBlackjack(up, hole)
	if insured && blackjack {
		net = bet
	} else if insured {
		net = -bet / 2
	}
	switch {
	case surrendersEarly:
		return net - bet/2, false
	case natural:
		return net, !blackjack
	case blackjack && !t.takesAll[up]:
		return net - bet, false
	}
	return net + t.settle(up, hole, blackjack), false
}

func isBlackjack(up, hole composition.Rank) bool {
	return 1<<up|1<<hole == 1<<composition.Ace|1<<composition.Ten
}

func (t *table) insurancePays(player hand) bool {
	unseen, _ := t.shoe.contents.Without(t.book.cards[player].With(composition.Ace).Cards()...) // they were dealt from it
	return 3*unseen.Count(composition.Ten) > unseen.Len()
}

// playOpening plays the first two cards, and any hands that they are split into.
func (t *table) playOpening(player hand, up, pair composition.Rank) {
	if t.decide(player, up, unsplit, 0, 1) != rules.Split {
		t.playOut(player, up, unsplit, 0, 1)
		return
	}
	limit := t.game.HandLimit(pair)
	for hands := 2; len(t.wagers) < hands; {
		from := fromSplit
		if pair == composition.Ace {
			from |= fromAces
		}
		if hands < limit {
			from |= belowTheMost
		}
		next := t.book.with(t.book.with(noCards, pair), t.shoe.draw())
		if t.decide(next, up, from, pair, hands) == rules.Split {
			hands++
		} else {
			t.playOut(next, up, from, pair, hands)
		}
	}
}

// playOut plays a hand that is not being split.
func (t *table) playOut(h hand, up composition.Rank, from origin, pair composition.Rank, hands int) {
	action := t.decide(h, up, from, pair, hands)
	for action == rules.Hit {
		h = t.book.with(h, t.shoe.draw())
		action = t.decide(h, up, from, pair, hands)
	}
	stake := bet
	if action == rules.Double {
		h, stake = t.book.with(h, t.shoe.draw()), 2*bet
	}
	t.wagers = append(t.wagers, wager{t.book.total[h%handLimit], action == rules.Surrender, stake})
}

func (t *table) decide(h hand, up composition.Rank, from origin, pair composition.Rank, hands int) rules.Action {
	answer := &t.answers[from%origins][up][h%handLimit]
	if *answer == 0 {
		*answer = t.ask(h, up, pair, hands)
	}
	return *answer
}

// ask puts a situation to the policy. The pair is 0 for an unsplit hand.
func (t *table) ask(h hand, up, pair composition.Rank, hands int) rules.Action {
	situation := t.game.Situation(t.book.cards[h], up)
	if pair != 0 {
		situation = t.game.SplitSituation(t.book.cards[h], up, pair, hands)
	}
	if situation.Legal.Without(rules.Stand) == (rules.ActionSet{}) || t.shoe.exhausted {
		return rules.Stand
	}
	action := t.policy.Decide(situation)
	if !situation.Legal.Has(action) {
		t.err = fmt.Errorf("%w: it chose %v for %v against %v, where the legal actions are %v",
			ErrPolicy, action, situation.Hand, up, situation.Legal)
		return rules.Stand
	}
	return action
}

func (t *table) anyStands() bool {
	for _, w := range t.wagers {
		if w.total > 0 && !w.surrendered {
			return true
		}
	}
	return false
}

// needsSecondCard reports whether anything rides on the card of a dealer who has no hole card.
func (t *table) needsSecondCard(up composition.Rank, natural bool) bool {
	return t.anyStands() || (up == composition.Ace || up == composition.Ten) && (natural || t.ridesOnBlackjack(up))
}

// ridesOnBlackjack reports whether a blackjack would change what hands that are all
// bust or surrendered lose.
func (t *table) ridesOnBlackjack(up composition.Rank) bool {
	staked := halves(0)
	for _, w := range t.wagers {
		if w.surrendered {
			return true
		}
		staked += w.stake
	}
	return staked > bet && !t.takesAll[up]
}

// settle plays the dealer's hand, if any of the player's is left to beat.
func (t *table) settle(up, hole composition.Rank, blackjack bool) (net halves) {
	dealer := t.book.with(t.book.with(noCards, up), hole)
	if t.anyStands() {
		for t.dealerHits[dealer%handLimit] {
			dealer = t.book.with(dealer, t.shoe.draw())
		}
	}
	dealerTotal := int(t.book.total[dealer%handLimit])
	for _, w := range t.wagers {
		switch {
		case blackjack:
			net -= w.stake
		case w.surrendered:
			net -= w.stake / 2
		default:
			// The sign of the lead, where a bust player trails even a bust dealer.
			net += w.stake * halves(max(-1, min(int(w.total)-max(dealerTotal, 1), 1)))
		}
	}
	return net
}
