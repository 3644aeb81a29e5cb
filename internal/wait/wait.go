// Package wait bounds waiting: for a condition, and for a stream to move.
package wait

import (
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/units"
)

type passing struct{ error }

func (p passing) Unwrap() error { return p.error }

// Again marks err as one that may pass, so that Until tries again. It leaves nil alone.
func Again(err error) error {
	if err == nil {
		return nil
	}
	return passing{err}
}

// Until calls try until it returns nil or an error that is not marked with Again.
// When limit has passed it returns the last such error. try is called at least once.
func Until(ctx context.Context, limit time.Duration, try func() error) error {
	deadline := time.Now().Add(limit)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := try()
		var again passing
		if !errors.As(err, &again) {
			return err
		}
		if time.Until(deadline) <= pause {
			return again.error
		}
		select {
		case <-ctx.Done():
			return again.error
		case <-time.After(pause):
		}
	}
}

// ErrStalled is the cause of a Watchdog's cancellation.
var ErrStalled = errors.New("nothing moved")

// Watchdog cancels a context when no progress is made for a time, so a slow stream lives and a stalled one fails.
type Watchdog struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	limit  time.Duration
	timer  *time.Timer
}

// Watch starts a Watchdog. The caller must Stop it.
func Watch(parent context.Context, limit time.Duration) (context.Context, *Watchdog) {
	ctx, cancel := context.WithCancelCause(parent)
	timer := time.AfterFunc(limit, func() { cancel(fmt.Errorf("%w for %s (timeout)", ErrStalled, units.Duration(limit))) })
	return ctx, &Watchdog{ctx, cancel, limit, timer}
}

// Progress starts the time anew.
func (w *Watchdog) Progress() { w.timer.Reset(w.limit) }

// Pause stops the time until the next Progress, while the caller is the one being waited for.
func (w *Watchdog) Pause() { w.timer.Stop() }

// Stop ends the watch and its context.
func (w *Watchdog) Stop() {
	w.timer.Stop()
	w.cancel(nil)
}

// Explain replaces the "context canceled" that a stall causes with the stall.
func (w *Watchdog) Explain(err error) error {
	if cause := context.Cause(w.ctx); err != nil && errors.Is(cause, ErrStalled) {
		return cause
	}
	return err
}
