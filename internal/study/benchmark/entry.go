package benchmark

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/store/moves"
)

// Each entry is a folder. Beside its entry.json it has a TRACK.csv.gz for each track, which is a file of games
// played elsewhere, less the columns that the plan gives: a board's games come in order, with its name first.
//
//go:embed entries
var entryFiles embed.FS

const entryFile = "entry.json"

func (t Track) gamesFile() string { return string(t) + ".csv.gz" }

// An Entry is a solver whose games are kept, for others to be set beside.
type Entry struct {
	Label string `json:"label"`
	// About says which program played, with its commit and its setting, and how.
	About string `json:"about"`
	// Strategy, Revision and Settings are those of a built-in solver.
	Strategy string            `json:"strategy,omitempty"`
	Revision int               `json:"revision,omitempty"`
	Settings map[string]string `json:"settings,omitempty"`
	Assisted bool              `json:"referee_deduced"`
	Runs     map[Track]Run     `json:"runs"`

	folder string
}

// Run says where an entry's games of a track come from.
type Run struct {
	// Digest and Machine are empty if sweeplab was not the referee. About then says who was.
	Digest  string `json:"digest,omitempty"`
	Machine string `json:"machine,omitempty"`
	About   string `json:"about,omitempty"`
}

// Entries returns the reference entries.
func Entries() ([]Entry, error) {
	folders, err := entryFiles.ReadDir("entries")
	entries := make([]Entry, len(folders))
	for i := 0; i < len(folders) && err == nil; i++ {
		entries[i].folder = "entries/" + folders[i].Name() + "/"
		err = readEntry(entryFiles, entries[i].folder+entryFile, &entries[i])
	}
	return entries, err
}

func readEntry(files fs.FS, name string, e *Entry) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, e)
}

// input returns an entry's first games on each board of a track.
func (e Entry) input(t Track, games int64) (harness.Input, error) {
	packed, err := entryFiles.ReadFile(e.folder + t.gamesFile())
	if err != nil {
		return harness.Input{}, err
	}
	file, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return harness.Input{}, err
	}
	stored, err := io.ReadAll(file)
	header, rows, _ := strings.Cut(string(stored), "\n")
	text := []byte("seed,start," + header + "\n")
	for _, b := range t.Boards() {
		game, name, start := int64(0), b.Name()+",", ","+b.Start().String()+","
		for row := range strings.Lines(rows) {
			if game < games && strings.HasPrefix(row, name) {
				text = append(append(strconv.AppendInt(text, b.Seed(Seed, game), 10), start...), row...)
				game++
			}
		}
	}
	return harness.Input{Path: "of reference entry " + e.Label, Label: e.Label, Text: string(text)}, err
}

// summarize sums up the entries that have played a track, and further inputs.
func summarize(ctx context.Context, t Track, games int64, entries []Entry, baseline string, inputs ...harness.Input) (*harness.Summary, error) {
	for _, e := range entries {
		if _, played := e.Runs[t]; played {
			input, err := e.input(t, games)
			if err != nil {
				return nil, fmt.Errorf("reference entry %s: %w", e.Label, err)
			}
			inputs = append(inputs, input)
		}
	}
	summary, err := harness.Summarize(ctx, inputs, baseline)
	if err != nil {
		return nil, err
	}
	copy(summary.BoardLabels, t.boardLabels())
	for i := range summary.Standings {
		s := &summary.Standings[i]
		if n := slices.IndexFunc(entries, func(e Entry) bool { return e.Label == s.Label }); n >= 0 {
			s.Strategy, s.Revision, s.Settings, s.Assisted = entries[n].Strategy, entries[n].Revision, entries[n].Settings, &entries[n].Assisted
		}
	}
	return summary, nil
}

// Leaderboard sums up the reference entries' games of a track.
func Leaderboard(ctx context.Context, t Track) (*harness.Summary, error) {
	entries, err := Entries()
	if err != nil {
		return nil, err
	}
	return summarize(ctx, t, Games, entries, "")
}

// Enter makes an entry's folder from a benchmark's. If the entry is there already,
// it keeps the tracks that were not played now, and what it says about itself unless that is given.
func Enter(ctx context.Context, from, folder, about string) error {
	e := Entry{Runs: map[Track]Run{}}
	if err := readEntry(os.DirFS(folder), entryFile, &e); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	tracks := TracksIn(from)
	e.About = cmp.Or(about, e.About)
	if e.About == "" || len(tracks) == 0 {
		return errors.New("an entry needs a folder that bench wrote, and words on which program played")
	}
	files := make(map[string][]byte)
	for _, t := range tracks {
		var err error
		files[t.gamesFile()], err = e.take(ctx, t, t.Folder(from))
		if err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(e, "", "  ")
	files[entryFile], err = append(text, '\n'), cmp.Or(err, os.MkdirAll(folder, 0o777))
	for name, contents := range files {
		if err == nil {
			err = userfile.Write(filepath.Join(folder, name), contents)
		}
	}
	return err
}

// take notes who played a track's run, and returns its games as they are stored.
func (e *Entry) take(ctx context.Context, t Track, dir string) ([]byte, error) {
	run, err := harness.Open(dir)
	if err != nil {
		return nil, err
	}
	plan := run.Plan
	if run.Digest == "" || len(plan.Entrants) != 1 || !slices.EqualFunc(plan.Boards, t.Boards(), sameBoard) ||
		plan.Seed != Seed || plan.Games != Games || plan.Clock != t.clock() || plan.Shard != (harness.Shard{}) || !plan.Audit {
		return nil, fmt.Errorf("%s is not the whole %s track: let bench finish it, without --quick, -s or --shard", dir, t)
	}
	luck, rows := moves.NewLuck(len(plan.Boards)), make([][]byte, len(plan.Boards))
	err = run.Read(ctx, func(records []harness.Record) error {
		addLuck(luck, records)
		for _, r := range records {
			rows[r.Board] = fmt.Appendf(rows[r.Board], "%s,%v,%d,%d\n", plan.Boards[r.Board].Name(), r.Outcome, r.Opened, r.Time.Microseconds())
		}
		return nil
	})
	summary, errSummary := harness.Summarize(ctx, []harness.Input{{Path: dir}}, "")
	if err := cmp.Or(err, errSummary); err != nil {
		return nil, err
	} else if luck.Largest() > PlausibleLuck {
		return nil, fmt.Errorf("%s has more luck than is plausible", dir)
	}
	s := summary.Standings[0]
	e.Label, e.Assisted, e.Runs[t] = s.Label, s.Assisted != nil && *s.Assisted, Run{Digest: run.Digest, Machine: summary.Sources[0].Run.Machine}
	if plan.Entrants[0].Strategy.Program == nil {
		e.Strategy, e.Revision, e.Settings = s.Strategy, s.Revision, s.Settings
	}
	var packed bytes.Buffer
	file, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err = file.Write(append([]byte("board,outcome,opened,micros\n"), slices.Concat(rows...)...))
	err = cmp.Or(err, file.Close())
	return packed.Bytes(), err
}

func sameBoard(a, b board.Board) bool { return a.String() == b.String() }
