package endtoend

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// writers has every flag that writes. Each has the rest of a command line, with
// @ for the flag's path, and after | inputs of that line. Standard input is stdin.txt.
var writers = map[string]string{
	"sweeplab analyze --out":          "@ position.txt | position.txt",
	"sweeplab bench --logs":           "@ prob --quick | stdin.txt",
	"sweeplab bench --out":            "@ prob --quick | stdin.txt",
	"sweeplab compare --logs":         "@ study.toml prob csp | study.toml set",
	"sweeplab compare --out":          "@ study.toml prob csp | study.toml set",
	"sweeplab condense --out":         "@ run | run/run.json",
	"sweeplab contest --out":          "@ entries | entries entries/a",
	"sweeplab dataset --logs":         "@ --board=file:set -o data.npz | set",
	"sweeplab dataset --out":          "@ --board=file:set --solver=exec:sweeplab\t--code=bot.txt | set/a.txt set/new.npz linked.txt bot.txt",
	"sweeplab generate --out":         "@ file:set | set",
	"sweeplab merge --out":            "@ run | run/run.json",
	"sweeplab play --logs":            "@ -r set/a.txt prob | set/a.txt",
	"sweeplab play --out":             "@ -r set/a.txt | set/a.txt",
	"sweeplab replay --out":           "@ --board=file:set --solver=exec:sweeplab\tbot.txt | set/a.txt set/new.txt bot.txt",
	"sweeplab report --out":           "@ run theirs=theirs.csv | theirs.csv",
	"sweeplab report --plot":          "ranking=@ run theirs=theirs.csv | theirs.csv",
	"sweeplab report --table":         "results=@ run theirs=theirs.csv --published=rates.csv | theirs.csv rates.csv",
	"sweeplab review --logs":          "@ study.toml | study.toml set",
	"sweeplab review --out":           "@ study.toml | study.toml set",
	"sweeplab run --logs":             "@ study.toml | study.toml set",
	"sweeplab run --out":              "@ study.toml | study.toml set",
	"sweeplab slurm --logs":           "@ study.toml --shards=1 -o job | study.toml set",
	"sweeplab slurm --out":            "@ study.toml --shards=1 | study.toml set",
	"sweeplab tune --logs":            "@ search --board=file:set | set",
	"sweeplab tune --out":             "@ search --board=file:set | set",
	"sweeplab python bench --out":     "@ | stdin.txt",
	"sweeplab python evaluate --logs": "@ --board=file:set | set",
	"sweeplab python evaluate --out":  "@ --board=file:set | set",
	"sweeplab python review --logs":   "@ study.toml | study.toml set",
	"sweeplab python review --out":    "@ study.toml | study.toml set",
	"sweeplab python run --logs":      "@ --board=file:set | set",
	"sweeplab python run --out":       "@ --board=file:set | set",

	"cardlab herc --log":               "@ first exec:cardlab\tbot.txt -r deals.txt --entries=entries | deals.txt bot.txt entries/a/Stroj_A.java stdin.txt",
	"cardlab tarok play --csv":         "@ | stdin.txt",
	"cardlab tarok play --trace":       "@ | stdin.txt",
	"cardlab tarok serve --csv":        "@ --listen=0 --wait=0.001 | stdin.txt",
	"cardlab tarok serve --trace":      "@ --listen=0 --wait=0.001 | stdin.txt",
	"cardlab tarok tournament --csv":   "@ dumb -n1 | stdin.txt",
	"cardlab tarok tournament --trace": "@ dumb -n1 | stdin.txt",
}

// Any other flag must be known to write nothing: by its name, or by what the help calls its value.
var (
	readers = strings.Fields("--deck --entries --from --published --read --skupno")
	noPaths = strings.Fields(`ADDRESS BOARD BOT COUNT DEALS DIFFERENCE FORMAT GAMES GB GOAL I/N INCHES KEY KEY=VALUE KEY[=LOW..HIGH] LABEL LIMIT METRIC MOVE N NAME
		OPTION PARTITION RANGE RATE ROUNDS ROW,COL RULE SEAT SECONDS SEED SEEDS SOLVER SUM TITLE TRACK URL VERDICT WHICH WORKERS`)
)

