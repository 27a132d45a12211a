package runfolder

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// A run's own folder has each solver's name, settings and files as they are, since resuming
// compares them and verifying runs them. Its labels, boards and command are masked, unless an
// earlier release wrote it. Whatever leaves the folder goes through this file.

// Masked returns the plan with no secret or absolute path in it, to be shown.
// What differed still differs, if only by a number.
func (p *Plan) Masked() *Plan {
	masked := *p
	masked.Boards, masked.Solvers = MaskBoards(p.Boards), lists.Map(p.Solvers, Solver.masked)
	labels := maskApart(p.Labels(), process.Mask)
	names := maskApart(lists.Map(p.Solvers, func(s Solver) string { return s.Name }), process.Mask)
	for i, s := range p.Solvers {
		masked.Solvers[i].Label, masked.Solvers[i].Name = labels[s.Label], names[s.Name]
	}
	masked.Baseline = labels[p.Baseline]
	keepSettingsApart(p.Solvers, masked.Solvers)
	return &masked
}

// keepSettingsApart numbers the values of a sweep that are masked alike, such as the best.pt of two folders.
func keepSettingsApart(solvers, masked []Solver) {
	var settings []string
	masks := make(map[string]string)
	for i, s := range solvers {
		for key, value := range s.Settings {
			settings = append(settings, key+"="+value)
			if masked[i].Settings[key] != value {
				masks[key+"="+value] = key + "=" + masked[i].Settings[key]
			}
		}
	}
	apart := maskApart(settings, func(setting string) string { return cmp.Or(masks[setting], setting) })
	for i, s := range solvers {
		for key, value := range s.Settings {
			if masked[i].Settings[key] != value {
				masked[i].Settings[key] = strings.TrimPrefix(apart[key+"="+value], key+"=")
			}
		}
	}
}

// maskApart maps each text to its masked form, with a number added if another text has that.
func maskApart(texts []string, mask func(string) string) map[string]string {
	masked, taken := make(map[string]string), make(map[string]bool)
	for _, text := range texts {
		if mask(text) == text {
			masked[text], taken[text] = text, true
		}
	}
	for _, text := range texts {
		if _, done := masked[text]; done {
			continue
		}
		plain := mask(text)
		name := plain
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", plain, n)
		}
		masked[text], taken[name] = name, true
	}
	return masked
}

// MaskBoards returns the boards with no absolute path in their names.
func MaskBoards(boards []board.Board) []board.Board {
	names := maskApart(lists.Map(boards, board.Board.Name), process.Mask)
	return lists.Map(boards, func(b board.Board) board.Board {
		if list := source.ListOf(b); list != nil {
			return b.WithSource(list.Renamed(names[b.Name()]))
		}
		return b
	})
}

// masked leaves the label, which only the whole plan can keep apart from the others.
func (s Solver) masked() Solver {
	secrets := func(command string) int { return strings.Count(process.Mask(command), process.MaskedSecret) }
	settings := maps.Clone(s.Settings)
	for key, value := range s.Settings {
		settings[key] = process.MaskValue(key, value)
		// Whatever its name, a bot's setting may stand where its command has a secret.
		if secrets(process.FillPlaceholders(s.Name, map[string]string{key: value})) > secrets(s.Name) {
			settings[key] = process.MaskedSecret
		}
	}
	s.Name, s.Settings = process.Mask(s.Name), settings
	s.Files = s.Files.renamed(func(name string) string { return process.MaskValue("", name) })
	if filepath.IsAbs(s.Dir) {
		s.Dir = ""
	}
	return s
}

// Portable returns the solver as others may be told to run it: paths within its
// working folder are relative, and what is left to hide is masked.
func (s Solver) Portable() Solver {
	dir := filepath.FromSlash(s.Dir)
	relative := func(text string) string { return process.Relative(text, dir) }
	s.Settings = maps.Clone(s.Settings)
	for key, value := range s.Settings {
		s.Settings[key] = relative(value)
	}
	s.Name, s.Files, s.Dir = relative(s.Name), s.Files.renamed(relative), filepath.ToSlash(process.Relative(dir, ""))
	return s.masked()
}

// IsMasked reports whether the solver lacks something that it takes to run it.
func (s Solver) IsMasked() bool {
	return process.IsMasked(s.Name) || slices.ContainsFunc(slices.Collect(maps.Values(s.Settings)), process.IsMasked)
}

func (f Fingerprint) renamed(rename func(string) string) Fingerprint {
	if f == nil {
		return nil
	}
	renamed := make(Fingerprint)
	for name, short := range maskApart(slices.Sorted(maps.Keys(f)), rename) {
		renamed[short] = f[name]
	}
	return renamed
}

// portable returns the manifest for a condensed run, or says why there can be none.
func (m *Manifest) portable() (*Manifest, error) {
	for _, name := range slices.Concat(m.Plan.Labels(), lists.Map(m.Plan.Boards, board.Board.Name)) {
		if masked := process.Mask(name); masked != name {
			return nil, fmt.Errorf("its rows spell out a secret or an absolute path in %q, which cannot be masked since the digest covers it: "+
				"make the run again in a new folder, or publish its reports", masked)
		}
	}
	portable := *m
	portable.Command, portable.Plan.Solvers = process.Mask(m.Command), lists.Map(m.Plan.Solvers, Solver.Portable)
	return &portable, nil
}

// maskCommand keeps a command fit to repeat, as far as it can: a path that is a word
// of its own becomes relative. One in a solver or a board is masked as it is in the rows.
func maskCommand(command string) string {
	words, err := process.SplitCommand(command)
	if err != nil || !slices.ContainsFunc(words, filepath.IsAbs) {
		return process.Mask(command)
	}
	for i, word := range words {
		if filepath.IsAbs(word) {
			words[i] = process.Relative(word, "")
		}
	}
	return process.Mask(process.JoinCommand(words...))
}
