package ev

import (
	"context"
	"runtime"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/lanes"
)

// A batchWorker values some of a batch's shoes, several at once where it can.
type batchWorker struct {
	*request
	solver *lanes.Solver // once a shoe has suited it
}

// serve values shoes until there are no more. It never waits for more to fill the lanes.
func (w *batchWorker) serve(ctx context.Context, work <-chan *batchItem) {
	together := make([]*batchItem, 0, lanes.Width)
	for item := range work {
		for together = together[:0]; item != nil; item = waiting(work) {
			// A round alone also reports a bad shoe, or a cancelled context.
			if own := w.on(item.shoe); ctx.Err() != nil || !lanes.Suits(&own.Problem) {
				item.finish(own.checkedRound(ctx))
			} else if together = append(together, item); len(together) == lanes.Width {
				break
			}
		}
		if len(together) > 0 {
			w.inLanes(together)
		}
	}
	if w.solver != nil {
		w.solver.Release()
	}
}

// waiting returns the next item, or nil if none has arrived.
func waiting(work <-chan *batchItem) *batchItem {
	if len(work) == 0 {
		runtime.Gosched() // with every core busy, the feeder may only lack a turn
	}
	select {
	case item := <-work:
		return item
	default:
		return nil
	}
}

func (r *request) checkedRound(ctx context.Context) (Result, error) {
	if err := r.Validate(); err != nil {
		return Result{}, err
	}
	return r.round(ctx)
}

func (w *batchWorker) inLanes(items []*batchItem) {
	if w.solver == nil {
		w.solver = lanes.Acquire(&w.Problem)
	}
	shoes := make([]composition.Shoe, 0, lanes.Width)
	for _, item := range items {
		shoes = append(shoes, item.shoe)
	}
	rounds, err := w.solver.Rounds(shoes)
	for lane, item := range items {
		if err != nil && len(items) > 1 {
			// A policy may fail on a hand that only some of the shoes hold.
			w.inLanes(items[lane : lane+1])
			continue
		}
		result := newResult(&w.Problem)
		result.shoe, result.byUpcard = item.shoe, rounds[lane]
		item.finish(result, err)
	}
}
