package terminal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

// Replay lets the user step through the timelines on the whole screen. It returns the files that they saved.
func Replay(ctx context.Context, selection replay.Selection, colour bool) (saved []string, err error) {
	v := newViewer(selection, colour)
	err = takeOver(ctx, v, colour, "add --format text")
	return v.saved, err
}

type viewer struct {
	selection     replay.Selection
	colour        bool
	width, height int

	index, step int
	stops       []int
	pictures    [2]heatmap.Map
	windows     [2]heatmap.Window

	message string // shown until the next key
	saved   []string
}

func newViewer(selection replay.Selection, colour bool) *viewer {
	v := &viewer{selection: selection, colour: colour, width: 80, height: 24}
	v.open(0)
	return v
}

func (v *viewer) timeline() *replay.Timeline { return v.selection.Timelines[v.index] }

func (v *viewer) Init() tea.Cmd { return nil }

func (v *viewer) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			v.width, v.height = msg.Width, msg.Height
			v.fitWindows()
			v.goTo(v.step)
		}
	case tea.KeyPressMsg:
		if slices.Contains([]string{"q", "esc", "ctrl+c"}, msg.String()) {
			return v, tea.Quit
		}
		v.message = ""
		v.press(msg.String())
	}
	return v, nil
}

// scrolls are in rows and columns.
var scrolls = map[string][2]int{"h": {0, -4}, "j": {4, 0}, "k": {-4, 0}, "l": {0, 4}}

func (v *viewer) press(key string) {
	timeline := v.timeline()
	switch key {
	case "right", "space":
		v.goTo(v.step + 1)
	case "left":
		v.goTo(v.step - 1)
	case "n", "down":
		next, _ := slices.BinarySearch(v.stops, v.step+1)
		v.goTo(slices.Concat(v.stops, []int{timeline.Last()})[next])
	case "p", "up":
		earlier, _ := slices.BinarySearch(v.stops, v.step)
		v.goTo(slices.Concat([]int{0}, v.stops)[earlier])
	case "home", "g":
		v.goTo(0)
	case "end", "G":
		v.goTo(timeline.Last())
	case "d":
		v.goTo(timeline.Divergence)
	case "tab":
		v.open(v.index + 1)
	case "shift+tab":
		v.open(v.index + len(v.selection.Timelines) - 1)
	case "s":
		v.save(0)
	case "S":
		v.save(len(timeline.Games) - 1)
	case "h", "j", "k", "l":
		for i := range timeline.Games {
			v.windows[i].Rows.Scroll(scrolls[key][0])
			v.windows[i].Cols.Scroll(scrolls[key][1])
		}
	}
}

func (v *viewer) open(index int) {
	v.index = index % len(v.selection.Timelines)
	v.step, v.stops = v.timeline().First, v.timeline().Stops()
	v.fitWindows()
	v.goTo(v.step)
}

// goTo ignores a step that the timeline does not have.
func (v *viewer) goTo(step int) {
	timeline := v.timeline()
	if step < 0 || step > timeline.Last() {
		return
	}
	v.step = step
	for i, g := range timeline.Games {
		v.pictures[i] = pictureOf(g, timeline.Steps[step][i])
	}
	for i := range timeline.Games {
		if step == timeline.Divergence { // show both choices in each window, if they fit
			v.windows[i] = v.windows[0]
			v.windows[i].Show(v.pictures[1-i].Marked)
		}
		v.windows[i].Show(v.pictures[i].Marked)
	}
}

func (v *viewer) save(game int) {
	timeline := v.timeline()
	name, err := saveNew(timeline.FileName(game, v.step), replay.MineFile(v.pictures[game].Position))
	if err != nil {
		v.message = "Cannot save: " + err.Error()
		return
	}
	v.message = "Saved " + name
	if !slices.Contains(v.saved, name) {
		v.saved = append(v.saved, name)
	}
}

// saveNew never replaces a file. If another one has the name, it adds a number.
func saveNew(name string, data []byte) (string, error) {
	stem := strings.TrimSuffix(name, ".mine")
	for n := 2; ; n++ {
		if err := userfile.Create(name, data, 0o666); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
		if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, data) {
			return name, nil
		}
		name = fmt.Sprintf("%s-%d.mine", stem, n)
	}
}
