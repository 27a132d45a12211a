package runfolder

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// games.csv is in the plan's order, so a game that ends before an earlier one cannot go there yet. It waits in
// waitingFile, as its row of games.csv after that row's number. Only resuming reads the file, and a finished run has none.

// spareRows is how many rows may gather in the file, beyond twice those that it needs, before it is rewritten.
const spareRows = 1 << 14

// waitingRows keeps the finished games that games.csv lacks, or may lose again.
type waitingRows struct {
	path   string
	format *rowFormat
	rows   map[int64]waitingRow // by their number
	limit  int                  // of rows, at which the needless ones are dropped
	file   *os.File             // nil until a row is appended
	text   []byte
}

type waitingRow struct {
	Row
	at time.Duration // when it came
}

// note keeps rows in memory, the first of which has that number.
func (w *waitingRows) note(first int64, rows []Row) {
	now := awake.Now()
	for i := range rows {
		if _, known := w.rows[first+int64(i)]; !known {
			w.rows[first+int64(i)] = waitingRow{rows[i], now}
		}
	}
}

// append stores rows too.
func (w *waitingRows) append(first int64, rows []Row) error {
	w.note(first, rows)
	if w.file == nil {
		file, err := os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		w.file = file
	}
	w.text = w.text[:0]
	for i := range rows {
		w.addLine(first+int64(i), &rows[i])
	}
	_, err := w.file.Write(w.text)
	return err
}

func (w *waitingRows) addLine(n int64, row *Row) {
	w.text = append(strconv.AppendInt(w.text, n, 10), ',')
	w.text = w.format.appendRow(w.text, row)
}

// dropDoubtful forgets the games in which a solver has just failed.
func (w *waitingRows) dropDoubtful() {
	now := awake.Now()
	maps.DeleteFunc(w.rows, func(_ int64, row waitingRow) bool { return row.Failed && now-row.at <= doubtful })
}

// keepFrom forgets the rows before a number, and rewrites the file with the rest.
func (w *waitingRows) keepFrom(first int64) error {
	maps.DeleteFunc(w.rows, func(n int64, _ waitingRow) bool { return n < first })
	w.limit = 2*len(w.rows) + spareRows
	if err := w.close(); err != nil {
		return err
	}
	if len(w.rows) == 0 {
		return removeIfThere(w.path)
	}
	w.text = w.text[:0]
	for _, n := range slices.Sorted(maps.Keys(w.rows)) {
		w.addLine(n, new(w.rows[n].Row))
	}
	return userfile.Write(w.path, w.text)
}

func (w *waitingRows) close() (err error) {
	if w.file != nil {
		err, w.file = w.file.Close(), nil
	}
	return err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// readWaiting returns the games that wait in the run's folder, by their row's number.
// It ends at a row that is torn or damaged, since a game can always be played again.
func (run *Run) readWaiting() map[int64]Row {
	file, err := os.Open(filepath.Join(run.Dir, waitingFile))
	if err != nil {
		return nil
	}
	r := run.newHeadlessReader(file)
	defer r.Close()
	rows := make(map[int64]Row)
	for {
		fields, err := r.fields()
		if err != nil || r.torn() {
			return rows
		}
		n, errNumber := strconv.ParseUint(fields[0], 10, 63)
		var row Row
		if cmp.Or(errNumber, r.parse(int64(n), fields[1:], &row)) != nil {
			return rows
		}
		rows[int64(n)] = row
	}
}
