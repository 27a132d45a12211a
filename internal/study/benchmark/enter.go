package benchmark

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Enter makes an entry's folder from a benchmark's. If the entry is there already,
// it keeps the tracks that were not played now, and what it says about itself unless that is given.
func Enter(ctx context.Context, from, folder, about string) error {
	e := Entry{Runs: map[Track]Run{}}
	if err := readEntry(os.DirFS(folder), entryFile, &e); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	tracks := TracksIn(from)
	if e.About = cmp.Or(about, e.About); e.About == "" || len(tracks) == 0 {
		return errors.New("an entry needs a folder that bench wrote, and words on which program played")
	}
	files := make(map[string][]byte)
	for _, t := range tracks {
		var err error
		if files[t.gamesFile()], err = e.take(ctx, t, t.Folder(from)); err != nil {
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
	luck, rows := newLuck(plan), make([][]byte, len(plan.Boards))
	err = run.Read(ctx, func(records []harness.Record) error {
		luck.add(records)
		for _, r := range records {
			rows[r.Board] = fmt.Appendf(rows[r.Board], "%s,%v,%d,%d\n", plan.Boards[r.Board].Name(), r.Outcome, r.Opened, r.Time.Microseconds())
		}
		return nil
	})
	summary, errSummary := harness.Summarize(ctx, []harness.Input{{Path: dir}}, "")
	if err := cmp.Or(err, errSummary); err != nil {
		return nil, err
	} else if luck.largest() > PlausibleLuck {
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
