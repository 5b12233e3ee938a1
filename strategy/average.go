package strategy

import (
	"math"
	"slices"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/rules"
)

// An Average is the value of each action in one cell, averaged over the unsplit
// hands that reach it, with later play by the chart. Its EVs are per initial
// bet, and conditional on no dealer blackjack where the dealer has peeked.
type Average struct {
	_ struct{} // fields are set by name, so that more can be added

	// Drawn is false for the cell's two-card hands, and true for those of more cards.
	Drawn bool
	// EVs holds the actions that are legal for these hands.
	EVs map[rules.Action]float64
	// Action is what the chart does with them.
	Action rules.Action
	// Margin is Action's lead over the best other action, or 0 if there is none.
	// It is negative where the cell's other hands outweigh these. Against early
	// surrender it compares the values before the peek.
	Margin float64
}

// Averages returns the values behind a cell of the best chart: for its two-card
// hands, then for those of more cards, where it has them. Hands are weighted by how
// often the chart comes to them, or if it never does, by how often they are dealt.
func (a *Analysis) Averages(row Row, up composition.Rank) []Average {
	if !row.Valid() || !up.Valid() || a.columns[up-1] == nil {
		return nil
	}
	o := a.columns[up-1]
	var opening, pairs, drawn []int
	for _, node := range o.unsplit[row.index()] {
		switch hand := o.Nodes[node].Situation.Hand; {
		case hand.Len() > 2:
			drawn = append(drawn, node)
		case row.Kind() == PairRow || ownSlot(hand) >= rowCount:
			opening = append(opening, node)
		default:
			pairs = append(pairs, node)
		}
	}
	if len(opening) == 0 {
		opening = pairs // the only two-card hands of H4, H20 and S12
	}
	var averages []Average
	for _, nodes := range [][]int{opening, drawn} {
		weights := o.reach
		if !slices.ContainsFunc(nodes, func(node int) bool { return o.reach[node] > 0 }) {
			weights = o.dealt
		}
		if average, ok := a.average(o, row, nodes, weights); ok {
			averages = append(averages, average)
		}
	}
	return averages
}

func (a *Analysis) average(o *optimiser, row Row, nodes []int, weights []float64) (Average, bool) {
	var sum worths
	var weight, given float64
	for _, node := range nodes {
		weight, given = weight+weights[node], given+weights[node]*o.given(node)
		for action, worth := range o.worths(node) {
			sum[action] += weights[node] * worth
		}
	}
	if given == 0 {
		return Average{}, false
	}
	situation := o.Nodes[nodes[0]].Situation
	if row.Kind() != PairRow {
		situation.Legal = situation.Legal.Without(rules.Split)
	}
	average := Average{Drawn: situation.Hand.Len() > 2, EVs: map[rules.Action]float64{}}
	average.Action = follow(situation, o.cells[row.index()], o.cells[TotalRow(situation.Hand).index()])
	rival := math.Inf(-1)
	for action := range situation.Legal.All() {
		average.EVs[action] = sum[action]/given - 1
		if action != average.Action {
			rival = max(rival, sum[action])
		}
	}
	if situation.Hand.Natural() {
		average.EVs[rules.Stand] = (sum[rules.Stand] - weight) / given
	}
	if !average.Drawn && situation.Legal.Has(rules.Surrender) && a.problem.Game.SurrendersEarly(situation.Up) {
		average.EVs[rules.Surrender], given = -0.5, weight
	}
	if len(average.EVs) > 1 {
		average.Margin = (sum[average.Action] - rival) / given
	}
	return average, true
}
