package runfolder

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/solver"
)

// The names of the solvers that sweeplab cannot start by itself.
const (
	PythonPolicy = "python-policy" // every function in Python
	Person       = "person"
)

// Solver is what a run records of an entrant, to know it again.
type Solver struct {
	Label    string            `json:"label"`
	Name     string            `json:"name"`
	Revision int               `json:"revision"`
	Settings map[string]string `json:"settings"`
	// Files and Dir are those of an outside program. It is the same one in another Dir.
	Files Fingerprint `json:"sha256,omitempty"`
	Dir   string      `json:"folder,omitempty"`
	// Assisted is set once the referee has deduced for the solver. The first release did not record it.
	Assisted *bool `json:"referee_deduced,omitempty"`
}

// NewSolver records all of a strategy's settings, and the files of its program as they are now.
func NewSolver(label string, strategy solver.Strategy, given map[string]string) (Solver, error) {
	settings, err := strategy.Configure(given)
	if err != nil {
		return Solver{}, err
	}
	s := Solver{Label: label, Name: strategy.Name, Revision: strategy.Revision, Settings: settings.Values(), Assisted: new(false)}
	if program := strategy.Program; program != nil {
		s.Dir = filepath.ToSlash(program.Dir)
		s.Files, err = program.Fingerprint(settings)
		if err != nil {
			return s, fmt.Errorf("solver %s cannot start: %w", process.Mask(label), err)
		}
	}
	return s, nil
}

// IsOwn reports whether the solver is a strategy in Go that is not sweeplab's.
func (s Solver) IsOwn() bool {
	return !s.IsBuiltin() && s.Name != PythonPolicy && s.Name != Person && s.Files == nil
}

// HasDefaultLabel reports whether the label is what sweeplab calls a solver that the user did not name.
func (s Solver) HasDefaultLabel() bool {
	head, _, _ := strings.Cut(s.Label, ":")
	head, _, _ = strings.Cut(head, " (")
	return slices.Contains([]string{s.Name, "exec", "policy", "tuned", "start"}, head)
}

// Labels lists the solvers' labels.
func (p *Plan) Labels() []string {
	return lists.Map(p.Solvers, func(s Solver) string { return s.Label })
}

// Index returns the index of the solver with the label, or −1.
func (p *Plan) Index(label string) int {
	return slices.IndexFunc(p.Solvers, func(s Solver) bool { return s.Label == label })
}

// Appearance is equal for labels that differ only in their spaces, in characters
// of no width, or in how accents are composed.
func Appearance(label string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, label)
	return norm.NFC.String(strings.Join(strings.Fields(visible), " "))
}

// LabelLike returns the plan's label that looks like the text, or else the text.
// An exact match comes first, since a run may hold labels that look alike.
// A label that is masked also answers to its command, and one that will be to its mask.
func (p *Plan) LabelLike(text string) string {
	if text == "" || p.Index(text) >= 0 {
		return text
	}
	masked := maskApart(p.Labels(), process.Mask)
	for _, s := range p.Solvers {
		if Appearance(s.Label) == Appearance(text) || masked[s.Label] == text || s.Name == text && process.IsMasked(s.Label) {
			return s.Label
		}
	}
	return text
}

// NoteAssisted takes in what further games say. Nil is unknown:
// whether a bot leaves the deducing to the referee shows only once it plays.
func (s *Solver) NoteAssisted(assisted *bool) {
	if assisted != nil && *assisted || s.Assisted != nil && !*s.Assisted {
		s.Assisted = assisted
	}
}

// inheritAssisted takes over what another plan knows of the same solvers.
func (p *Plan) inheritAssisted(other Plan) {
	for _, theirs := range other.Solvers {
		if i := p.Index(theirs.Label); i >= 0 {
			p.Solvers[i].NoteAssisted(theirs.Assisted)
		}
	}
}

// Fingerprint is the hashes of an outside program's files, by name.
type Fingerprint map[string]string

// DiffersFrom names the first file that is not as it was, in words that follow a solver's name.
func (f Fingerprint) DiffersFrom(was Fingerprint) string {
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if hash, found := f[name]; !found {
			return fmt.Sprintf("has the file %s, which is missing", name)
		} else if hash != was[name] {
			return fmt.Sprintf("has another %s, with the SHA-256 %.12s…, not %.12s…", name, was[name], hash)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if _, found := was[name]; !found {
			return fmt.Sprintf("has no file %s, which is now among its arguments", name)
		}
	}
	return ""
}

// ExcuseInterpreter takes the stored hash of a program on the PATH, and returns its name if that was another.
func (f Fingerprint) ExcuseInterpreter(was Fingerprint) string {
	for name, hash := range f {
		if program, onPath := strings.CutPrefix(name, process.PathPrefix); onPath && was[name] != "" && was[name] != hash {
			f[name] = was[name]
			return program
		}
	}
	return ""
}

// IsBuiltin reports whether the solver is one of sweeplab's strategies, whose revisions tell all their versions apart.
func (s Solver) IsBuiltin() bool {
	return slices.Contains([]string{"random", "simple", "csp", "prob", "pseq", "search"}, s.Name)
}

// CheckPlaysAs says why a solver's moves may differ from those of a stored one.
func (s Solver) CheckPlaysAs(was Solver) error {
	switch {
	case s.Name != was.Name:
		return fmt.Errorf("its solver %s is %s, not %s", was.Label, was.Name, s.Name)
	case s.Revision != was.Revision:
		return fmt.Errorf("its solver %s has revision %d, not %d", was.Label, was.Revision, s.Revision)
	case !maps.Equal(s.Settings, was.Settings):
		return fmt.Errorf("its solver %s has %s, not %s", was.Label, listSettings(was.Settings, s.Settings), listSettings(s.Settings, was.Settings))
	}
	if change := s.Files.DiffersFrom(was.Files); change != "" {
		return fmt.Errorf("its solver %s %s", was.Label, change)
	}
	return nil
}

// listSettings lists the settings that differ from the others.
func listSettings(settings, others map[string]string) string {
	var list []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if other, ok := others[key]; !ok || other != settings[key] {
			list = append(list, key+"="+settings[key])
		}
	}
	if len(list) == 0 {
		return "no such setting"
	}
	return strings.Join(list, ",")
}
