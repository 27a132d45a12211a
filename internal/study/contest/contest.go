// Package contest judges a folder of Java entries: it builds them, notes which
// rules they break, and ranks them.
package contest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

const (
	enginePrefix = "Stroj_"
	// maxEngines is how many classes of one ZIP or folder play. The rules allow one.
	maxEngines = 5
)

// Entry is an engine that was handed in, or a ZIP or folder that holds none.
type Entry struct {
	// File is the name of the ZIP or folder.
	File string
	// Class is empty if none was found.
	Class string
	// Flags are the rules that the entry breaks. It plays nevertheless.
	Flags []string
	// Err says why the entry cannot play.
	Err error

	path, label string
	strategy    solver.Strategy
}

// Find lists the entries in a folder by name, but for the run folder out, unless that is an entry.
func Find(dir, out string) ([]Entry, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%w: give the folder that holds the entries", err)
	}
	var entries []Entry
	for _, file := range files {
		if jdk.IsLitter(file.Name()) {
			continue
		}
		path := filepath.Join(dir, file.Name())
		if found := enginesOf(path); found[0].Class != "" || !userfile.Same(path, out) {
			entries = append(entries, found...)
		}
	}
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Class != "" }) {
		return nil, fmt.Errorf("%s holds no entries: give a folder of ZIPs or folders, each with a %sNAME.java", dir, enginePrefix)
	}
	label(entries)
	return entries, nil
}

func enginesOf(path string) []Entry {
	file := userfile.Printable(filepath.Base(path))
	bundle, err := jdk.Open(path)
	if err == nil && len(bundle.Classes(enginePrefix)) == 0 {
		if inner := onlyZip(path); inner != "" {
			path = inner
			bundle, err = jdk.Open(path)
		}
	}
	if err != nil {
		return []Entry{{File: file, Err: err}}
	}
	engines := distinct(bundle.Classes(enginePrefix))
	if len(engines) == 0 || len(engines) > maxEngines {
		return []Entry{{File: file, Err: fmt.Errorf("it holds %d files called %sNAME.java: hand in exactly one", len(engines), enginePrefix)}}
	}
	entries := make([]Entry, len(engines))
	for i, class := range engines {
		entries[i] = Entry{File: file, Class: class.String(), Flags: namingFlags(bundle, path, class, len(engines)), path: path}
	}
	return entries
}

// onlyZip returns the one ZIP in a folder, since course sites give each upload a folder.
func onlyZip(dir string) string {
	files, _ := os.ReadDir(dir) // no folder, no ZIP
	files = slices.DeleteFunc(files, func(f os.DirEntry) bool {
		return jdk.IsLitter(f.Name()) || !strings.EqualFold(filepath.Ext(f.Name()), ".zip")
	})
	if len(files) != 1 {
		return ""
	}
	return filepath.Join(dir, files[0].Name())
}

// distinct drops repeated classes, and all class files if there is a source.
func distinct(classes []jdk.Class) (kept []jdk.Class) {
	seen := make(map[string]bool)
	for _, c := range classes {
		if !seen[c.String()] && c.Compiled() == classes[0].Compiled() {
			seen[c.String()], kept = true, append(kept, c)
		}
	}
	return kept
}

// label calls each entry by its class, with its file if that is needed to tell it apart.
func label(entries []Entry) {
	namesakes, taken := make(map[string]int), make(map[string]bool)
	for _, e := range entries {
		namesakes[e.Class]++
	}
	for i := range entries {
		e := &entries[i]
		e.label = fmt.Sprintf("%.100s", userfile.Printable(e.Class))
		if namesakes[e.Class] > 1 {
			e.label += fmt.Sprintf(" (%.100s)", e.File)
		}
		for taken[e.label] {
			e.label += "'"
		}
		taken[e.label] = true
	}
}

// Build compiles the entries and looks for what the rules forbid. It calls done
// after each, one call at a time. An entry's failure is its own: Build fails
// only if it is stopped, or by a fault of the machine.
func Build(ctx context.Context, entries []Entry, done func()) error {
	bridge, err := jdk.MinesweeperBridge(ctx)
	if err != nil {
		return err
	}
	var mutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range entries {
		group.Go(func() error {
			e := &entries[i]
			if e.Err == nil {
				e.Err = e.build(ctx, bridge)
			}
			if errors.Is(e.Err, jdk.ErrMachine) {
				return fmt.Errorf("while building %s: %w", e.File, e.Err)
			}
			mutex.Lock()
			defer mutex.Unlock()
			done()
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}

func (e *Entry) build(ctx context.Context, bridge *jdk.Bridge) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	program, err := jdk.Load(e.path, e.Class)
	if err != nil {
		return err
	}
	build, err := bridge.Build(ctx, program)
	if err != nil {
		return err
	}
	flags, err := useFlags(ctx, build)
	if err != nil {
		return err
	}
	e.Flags = append(e.Flags, flags...)
	e.strategy, err = bot.Java(e.Class, e.path, bot.Options{})
	return err
}

// Entrants returns the entries that can play, after the random engine.
func Entrants(entries []Entry) []harness.Entrant {
	entrants := []harness.Entrant{{Strategy: builtin.Random()}}
	for _, e := range entries {
		if e.Err == nil {
			entrants = append(entrants, harness.Entrant{Label: e.label, Strategy: e.strategy})
		}
	}
	return entrants
}

// Results is how a contest ended. It has the shape that it has as JSON.
type Results struct {
	Rounds   int64     `json:"rounds"`
	Seed     int64     `json:"seed"`
	MaxTotal float64   `json:"max_total"`
	Ranking  []Place   `json:"ranking"`
	Failed   []Failure `json:"failed"`
}

// Place is how an engine did. The random engine has no File.
type Place struct {
	Rank   int     `json:"rank"`
	Solver string  `json:"solver"`
	File   string  `json:"file"`
	Total  float64 `json:"total"`
	// Low and High are the 95% interval of the total to expect from as many rounds.
	Low      float64  `json:"low"`
	High     float64  `json:"high"`
	Forfeits int64    `json:"forfeits"`
	Flags    []string `json:"flags"`
}

// Failure is an entry that did not play.
type Failure struct {
	Solver string   `json:"solver"`
	File   string   `json:"file"`
	Error  string   `json:"error"`
	Flags  []string `json:"flags"`
}

// Judge joins the entries with the summary of their plan's games.
func Judge(entries []Entry, plan harness.Plan, summary *harness.Summary) Results {
	rounds := float64(plan.Games)
	r := Results{Rounds: plan.Games, Seed: plan.Seed, MaxTotal: rounds * summary.MaxScore, Failed: []Failure{}}
	byLabel := make(map[string]Entry)
	for _, e := range entries {
		byLabel[e.label] = e
		if e.Err != nil {
			r.Failed = append(r.Failed, Failure{e.Class, e.File, e.Err.Error(), append([]string{}, e.Flags...)})
		}
	}
	for i, s := range summary.Standings {
		e := byLabel[s.Label]
		place := Place{Rank: i + 1, Solver: s.Label, File: e.File, Total: rounds * s.Score.Value, Flags: append([]string{}, e.Flags...)}
		if i > 0 && s.Score.Value == summary.Standings[i-1].Score.Value {
			place.Rank = r.Ranking[i-1].Rank
		}
		place.Low, place.High = rounds*s.Score.Low, rounds*s.Score.High
		for b := range summary.Boards {
			place.Forfeits += int64(summary.Find(harness.Key{Measure: harness.Forfeits, Solver: s.Label, Board: b}).Value)
		}
		r.Ranking = append(r.Ranking, place)
	}
	return r
}
