package ev

import (
	"context"
	"iter"
	"sync"

	"github.com/upcard-go/upcard/composition"
	"github.com/upcard-go/upcard/internal/fast"
	"github.com/upcard-go/upcard/rules"
)

// Batch values a round from each of a stream of shoes, as [Round] does, and yields
// the results in order. It gives each core a shoe of its own, reads only a few
// shoes ahead, and yields a result without waiting for the next shoe to arrive.
//
// A shoe that fails yields its error, with a Result that holds only that shoe, and the
// rest go on. Bad rules or options, or a cancelled context, yield one error and end
// the stream.
//
// shoes runs on another goroutine, and the loop does not end until it has returned:
// if it can block, have it watch ctx, and cancel that before leaving the loop early.
func Batch(ctx context.Context, game rules.Rules, shoes iter.Seq[composition.Shoe], options ...Option) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		r, err := newRequest(game, game.Shoe(), options)
		if err != nil {
			yield(Result{}, err)
			return
		}
		var group sync.WaitGroup
		defer group.Wait()
		running, stop := context.WithCancel(ctx)
		defer stop()

		const readAhead = 4 // shoes for each worker, so that none waits for the slowest
		inOrder, work := make(chan *batchItem, readAhead*r.workers), make(chan *batchItem, readAhead*r.workers+2)
		group.Go(func() { feed(running, shoes, inOrder, work) })
		for range r.workers {
			group.Go(func() { r.serve(running, work) })
		}
		for item := range inOrder {
			<-item.done
			if ctx.Err() != nil {
				break
			}
			if !yield(item.result, item.err) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Result{}, err)
		}
	}
}

type batchItem struct {
	shoe   composition.Shoe
	result Result
	err    error
	done   chan struct{}
}

// feed queues each shoe for its place in the output, then for a worker.
func feed(ctx context.Context, shoes iter.Seq[composition.Shoe], inOrder, work chan<- *batchItem) {
	defer close(inOrder)
	defer close(work)
	for shoe := range shoes {
		item := &batchItem{shoe: shoe, done: make(chan struct{})}
		select {
		case inOrder <- item:
			work <- item
		case <-ctx.Done():
			return
		}
	}
}

func (r *request) serve(ctx context.Context, work <-chan *batchItem) {
	var answers *fast.Answers
	if r.Policy != nil {
		answers = new(fast.Answers)
	}
	for item := range work {
		own := r.on(item.shoe)
		own.answers = answers
		if item.err = own.Validate(); item.err == nil {
			item.result, item.err = own.round(ctx)
		}
		if item.err != nil {
			item.result = Result{shoe: item.shoe}
		}
		close(item.done)
	}
}
