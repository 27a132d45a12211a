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

// PythonPolicy is the name of every solver that is a function in Python.
const PythonPolicy = "python-policy"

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
		if s.Files, err = program.Fingerprint(settings); err != nil {
			return s, fmt.Errorf("solver %s cannot start: %w", label, err)
		}
	}
	return s, nil
}

// IsOwn reports whether the solver is a strategy in Go that is not sweeplab's.
func (s Solver) IsOwn() bool { return !s.IsBuiltin() && s.Name != PythonPolicy && s.Files == nil }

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
	labels, looks := p.Labels(), Appearance(text)
	i := slices.IndexFunc(labels, func(label string) bool { return Appearance(label) == looks })
	if i < 0 && text != "" {
		masked := MaskApart(labels, process.Mask)
		i = slices.IndexFunc(p.Solvers, func(s Solver) bool { return masked[s.Label] == text || s.Name == text && process.IsMasked(s.Label) })
	}
	if text == "" || i < 0 || slices.Contains(labels, text) {
		return text
	}
	return labels[i]
}

// NoteAssisted takes in what further games say. Nil is unknown:
// whether a bot leaves the deducing to the referee shows only once it plays.
func (s *Solver) NoteAssisted(assisted *bool) {
	if assisted != nil && *assisted || s.Assisted != nil && !*s.Assisted {
		s.Assisted = assisted
	}
}

// InheritAssisted takes over what another plan knows of the same solvers.
func (p *Plan) InheritAssisted(other Plan) {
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
