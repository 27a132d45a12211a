package tune

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

const (
	// formatVersion is that of the journals this code writes, and the newest it reads.
	formatVersion  = 1
	maxJournalSize = 256 << 20

	journalFile = "tune.json"
	lockFile    = ".tune.lock"
)

// journal is tune.json. It is replaced in one step after each generation, so a
// crash leaves the old or the new.
type journal struct {
	Format      int          `json:"format"`
	Version     string       `json:"sweeplab"`
	SetUp       setUp        `json:"setup"`
	Generations []generation `json:"generations"`

	dir  string // without one, nothing is kept
	lock *runfolder.FolderLock
}

type generation struct {
	Seed       int64     `json:"seed"`
	Candidates []Values  `json:"candidates"`
	Results    []float64 `json:"results"`
}

// openJournal locks the folder, and reads what it holds of the tuning.
func openJournal(dir string, t Tuning, warn func(string)) (*journal, error) {
	if dir == "" {
		return &journal{}, nil
	}
	wanted, err := t.setUp()
	if err != nil {
		return nil, err
	}
	j := &journal{Format: formatVersion, Version: version.String(), SetUp: wanted, dir: dir}
	// Looking first leaves a folder that is not ours without even a lock file.
	if err := j.load(); err != nil {
		return nil, err
	}
	j.lock, err = runfolder.LockFolder(dir, lockFile, "tuning", warn)
	if err != nil {
		return nil, err
	}
	userfile.RemoveDrafts(j.path())
	j.lock.Note(j.path())
	if err := j.load(); err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

// peek returns the journal in a folder, or an empty one if there is none to read.
func peek(dir string) journal {
	var stored journal
	if dir == "" || userfile.ReadJSON(filepath.Join(dir, journalFile), maxJournalSize, &stored, &stored.Format, formatVersion) != nil {
		return journal{}
	}
	return stored
}

// StoredMeasure returns what the tuning in a folder raises, or nothing if there is none to read.
func StoredMeasure(dir string) harness.Measure {
	return map[string]harness.Measure{"score": harness.Score, "wins": harness.WinRate}[peek(dir).SetUp["metric"]]
}

// CheckRevision reports a tuning in the folder that another revision of the solver played. No game can be added to it.
func (t Tuning) CheckRevision(dir string) error {
	stored, strategy := peek(dir), t.Space.start.Strategy
	was := stored.SetUp[revisionKey]
	if stored.SetUp["solver"] != strategy.Name || was == strconv.Itoa(strategy.Revision) {
		return nil
	}
	return fmt.Errorf("%s holds a tuning of the solver's revision %.20s, not %d: to play, choose another folder, or %s",
		dir, was, strategy.Revision, version.Build{Version: stored.Version}.Advice())
}

func (j *journal) path() string { return filepath.Join(j.dir, journalFile) }

// load takes the stored generations, if they are this tuning's.
func (j *journal) load() error {
	entries, err := os.ReadDir(j.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: choose another folder", err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockFile || userfile.IsDraft(e.Name(), journalFile) })
	if len(entries) == 0 {
		return nil
	}
	var stored journal
	err = userfile.ReadJSON(j.path(), maxJournalSize, &stored, &stored.Format, formatVersion)
	if damage, ok := errors.AsType[*userfile.DamageError](err); ok {
		return fmt.Errorf("%s is damaged: %w: restore it, or choose another folder", j.path(), damage.Err)
	} else if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds %s but no tuning: choose a new or empty folder", j.dir, entries[0].Name())
	} else if err != nil {
		return err
	}
	for name, value := range stored.SetUp {
		stored.SetUp[name] = runfolder.Respell(stored.SetUp["solver"], strings.TrimPrefix(name, "starting "), value)
	}
	if err := j.SetUp.sameAs(stored.SetUp); err != nil {
		return fmt.Errorf("%s holds another tuning: %w: repeat its command, or choose another folder", j.dir, err)
	}
	j.Generations = stored.Generations
	return nil
}

// results returns those of stored generation n, which must be the one asked for.
func (j *journal) results(n int, asked generation) ([]float64, error) {
	g := j.Generations[n]
	if g.Seed != asked.Seed || len(g.Results) != len(g.Candidates) || !slices.EqualFunc(g.Candidates, asked.Candidates, maps.Equal) {
		return nil, fmt.Errorf("%s: generation %d does not follow from those before it: restore the file, "+
			"go on with the build and machine that wrote it, or choose another folder", j.path(), n+1)
	}
	return g.Results, nil
}

func (j *journal) add(g generation) error {
	if j.dir == "" {
		return nil
	}
	j.Generations = append(j.Generations, g)
	text, err := json.MarshalIndent(j, "", " ")
	if err == nil {
		err = j.lock.Save(j.path(), append(text, '\n'))
	}
	return runfolder.WithResumeAdvice(err)
}

func (j *journal) close() {
	if j.lock != nil {
		j.lock.Release()
	}
}

// method is raised whenever the same results would lead to other candidates.
const method = "CMA-ES 1"

const revisionKey = "solver's revision"

// setUp spells out all that a tuning's results depend on, under names that an
// error can use.
type setUp map[string]string

func (t Tuning) setUp() (setUp, error) {
	start, boards := t.Space.start, lists.Map(t.Plan.Boards, board.Board.Key)
	s := setUp{
		"method": method, "metric": "score", "generations": strconv.Itoa(t.Generations),
		"solver": start.Strategy.Name, revisionKey: strconv.Itoa(start.Strategy.Revision),
		"boards": strings.Join(boards, "; "), "games": fmt.Sprint(t.Plan.Games), "seed": fmt.Sprint(t.Plan.Seed),
		"clock": spell(t.Plan.Clock.Seconds()), "audit": strconv.FormatBool(t.Plan.Audit),
	}
	s.addLayouts(t.Plan.Boards)
	if t.Plan.Leading() == harness.WinRate {
		s["metric"] = "wins"
	}
	for key, value := range start.Settings {
		s["starting "+key] = value
	}
	for _, a := range t.Space.axes {
		s["range of "+a.key] = a.String()
	}
	solver, err := t.solver()
	for name, hash := range solver.Files {
		s["SHA-256 of "+name] = hash
	}
	return s, err
}

// addLayouts lets sameAs name a file that has changed.
func (s setUp) addLayouts(boards []board.Board) {
	for i, b := range boards {
		list := source.ListOf(b)
		for game := int64(0); list != nil && game < list.Len(); game++ {
			file := list.File(game)
			s[fmt.Sprintf("SHA-256 of %s on board %d", file.Name, i+1)] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(file.Layout.String())))
		}
	}
}

// sameAs names the first thing that is not as it was, other than the revision.
func (s setUp) sameAs(was setUp) error {
	// Another solver explains most other differences, and another range those of the start.
	names := slices.Concat([]string{"solver"}, slices.Sorted(maps.Keys(s)), slices.Sorted(maps.Keys(was)))
	for _, name := range names {
		if s[name] != was[name] && name != revisionKey {
			return fmt.Errorf("it has %.300s for its %.300s, not %.300s", cmp.Or(was[name], "nothing"), name, cmp.Or(s[name], "nothing"))
		}
	}
	return nil
}
