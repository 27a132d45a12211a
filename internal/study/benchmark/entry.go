package benchmark

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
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
