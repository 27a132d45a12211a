package endtoend

import (
	"fmt"
	"html"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// root is the module's folder.
const root = "../../../"

// output runs a program in a folder, and returns what it prints. It must succeed.
func output(t *testing.T, dir, input, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%v: %s", cmd.Args, &stderr)
	return string(stdout)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// commandLine matches an example, perhaps after a prompt or a pipe, without its comment.
var commandLine = regexp.MustCompile(`(?m)^ *(?:\$ )?((?:printf .*\| )?sweeplab ([a-z]+)\b[^#\[\n]*?) *(?:#.*)?$`)

// small holds the flags that make a command's examples quick.
var small = map[string]string{
	"run": "-n 1", "compare": programtest.Size("-n 60", "-n 200"), "tune": "-n 1 --generations 1 --validate 1", "check": "-t 60 --patience 60",
	"bench": "--quick --track classic", "review": programtest.Size("-n 2 --top 0", "-n 2 --top 1"),
	"dataset": programtest.Size("-n 2", ""),
	"web":     "--help", // it serves until it is stopped, as in tools_test.go
	"contest": "--help", // reads only the flags: contest.txtar spends the seconds that compiling takes
}

// quick gives an example its command's small flags, in place of its own values for them.
func quick(line, command string) string {
	for _, flag := range strings.Fields(small[command]) {
		if strings.HasPrefix(flag, "-") {
			line = regexp.MustCompile(" "+flag+` \d+`).ReplaceAllString(line, "")
		}
	}
	return line + " " + small[command]
}

// exampleFiles makes the files that the examples name, placeholders included.
const exampleFiles = `
printf -- '--+\n---\n' > layout.txt
printf '15x4x1\nHHHHHHHHHHHHHHH\nHHHHHHHHHHHHHHH\nHHHHHHHHHHHHHH0\nHHHHHHHHHHHHHHH\n' > FILE.mine
printf '.1xxxxxx\n.1xxxxxx\n.1xxxxxx\n' > FILE.txt
printf 'board,seed,won,opened\n1,1,1,71\n1,5,0,3\n' > FILE.csv
printf 'games = 100\nboards = [1]\nsolvers = ["prob"]\n' | tee FILE.toml > study.toml
sweeplab run --board 1 --board expert --solver prob --solver search --solver csp -n 3 -s 7 -t 0 -o DIR
sweeplab run study.toml --shard 1/2 -t 0 -o shards/1
sweeplab run study.toml --shard 2/2 -t 0 -o shards/2
sweeplab merge shards/1 shards/2 -o runs/study
mkdir -p published docs
cp runs/study/run.json published
`

func TestTheExamplesOfTheReadmeAndOfEveryHelpWork(t *testing.T) {
	programtest.Need(t, "sh")
	t.Parallel()
	files := t.TempDir()
	output(t, files, "", "sh", "-ec", exampleFiles)
	require.NoError(t, os.CopyFS(filepath.Join(files, "docs/images"), os.DirFS(root+"docs/images")))
	for _, name := range []string{"bot.py", "BOT.py"} {
		require.NoError(t, os.WriteFile(filepath.Join(files, name), []byte(tutorialsBot(t)), 0o666))
	}

	help := output(t, "", "", "sweeplab", "help")
	documents := map[string]string{"README": readFile(t, root+"README.md"), "help": help}
	for _, listed := range regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`).FindAllStringSubmatch(help, -1) {
		if command := listed[1]; command != "help" && command != "completion" {
			_, documents[command], _ = strings.Cut(output(t, "", "", "sweeplab", "help", command), "Examples:")
		}
	}
	require.Contains(t, documents, "verify")
	for name, document := range documents {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, examples := t.TempDir(), commandLine.FindAllStringSubmatch(document, -1)
			require.NoError(t, os.CopyFS(dir, os.DirFS(files)))
			require.NotEmpty(t, examples)
			for _, example := range examples {
				line, command := example[1], example[2]
				if strings.Contains(line, "python3") {
					programtest.NeedPython(t)
				}
				const sameMoveTwice = "0 0\n0 0\n" // ends any game
				output(t, dir, sameMoveTwice, "sh", "-c", quick(line, command))
			}
		})
	}
}

// tutorialFolder holds what the tutorial has its reader save.
func tutorialFolder(t *testing.T) string {
	t.Helper()
	programtest.Need(t, "sh")
	programtest.NeedPython(t)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bot.py"), []byte(tutorialsBot(t)), 0o666))
	return dir
}

func TestTheTutorialsCommandsWork(t *testing.T) {
	t.Parallel()
	dir, examples := tutorialFolder(t), commandLine.FindAllStringSubmatch(blocks(t, root+"docs/tutorial.md"), -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		output(t, dir, "", "sh", "-c", quick(example[1], example[2]))
	}
}

// repeated follows a page's "How to repeat this" in a folder, and returns what that prints.
func repeated(t *testing.T, dir, page string) string {
	t.Helper()
	script := regexp.MustCompile(`(?s)<pre><code>(.*)</code>`).FindStringSubmatch(page)
	require.NotNil(t, script)
	return output(t, dir, "", "sh", "-ec", html.UnescapeString(script[1]))
}

func TestAReviewsPageSaysHowToRepeatIt(t *testing.T) {
	t.Parallel()
	dir := tutorialFolder(t)
	for _, review := range []string{
		"sweeplab review 'mine=exec:python3 bot.py' --board 6x6_7 --board 1 -n 5 -s 7 -t 0 --top 2 --objective score",
		"sweeplab review pseq:filters=ps --board 6x6_7 --start safe --start opening@1,1 -n 20" + programtest.Size(" --top 0", ""),
	} {
		page := output(t, dir, "", "sh", "-c", review+" --format html")
		assert.Equal(t, output(t, dir, "", "sh", "-c", review), repeated(t, dir, page), review)
	}
}

func TestAScorecardsPageSaysHowToGetItsDigests(t *testing.T) {
	programtest.Need(t, "sh")
	t.Parallel()
	page := output(t, t.TempDir(), "", "sweeplab", "bench", "mine=random", "--quick", "--track", "classic,modern", "--format", "html")
	digests := regexp.MustCompile(`sha256:\w{64}`).FindAllString(repeated(t, t.TempDir(), page), -1)
	require.Len(t, digests, 2)
	for _, digest := range digests {
		assert.Regexp(t, "Cite: .*"+digest, page)
	}
}

var codeBlock = regexp.MustCompile("(?s)```.*?```")

// blocks returns the text of a page's code blocks.
func blocks(t *testing.T, page string) string {
	t.Helper()
	return strings.Join(codeBlock.FindAllString(readFile(t, page), -1), "\n")
}

// prose returns a page without its code blocks.
func prose(t *testing.T, page string) string {
	t.Helper()
	return codeBlock.ReplaceAllString(readFile(t, page), "")
}

func manual(t *testing.T) []string {
	t.Helper()
	var pages []string
	require.NoError(t, filepath.WalkDir(root+"docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	}))
	require.NotEmpty(t, pages)
	return pages
}

// groupsUsage opens the help of a command that only holds others. Cobra shows it for any word that is none of them.
var groupsUsage = regexp.MustCompile(`(?m)^Usage:\n  ([a-z ]+?)(?: \[flags\])?\n  [a-z ]+ \[command\]$`)

// checkUsage plays nothing: with --help, a command reads its flags and their values, and does no more.
// The line may be a pipeline, in which each of our programs is checked.
func checkUsage(t *testing.T, line string) error {
	for stage := range strings.SplitSeq(line, " | ") {
		stage, _, _ = strings.Cut(stage, " > ")
		words, err := shellquote.Split(stage)
		if err != nil {
			return err
		}
		if words[0] != "sweeplab" && words[0] != "cardlab" {
			continue
		}
		help, err := exec.CommandContext(t.Context(), words[0], append(words[1:], "--help")...).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w: %s", err, help)
		}
		if group := groupsUsage.FindSubmatch(help); group != nil {
			return fmt.Errorf("%s has no such command", group[1])
		}
	}
	return nil
}

func TestTheManualsCommandsExistAndHaveValidFlags(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile(`(?m)^ *(?:\$ )?((?:.* \| )?(?:sweep|card)lab [a-z][^#\[\n]*?) *(?:#.*)?$`)
	checked := 0
	for _, page := range append(manual(t), root+"README.md") {
		for _, found := range example.FindAllStringSubmatch(blocks(t, page), -1) {
			assert.NoError(t, checkUsage(t, found[1]), "%s: %s", page, found[1])
			checked++
		}
	}
	assert.Greater(t, checked, 30, "the pattern no longer finds the examples")
}

func TestAMistakenExampleIsCaught(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"sweeplab nosuch":                 "sweeplab has no such command",
		"echo 1 | sweeplab nosuch > out":  "sweeplab has no such command",
		"sweeplab nosuch | sweeplab play": "sweeplab has no such command",
		"cardlab tarok nosuch":            "cardlab tarok has no such command",
		"sweeplab run --nosuch":           "--nosuch",
		"sweeplab run -n many":            `"many"`,
	} {
		assert.ErrorContains(t, checkUsage(t, line), want, line)
	}
}

func TestReadmeShowsTheGoExample(t *testing.T) {
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(readFile(t, root+"README.md"))
	require.NotNil(t, code)
	assert.Contains(t, readFile(t, root+"examples/go/main.go"), code[1])
}

var (
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`) // a relative one: its file and its anchor
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchors returns the names that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) (names []string) {
	t.Helper()
	for _, found := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadToFilesAndHeadings(t *testing.T) {
	for _, page := range append(manual(t), root+"README.md", root+"results/leaderboard/README.md", root+"results/optima/README.md") {
		for _, found := range link.FindAllStringSubmatch(prose(t, page), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchors(t, target), anchor, "%s links to %s", page, target)
			}
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	index := readFile(t, root+"docs/README.md")
	for _, page := range manual(t) {
		if name := strings.TrimPrefix(filepath.ToSlash(page), root+"docs/"); name != "README.md" {
			assert.Contains(t, index, "]("+name+")")
		}
	}
}