var flagWithValue = regexp.MustCompile(`(?m)^  (?:-\w, |    )(--[\w-]+) (\S+)`)

func TestEveryFlagThatMayWriteIsListed(t *testing.T) {
	var found []string
	for _, root := range [][]string{{"sweeplab"}, {"sweeplab", "python"}, {"cardlab"}} {
		eachHelp(t, root, func(command, flags string) {
			for _, match := range flagWithValue.FindAllStringSubmatch(flags, -1) {
				flag, value := match[1], match[2]
				undescribed := len(root) > 1 && value == "string" // as most of the hidden commands' flags are
				if !slices.Contains(readers, flag) && !slices.Contains(noPaths, value) && !undescribed {
					found = append(found, command+" "+flag)
				}
			}
		})
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(writers)), found, "add a new flag to writers, readers or noPaths")
}

func TestNoFlagWritesOverARunOrAnInput(t *testing.T) {
	dir := newWorkspace(t)
	before := contentsOf(t, dir)
	for flag, text := range writers {
		_, name, _ := strings.Cut(flag, "--")
		line, inputs, _ := strings.Cut(text, " | ")
		for _, path := range append(strings.Fields(inputs), "run/games.csv") {
			if name == "plot" {
				path = filepath.Base(path) + ".svg" // a link, since no other name is a plot's
			}
			status, message := try(t, dir, flag+" "+strings.ReplaceAll(line, "@", path))
			assert.Equal(t, 2, status, "%s %s", flag, path)
			assert.Regexp(t, name+" (would|takes a folder)", message, "%s %s", flag, path)
		}
	}
	assert.Equal(t, before, contentsOf(t, dir))
}

func TestWhatIsStoredIsSparedByAnyPath(t *testing.T) {
	dir := newWorkspace(t)
	for _, line := range []string{
		"sweeplab condense run -o condensed",
		"sweeplab tune search:effort=0 --board=1 -n1 --generations=1 --validate=1 -o tuning",
	} {
		status, message := try(t, dir, line)
		require.Zero(t, status, message)
	}
	require.NoError(t, os.Symlink("condensed/games.csv", filepath.Join(dir, "dangling")))
	require.NoError(t, os.Symlink("tuning/validation", filepath.Join(dir, "deep")))
	before := contentsOf(t, dir)

	paths := []string{"games.csv.svg", "dangling", "deep/../tune.json", "deep/games.csv", "run/GAMES.CSV", "run/sums.json", filepath.Join(dir, "run/run.json")}
	for path := range before {
		if top, _, _ := strings.Cut(path, "/"); slices.Contains([]string{"run", "condensed", "tuning"}, top) {
			paths = append(paths, path)
		}
	}
	require.Subset(t, paths, []string{"condensed/sums.json", "tuning/tune.json", "tuning/validation/run.json"})
	for _, path := range paths {
		status, message := try(t, dir, "cardlab tarok play --csv "+path)
		assert.Equal(t, 2, status, path)
		assert.Contains(t, message, "belongs to a run or a tuning", path)
	}
	assert.Equal(t, before, contentsOf(t, dir))
}

