package strategy

import (
	"context"
	"slices"

	"github.com/upcard-go/upcard/rules"
)

// leastGain is the smallest change in a round's EV that is not taken for rounding.
const leastGain = 1e-14

// candidates are the cells worth trying, simplest first. A split never has a
// fallback, because people read "Ph" in two ways: the total's row stands in.
var candidates = func() (cells []Cell) {
	const stand, hit, double, split, surrender = rules.Stand, rules.Hit, rules.Double, rules.Split, rules.Surrender
	for _, actions := range [][]rules.Action{
		{stand}, {hit}, {double, stand}, {double, hit}, {split},
		{surrender, stand}, {surrender, hit}, {surrender, split},
		{surrender, double, stand}, {surrender, double, hit}, {double, surrender, stand}, {double, surrender, hit},
	} {
		cells = append(cells, NewCell(actions...))
	}
	return cells
}()

// An optimiser improves a layout one cell at a time.
//
// No hand meets the same cell twice, so the exact gain from changing a cell is the
// sum over its hands of their reach times the change in their worth. One pass
// through the column therefore prices every single change.
type optimiser struct {
	*pass
	cells   layout
	choices [slotCount][]Cell // empty for a slot that is not to be changed
	dealt   []float64
	// Each class's worths, summed with the weights of the layout's own reach, and
	// with those of dealt. The second settle what the layout never reaches.
	reached, supposed []worths
}

// newOptimiser works on the first few slots of a layout.
func newOptimiser(c *column, cells layout, slots slot) *optimiser {
	o := &optimiser{
		pass: c.newPass(), cells: cells, dealt: c.dealtChances(),
		reached: make([]worths, len(c.classes)), supposed: make([]worths, len(c.classes)),
	}
	for at := range slots {
		var possible rules.ActionSet
		for _, id := range c.members[at] {
			for action := range c.classes[id].legal.All() {
				if action != rules.Split || c.classes[id].own == at {
					possible = possible.With(action)
				}
			}
		}
		o.choices[at] = slices.DeleteFunc(slices.Clone(candidates), func(cell Cell) bool {
			return slices.ContainsFunc(cell.Actions(), func(action rules.Action) bool { return !possible.Has(action) })
		})
	}
	return o
}

// seed fills the layout from the values of best play by composition.
func (o *optimiser) seed() {
	o.chooseFreely()
	o.sumByClass(o.supposed, o.dealt)
	o.settleUnreached()
}

// improve changes cells until no single change raises the EV, and returns that EV.
func (o *optimiser) improve(ctx context.Context) float64 {
	for {
		ev := o.follow(&o.cells)
		o.trace()
		o.sumByClass(o.reached, o.reach)
		o.sumByClass(o.supposed, o.dealt)
		if ctx.Err() != nil || !o.makeBestChange() && !o.settleUnreached() {
			return ev
		}
	}
}

func (o *optimiser) sumByClass(sums []worths, weights []float64) {
	clear(sums)
	for node, weight := range weights {
		if weight > 0 {
			for action, worth := range o.worths(node) {
				sums[o.classOf[node]][action] += weight * worth
			}
		}
	}
}

// gain returns what a change of one cell adds to the EV, and whether it alters any
// decision that is reached.
func (o *optimiser) gain(at slot, cell Cell) (gain float64, matters bool) {
	changed := o.cells
	changed[at] = cell
	for _, id := range o.members[at] {
		if before, after := o.decide(id, &o.cells), o.decide(id, &changed); before != after {
			gain += o.reached[id][after] - o.reached[id][before]
			matters = matters || o.reached[id] != worths{}
		}
	}
	return gain, matters
}

func (o *optimiser) makeBestChange() bool {
	best, bestSlot, bestCell := 0.0, noSlot, Cell{}
	for at, choices := range o.choices {
		for _, cell := range choices {
			if gain, _ := o.gain(slot(at), cell); gain > best+leastGain {
				best, bestSlot, bestCell = gain, slot(at), cell
			}
		}
	}
	o.cells[bestSlot] = bestCell
	return bestSlot != noSlot
}

// settleUnreached makes the changes that cost nothing, but are right for a hand or
// a fallback that the layout never comes to. It reports whether there were any.
func (o *optimiser) settleUnreached() (changed bool) {
	for at := range slotCount {
		before := o.cells[at]
		for _, cell := range o.choices[at] {
			if _, matters := o.gain(at, cell); !matters && o.prefers(at, cell, o.cells[at]) {
				o.cells[at] = cell
			}
		}
		changed = changed || o.cells[at] != before
	}
	return changed
}

// prefers reports whether a cell would serve its hands better than the current one:
// as they are, and if they could not double or surrender. A tie goes to the simpler.
func (o *optimiser) prefers(at slot, cell, current Cell) bool {
	lead := 0.0
	for _, id := range o.members[at] {
		plain := o.situations[id]
		plain.Legal = plain.Legal.Without(rules.Double).Without(rules.Surrender)
		for _, situation := range [...]rules.Situation{o.situations[id], plain} {
			lead += o.supposed[id][follow(situation, cell, Cell{})] - o.supposed[id][follow(situation, current, Cell{})]
		}
	}
	simpler := slices.Index(candidates, cell) < slices.Index(candidates, current)
	return current == Cell{} || lead > leastGain || lead == 0 && simpler
}
