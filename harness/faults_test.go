package harness_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// shortClock is still thousands of times what a steady solver needs.
const shortClock = time.Second

// faults are keyed by what their error says.
var faults = map[string]func(context.Context) error{
	"broken":              func(context.Context) error { return errors.New("broken") },
	"panic: oops":         func(context.Context) error { panic("oops") },
	"ended its goroutine": func(context.Context) error { runtime.Goexit(); return nil },
}

// hang returns a fault that ignores its context, and a function that frees the
// solvers caught in it and checks that they are then closed.
func hang(t *testing.T) (fault func(context.Context) error, release func(*stubFactory)) {
	t.Helper()
	released := make(chan struct{})
	return func(context.Context) error { <-released; return nil }, func(stubs *stubFactory) {
		close(released)
		synctest.Wait()
		assert.True(t, stubs.allClosed())
	}
}

// inChoose returns stubs that misbehave in every choice.
func inChoose(misbehave func(context.Context) error) *stubFactory {
	return &stubFactory{before: func(ctx context.Context, call string) error {
		if call == "Choose" {
			return misbehave(ctx)
		}
		return nil
	}}
}

func TestAFailureCostsAtMostItsOwnGame(t *testing.T) {
	for says, fault := range faults {
		for _, call := range []string{"Begin", "Choose", "End", "Close"} {
			t.Run(call+" "+says, func(t *testing.T) {
				faulty := failingOnce(call, fault)
				got, want := runWithOneFault(t, faulty, planOf(20))
				assert.True(t, faulty.allClosed())
				if call != "Close" {
					require.ErrorContains(t, got.Fault, says)
					assert.EqualValues(t, 2, faulty.made.Load(), "a new solver plays on")
					want.Fault = got.Fault
				}
				if call == "Begin" || call == "Choose" {
					want.Outcome, want.Opened, want.Moves = board.Crash, 0, 0
				}
				assert.Equal(t, want, got)
			})
		}
	}
}

func TestAPanicNamesItsLine(t *testing.T) {
	got, _ := runWithOneFault(t, failingOnce("Choose", func(context.Context) error {
		var none []error
		return none[runtime.NumCPU()]
	}), planOf(1))
	require.Error(t, got.Fault)
	assert.Regexp(t, `index out of range.*faults_test\.go:\d+\)$`, got.Fault.Error())
}

func TestAFailedSolversContextEndsBeforeTheNextGame(t *testing.T) {
	var contexts []context.Context
	faulty := inChoose(func(ctx context.Context) error {
		for _, earlier := range contexts {
			assert.Error(t, earlier.Err())
		}
		contexts = append(contexts, ctx)
		return errors.Join(ctx.Err(), errors.ErrUnsupported)
	})
	_, err := run(t.Context(), planOf(2, faulty.entrant("a")), harness.Options{Workers: 1})
	require.NoError(t, err)
	assert.Len(t, contexts, 4)
}

func TestASolverThatCannotBeMadeStopsTheRun(t *testing.T) {
	for says, fault := range faults {
		others := new(stubFactory)
		_, err := run(t.Context(), planOf(1e9, others.entrant("a"), failingOnce("New", fault).entrant("b")), harness.Options{Workers: 3})
		require.ErrorContains(t, err, "solver b cannot start")
		require.ErrorContains(t, err, says)
		assert.Equal(t, others.made.Load(), others.closed.Load())
	}
}

func TestASolverThatNeverAnswersTimesOutAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fault, release := hang(t)
		faulty, plan := lateInOneGame("Choose", fault), planOf(20)
		defer release(faulty)
		plan.Clock = shortClock
		got, _ := runWithOneFault(t, faulty, plan)
		require.ErrorContains(t, got.Fault, "did not answer")
		assert.Equal(t, harness.Record{Entrant: 1, Seed: 1, Outcome: board.Timeout, Clocked: true, Fault: got.Fault}, got)
	})
}

func TestAGameThatRanShortOfTimeCountsAsItGoesAlone(t *testing.T) {
	for name, late := range map[string]func(solver.Turn) (solver.Answer, error){
		"timeout": func(turn solver.Turn) (solver.Answer, error) {
			time.Sleep(turn.Left + time.Millisecond)
			return reader{}.Choose(turn)
		},
		"hurried": func(turn solver.Turn) (solver.Answer, error) {
			answer, err := reader{}.Choose(turn)
			answer.Hurried = true
			return answer, err
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			ends, crowded := 0, true
			faulty := &stubFactory{end: func(solver.Result) { ends++ }, choose: func(turn solver.Turn) (solver.Answer, error) {
				if crowded {
					crowded = false
					return late(turn)
				}
				return reader{}.Choose(turn)
			}}
			plan := planOf(3)
			plan.Clock = shortClock
			got, want := runWithOneFault(t, faulty, plan)
			assert.Equal(t, want, got, name)
			assert.Equal(t, 6, ends, "the first try does not show the layout")
		})
	}
}

func TestCallsOffTheClockHaveALimitToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fault, release := hang(t)
		slowNew := failingOnce("New", fault)
		_, err := run(t.Context(), planOf(1, slowNew.entrant("a")), harness.Options{Workers: 1})
		require.ErrorContains(t, err, "solver a cannot start: the solver did not answer")
		release(slowNew)

		for call, timesOut := range map[string]bool{"Begin": true, "End": false, "Close": false} {
			fault, release := hang(t)
			faulty := failingOnce(call, fault)
			if timesOut {
				faulty = lateInOneGame(call, fault)
			}
			got, _ := runWithOneFault(t, faulty, planOf(1))
			assert.Equal(t, timesOut, got.Outcome == board.Timeout, call)
			release(faulty)
		}
	})
}

func TestAFewStuckSolversStopTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fault, release := hang(t)
		stuck := inChoose(fault)
		defer release(stuck)
		plan := planOf(1000, stuck.entrant("a"))
		plan.Clock = time.Millisecond
		_, err := run(t.Context(), plan, harness.Options{Workers: 2})
		require.ErrorContains(t, err, "exec:")
		assert.GreaterOrEqual(t, stuck.made.Load(), int64(4))
		assert.LessOrEqual(t, stuck.made.Load(), int64(6))
	})
}

func TestSolversThatStopWhenToldNeverStopTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		obedient := inChoose(func(ctx context.Context) error {
			<-ctx.Done()
			time.Sleep(10 * time.Millisecond) // winding down
			return nil
		})
		plan := planOf(8, obedient.entrant("a"))
		plan.Clock = time.Millisecond
		records, err := run(t.Context(), plan, harness.Options{Workers: 8})
		require.NoError(t, err)
		require.Len(t, records, 16)
		for _, r := range records {
			assert.Equal(t, board.Timeout, r.Outcome)
		}
		assert.True(t, obedient.allClosed())
	})
}

func TestCancellingLeavesAStuckSolverAndRecordsNoForfeit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		fault, release := hang(t)
		stuck := inChoose(func(ctx context.Context) error { cancel(); return fault(ctx) })
		defer release(stuck)
		records, err := run(ctx, planOf(10, steady("a"), stuck.entrant("b")), harness.Options{Workers: 1})
		require.ErrorIs(t, err, context.Canceled)
		require.Len(t, records, 1)
		assert.Zero(t, records[0].Entrant)
	})
}
