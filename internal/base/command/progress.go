package command

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// Bar is a progress bar with the time remaining. It is drawn only on a terminal.
type Bar struct {
	out    io.Writer
	canvas *mpb.Progress // nil unless out is a terminal
	bar    *mpb.Bar
	pace   pace
}

// StartBar begins a bar that counts up to total things, named in the plural.
func StartBar(out io.Writer, total int64, things string) *Bar {
	if file, ok := out.(*os.File); !ok || !isatty.IsTerminal(file.Fd()) {
		return &Bar{out: out}
	}
	// A line as wide as the terminal would wrap when Ctrl-C is echoed, and stay behind.
	const width = 30
	b := &Bar{out: out, canvas: mpb.New(mpb.WithOutput(out), mpb.WithWidth(width)), pace: pace{since: time.Now(), total: total}}
	// A bar that is told its total only later does not end when it is full, so
	// messages can pass through it until Close.
	b.bar = b.canvas.New(0, mpb.BarStyle().Lbound("").Filler("█").Tip("█").Padding("░").Rbound(""),
		mpb.PrependDecorators(decor.Percentage(decor.WC{W: len("100 %")})),
		mpb.AppendDecorators(decor.CountersNoUnit("%d of %d "+things), decor.Any(b.timeLeft)),
	)
	b.bar.SetTotal(total, false)
	drawn.Store(b)
	return b
}

func (b *Bar) timeLeft(decor.Statistics) string {
	if seconds, known := b.pace.remaining(time.Now()); known {
		return ", " + Roughly(seconds) + " left"
	}
	return ""
}

// ExpectSkips says how many things in all will take no work, if that is known.
func (b *Bar) ExpectSkips(n int64) {
	b.pace.mutex.Lock()
	defer b.pace.mutex.Unlock()
	b.pace.skippable = n
}

// Add counts n more things as done.
func (b *Bar) Add(n int) { b.Advance(n, 0) }

// Advance counts things as done, and others as skipped: those took no work, so
// they say nothing about the time remaining.
func (b *Bar) Advance(done, skipped int) {
	if b.canvas != nil {
		b.pace.add(time.Now(), int64(done), int64(skipped))
		b.bar.IncrBy(done + skipped)
	}
}

// Write prints whole lines above the bar.
func (b *Bar) Write(lines []byte) (int, error) {
	if b.canvas != nil {
		return b.canvas.Write(lines)
	}
	return b.out.Write(lines)
}

// drawn is the bar on the terminal, which has room for one.
var drawn atomic.Pointer[Bar]

// AboveBar returns the bar that is being drawn on out, or else out itself.
func AboveBar(out io.Writer) io.Writer {
	if b := drawn.Load(); b != nil && b.out == out {
		return b
	}
	return out
}

// Close erases the bar.
func (b *Bar) Close() {
	if b.canvas != nil {
		drawn.Store(nil)
		b.bar.Abort(true)
		b.canvas.Wait()
	}
}

// pace tells the time remaining from the things that took work.
type pace struct {
	mutex         sync.Mutex
	since         time.Time // when work began
	total         int64
	done, skipped int64
	skippable     int64
}

func (p *pace) add(now time.Time, done, skipped int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done, p.skipped = p.done+done, p.skipped+skipped
	if p.done == 0 {
		p.since = now
	}
}

// remaining returns false until there is a pace to go by.
func (p *pace) remaining(now time.Time) (seconds float64, known bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.done == 0 {
		return 0, false
	}
	left := max(0, p.total-p.done-max(p.skipped, p.skippable))
	return now.Sub(p.since).Seconds() * float64(left) / float64(p.done), true
}

// Roughly spells an estimated time in the one unit that suits it.
func Roughly(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86_400, 365 * 86_400
	switch {
	case seconds < 2*minute:
		return fmt.Sprintf("%.0f s", max(1, seconds))
	case seconds < 2*hour:
		return fmt.Sprintf("%.0f min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.1f h", seconds/hour)
	case seconds < 2*year:
		return fmt.Sprintf("%.1f days", seconds/day)
	default:
		return fmt.Sprintf("%.0f years", seconds/year)
	}
}
