package fast

import (
	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/lattice"
	"github.com/upcard-go/upcard/rules"
)

// Answers remember what one policy does in one game. A policy never sees the shoe,
// so they serve a whole batch. They are for one worker at a time.
type Answers struct {
	// The actions are by upcard less one, the rank that was split or 0, and the hand.
	actions [composition.NumRanks][composition.NumRanks + 1][lattice.Size]rules.Action
}

// Remember has the worker use and add to answers, which may be nil, in [Worker.Round].
func (w *Worker) Remember(answers *Answers) { w.answers = answers }

// recall returns the action that is remembered for a hand, or 0.
func (a *Answers) recall(up, splitFrom composition.Rank, hand lattice.Index) rules.Action {
	if a == nil {
		return 0
	}
	return a.actions[up-1][splitFrom][hand]
}

// ask returns the policy's action, and keeps the first error for the solve's end.
func (w *Worker) ask(situation rules.Situation, splitFrom composition.Rank, hand lattice.Index) rules.Action {
	action, err := w.problem.Ask(situation)
	if w.fail(err); w.answers != nil && err == nil {
		w.answers.actions[situation.Up-1][splitFrom][hand] = action
	}
	return action
}
