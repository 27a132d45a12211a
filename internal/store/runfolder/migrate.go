package runfolder

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

// This file holds all that is known of what earlier releases stored, and of the flags in stored commands.

// migrate makes a manifest of any release one of today's. Labels stay as they are, since the digest covers them.
func (m *Manifest) migrate() {
	for _, s := range m.Plan.Solvers {
		for key, value := range s.Settings {
			s.Settings[key] = Respell(s.Name, key, value)
		}
	}
	if m.Stopped && m.Plan.Test == nil {
		m.Plan.recoverTest(m.Command)
	}
}

// oldSpellings has today's word for a value, by its strategy, parameter and former word.
var oldSpellings = map[[3]string]string{
	{"search", "objective", "wins"}: "win",
	{"search", "without", "probe"}:  "lookahead",
	{"search", "without", "ponder"}: "second-move",
	{"search", "without", "tosses"}: "50/50s",
}

// Respell returns today's spelling of a setting from a stored run, a tuning or an experiment file.
func Respell(strategy, key, value string) string {
	return cmp.Or(oldSpellings[[3]string{strategy, key, value}], value)
}

// recoverTest reads the test of a run that was stopped before release 0.3.0, which kept it only in its command.
// The defaults are those of that time.
func (p *Plan) recoverTest(command string) {
	flag := func(names, usual string) string {
		if match := regexp.MustCompile(` '?--(?:` + names + `)[= ]'?([^ ']+)`).FindStringSubmatch(command); match != nil {
			return strings.ToLower(match[1])
		}
		return usual
	}
	maximum := 0.0
	for _, b := range p.Boards {
		maximum += float64(b.Weight())
	}
	p.Leading = "score"
	if strings.HasPrefix(flag("objective|metric", ""), "win") {
		p.Leading, maximum = "win_rate", 1
	}
	p.Test = new(Test)
	margin, relative := strings.CutSuffix(flag("margin", "0.2%"), "%")
	p.Test.Margin, _ = strconv.ParseFloat(margin, 64)
	if relative {
		p.Test.Margin *= maximum / 100
	}
	p.Test.Alpha, _ = strconv.ParseFloat(flag("alpha", "0.05"), 64)
	if p.Test.check() != nil || p.Test.Margin >= maximum { // the command was edited, or is a program's own
		p.Test = &Test{Alpha: 0.05}
	}
}

// withoutShard turns a shard's command into that of the whole run, with no folder. Shards store only their own.
func withoutShard(command string) string {
	words, err := process.SplitCommand(command)
	if err != nil { // a program's own Options.Command need not be a shell's
		return command
	}
	var kept []string
	for len(words) > 0 {
		word, n := words[0], 1
		if slices.Contains([]string{"--shard", "--out", "-o", "--title", "--baseline", "--solver", "--logs"}, word) {
			n = min(2, len(words)) // with its value, which may look like a flag
		}
		if flag, _, _ := strings.Cut(word, "="); flag != "--shard" && flag != "--out" && !strings.HasPrefix(flag, "-o") {
			kept = append(kept, words[:n]...)
		}
		words = words[n:]
	}
	return process.JoinCommand(kept...)
}
