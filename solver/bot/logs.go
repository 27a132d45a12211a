package bot

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

// What is kept of one worker's bot, over all its restarts.
const (
	stderrCap     = 1 << 20
	transcriptCap = 64 << 20
)

// A log is where one solver's processes write. Its writers may be nil.
type log struct {
	stderr, transcript io.Writer
	close              func()
}

// A logStore hands out a strategy's logs. A solver takes over the files of one
// that was closed, so a bot that crashes in every game does not fill the folder.
type logStore struct {
	dir    string
	shared log
	warn   func(string)

	mutex sync.Mutex
	idle  map[string][]string // by bot: paths without their extension
}

func newLogStore(options Options) *logStore {
	b := &logStore{dir: options.Logs, shared: log{close: func() {}}, warn: options.warnOnce(), idle: make(map[string][]string)}
	if options.Stderr != nil {
		b.shared.stderr = &cappedWriter{mutex: &b.mutex, to: options.Stderr, room: stderrCap, name: "a bot's standard error", warn: b.warn}
	}
	if options.Transcript != nil {
		b.shared.transcript = &cappedWriter{mutex: &b.mutex, to: options.Transcript, room: transcriptCap, name: "a bot's transcript", warn: b.warn}
	}
	return b
}

func (b *logStore) open(bot string) (*log, error) {
	if b.dir == "" {
		return &b.shared, nil
	}
	base, err := b.claim(bot)
	if err != nil {
		return nil, fmt.Errorf("cannot keep its logs: %w", err)
	}
	stderr, errStderr := b.appendTo(base+".stderr", stderrCap)
	transcript, errTranscript := b.appendTo(base+".transcript", transcriptCap)
	l := &log{stderr: stderr, transcript: transcript, close: func() {
		_, _ = stderr.file.Close(), transcript.file.Close() // the games stand without their logs
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.idle[bot] = append(b.idle[bot], base)
	}}
	if err := errors.Join(errStderr, errTranscript); err != nil {
		l.close()
		return nil, fmt.Errorf("cannot keep its logs: %w", err)
	}
	return l, nil
}

var notInFileNames = regexp.MustCompile(`[^\w.]+`)

// claim returns an idle path, or the first that no run has used.
func (b *logStore) claim(bot string) (string, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if idle := b.idle[bot]; len(idle) > 0 {
		b.idle[bot] = idle[1:]
		return idle[0], nil
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return "", err
	}
	const longest = 100
	_, command, _ := strings.Cut(process.Mask(bot), ":")
	name := notInFileNames.ReplaceAllString(command, "-")
	name = strings.Trim(name[max(0, len(name)-longest):], "-.") // commands differ at their ends
	for n := 1; ; n++ {
		base := filepath.Join(b.dir, fmt.Sprintf("%s_%d", name, n))
		file, err := os.OpenFile(base+".transcript", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return base, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}

type logFile struct {
	cappedWriter
	file *os.File
}

func (b *logStore) appendTo(path string, limit int64) (*logFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return new(logFile), err
	}
	size, err := file.Seek(0, io.SeekEnd)
	return &logFile{cappedWriter{mutex: new(sync.Mutex), to: file, room: limit - size, name: path, warn: b.warn}, file}, err
}

// A cappedWriter passes on what it has room for, says so once if more comes, and drops the rest.
type cappedWriter struct {
	mutex *sync.Mutex
	to    io.Writer
	room  int64 // negative once it has said so
	name  string
	warn  func(string)
}

func (w *cappedWriter) Write(text []byte) (n int, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch {
	case w.room < 0:
	case int64(len(text)) <= w.room:
		_, err = w.to.Write(text)
	default:
		_, err = fmt.Fprintf(w.to, "%s\n[the log is full, and the rest is left out]\n", text[:w.room])
		w.warn(w.name + " has reached the limit of a log, and the rest is left out")
	}
	if err != nil {
		w.warn(fmt.Sprintf("a log is incomplete, but the games go on: %v", err))
	}
	w.room -= int64(len(text))
	return len(text), err
}