func TestOtherOutputsAreWrittenOrFailAtOnce(t *testing.T) {
	dir := newWorkspace(t)
	require.NoError(t, os.Link(filepath.Join(dir, "run/games.csv"), filepath.Join(dir, "hard")))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "old.html"), 0o777))
	games := contentsOf(t, dir)["run/games.csv"]
	for _, c := range []struct {
		line    string
		status  int
		message string
	}{
		{"cardlab herc first first first first -d hard", 2, "hard links"},
		{"cardlab tarok play --trace hard", 2, "hard links"},
		{"sweeplab report run -o hard", 2, "the input run/games.csv"},
		{"sweeplab analyze position.txt -o hard", 0, ""},
		{"sweeplab report run -o run/page.html", 0, ""},
		{"sweeplab report run -o games.csv", 0, ""},
		{"sweeplab dataset --board=1 -n1 -o bot.txt", 0, ""},
		{"cardlab tarok play --csv /dev/null --trace /dev/null", 0, ""},
		{"cardlab tarok play --csv new --trace ./new", 2, "the same file"},
		{"cardlab tarok play -s1 -s2", 2, "give it once"},
		// The input is missing too, so these fail before they read.
		{"sweeplab analyze none.mine -o missing/x.png", 1, "cannot save missing/x.png"},
		{"sweeplab report none --plot ranking=missing/x.png", 1, "cannot save missing/x.png"},
		{"sweeplab review none.toml -o theirs.csv/positions", 1, "cannot write to theirs.csv/positions"},
		{"sweeplab run --format html -o x.html", 2, "'sweeplab run ... --format html > x.html'"},
		{"sweeplab condense run -o x.json", 2, "takes a folder"},
		{"sweeplab run study.toml -o old.html", 0, ""},
		{"sweeplab run study.toml -o runs/v1.2", 0, ""},
	} {
		status, message := try(t, dir, c.line)
		assert.Equal(t, c.status, status, c.line)
		assert.Contains(t, message, c.message, c.line)
	}
	after := contentsOf(t, dir)
	assert.Equal(t, games, after["run/games.csv"])
	assert.NotEqual(t, games, after["hard"])
	assert.NoDirExists(t, filepath.Join(dir, "x.html"))
}

// newWorkspace returns a folder with an input of each kind, and a run.
func newWorkspace(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"stdin.txt": "", "bot.txt": "code", "rates.csv": "solver,board,start,win_percent,source\nX,1,safe,90,Y\n", "position.txt": "3x1x1\nH1H\n", "set/a.txt": "+--\n", "linked.txt": "--+\n",
		"study.toml":             "boards = ['file:set']\nsolvers = ['prob']\n",
		"theirs.csv":             "board,seed,won,opened\n1,1,1,71\n",
		"entries/a/Stroj_A.java": "package a; public class Stroj_A {}",
		"deals.txt": "s5 s3 pJ p3 p2 aA aQ aJ a8 a7 rA rK r9 | s9 s8 pA pQ p4 aT a5 a4 rQ rJ r8 r5 r4 | " +
			"sQ sJ s7 s6 p9 p7 p5 aK a2 rT r7 r3 r2 | sA sK sT s4 s2 pK pT p8 p6 a9 a6 a3 r6\n",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	for link, target := range map[string]string{"games.csv.svg": "run/games.csv", "theirs.csv.svg": "theirs.csv", "set/b.txt": "../linked.txt"} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	status, message := try(t, dir, "sweeplab run --board=1 --solver=prob -n1 -o run")
	require.Zero(t, status, message)
	return dir
}

// try runs a command line whose words are parted by spaces. A tab is a space within a word.
func try(t *testing.T, dir, line string) (status int, stderr string) {
	words := strings.Split(line, " ")
	stdin, err := os.Open(filepath.Join(dir, "stdin.txt"))
	require.NoError(t, err)
	defer stdin.Close()
	var message strings.Builder
	cmd := exec.CommandContext(t.Context(), words[0])
	for _, word := range words[1:] {
		cmd.Args = append(cmd.Args, strings.ReplaceAll(word, "\t", " "))
	}
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, stdin, &message
	err = cmd.Run()
	require.NotNil(t, cmd.ProcessState, err)
	return cmd.ProcessState.ExitCode(), message.String()
}

// contentsOf returns the regular files under a folder, by their paths from it.
func contentsOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	}))
	return files
}
