// Package progress shows how far a long job has got.
package progress

import (
	"io"
	"os"

	"github.com/mattn/go-isatty"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// Bar is a progress bar with the time remaining. It is drawn only on a terminal.
type Bar struct {
	out    io.Writer
	canvas *mpb.Progress // nil unless out is a terminal
	bar    *mpb.Bar
}

// Start begins a bar that counts up to total things, named in the plural.
func Start(out io.Writer, total int64, things string) *Bar {
	if file, ok := out.(*os.File); !ok || !isatty.IsTerminal(file.Fd()) {
		return &Bar{out: out}
	}
	// A line as wide as the terminal would wrap when Ctrl-C is echoed, and stay behind.
	const width = 30
	canvas := mpb.New(mpb.WithOutput(out), mpb.WithWidth(width))
	// A bar that is told its total only later does not end when it is full, so
	// messages can pass through it until Close.
	bar := canvas.New(0, mpb.BarStyle().Lbound("").Filler("█").Tip("█").Padding("░").Rbound(""),
		mpb.PrependDecorators(decor.Percentage(decor.WC{W: len("100 %")})),
		mpb.AppendDecorators(decor.CountersNoUnit("%d of %d "+things+", "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")),
	)
	bar.SetTotal(total, false)
	return &Bar{out: out, canvas: canvas, bar: bar}
}

// Add counts n more things as done.
func (b *Bar) Add(n int) {
	if b.canvas != nil {
		b.bar.IncrBy(n)
	}
}

// Write prints whole lines above the bar.
func (b *Bar) Write(lines []byte) (int, error) {
	if b.canvas != nil {
		return b.canvas.Write(lines)
	}
	return b.out.Write(lines)
}

// Close erases the bar.
func (b *Bar) Close() {
	if b.canvas != nil {
		b.bar.Abort(true)
		b.canvas.Wait()
	}
}
