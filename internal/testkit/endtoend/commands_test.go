package endtoend

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestMain must provide each program under cmd.
func TestCommandsAndFlagsOnlyGrow(t *testing.T) {
	programs, err := os.ReadDir(root + "cmd")
	require.NoError(t, err)
	var features []string
	for _, program := range programs {
		if program.IsDir() {
			features = append(features, commandFeatures(t, program.Name())...)
		}
	}
	pin(t, "testdata/commands.txt", features)
}

var (
	// The commands stand under their headings, between the examples and the flags.
	commandList   = regexp.MustCompile(`(?ms)^(?:Available Commands|Start here):\n(.*?)^Flags:`)
	listedCommand = regexp.MustCompile(`(?m)^  (\S+)`)
	flagList      = regexp.MustCompile(`(?ms)^Flags:\n.*`)
	// A flag's line has its short and long names, and after one space any value that it takes.
	flagLine = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S)?`)
)

// commandFeatures lists a command, its flags and its subcommands, as their help shows them.
func commandFeatures(t *testing.T, program string) (features []string) {
	eachHelp(t, []string{program}, func(command, flags string) {
		features = append(features, command)
		for _, match := range flagLine.FindAllStringSubmatch(flags, -1) {
			short, long, value := match[1], match[2], ""
			if long == "--help" {
				continue
			}
			if match[3] != "" {
				value = " VALUE"
			}
			features = append(features, command+" "+long+value)
			if short != "" {
				features = append(features, command+" "+short+" = "+long)
			}
		}
	})
	return features
}

// eachHelp visits a command and all beneath it, with the part of each one's help that lists its flags.
func eachHelp(t *testing.T, words []string, visit func(command, flags string)) {
	help, err := exec.CommandContext(t.Context(), words[0], slices.Concat(words[1:], []string{"--help"})...).Output()
	require.NoError(t, err, words)
	visit(strings.Join(words, " "), flagList.FindString(string(help)))
	if list := commandList.FindStringSubmatch(string(help)); list != nil {
		for _, line := range listedCommand.FindAllStringSubmatch(list[1], -1) {
			if name := line[1]; name != "help" && name != "completion" { // these two are cobra's
				eachHelp(t, append(slices.Clone(words), name), visit)
			}
		}
	}
}
