package guess

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

// Context describes a position as a whole: a constant, the density of the
// undecided cells, how near the end is, and how near the start.
type Context [4]float64

func (t *survey) context() Context {
	density := float64(t.state.MinesLeft) / float64(t.state.Undecided)
	// The weights were fitted within these densities, and are not stretched beyond them.
	return Context{1, float64(10 * (min(max(density, 0.12), 0.34) - 0.23)), 1 - saturate(t.safeLeft, 40), 1 - saturate(float64(t.state.Opened()), 25)}
}

// Linear rates guesses. At each stage, a feature's weight is the dot product of
// its entry and the position's context.
type Linear [Stages][featureCount]Context

// Model is what has been fitted for one objective.
type Model struct {
	Linear Linear
	// Corrections are added to each stage's sum, given [Ranker.Inputs].
	Corrections [Stages]network.Network
	// Prospect values a position, given its traits, on the scale that network.Squash takes.
	Prospect network.Network
}

// scale multiplies every weight of the ratings.
func (m *Model) scale(factor float64) {
	for stage := range m.Linear {
		for f := range m.Linear[stage] {
			for c := range m.Linear[stage][f] {
				m.Linear[stage][f][c] *= factor
			}
		}
	}
	m.scaleCorrections(factor)
}

func (m *Model) scaleCorrections(factor float64) {
	for stage, correction := range m.Corrections {
		m.Corrections[stage] = correction.Scaled(factor)
	}
}

// forget zeroes the ratings' weights of some features, and of the change in some traits.
func (m *Model) forget(features []feature, traits ...trait) {
	names := lists.Map(traits, func(t trait) string { return changeName(traitNames[t]) })
	for _, f := range features {
		names = append(names, featureNames[f])
		for stage := range m.Linear {
			m.Linear[stage][f] = Context{}
		}
	}
	for stage := range Stages {
		for input, name := range inputNames(stage) {
			if slices.Contains(names, name) {
				m.Corrections[stage] = m.Corrections[stage].Ignoring(input)
			}
		}
	}
}

// weights returns a stage's weights in a context.
func (m *Model) weights(stage Stage, context *Context) (weights Features) {
	for f := range stageEnds[stage] {
		w := &m.Linear[stage][f]
		weights[f] = float64(w[0]*context[0]) + float64(w[1]*context[1]) + float64(w[2]*context[2]) + float64(w[3]*context[3])
	}
	return weights
}

// LinearRating returns a guess's value at a stage, without the correction.
func (m *Model) LinearRating(stage Stage, context *Context, safety float64, x *Features) float64 {
	weights := m.weights(stage, context)
	return rate(safety, x, weights[:stage.Features()])
}

// rate returns a guess's value, on a scale on which surviving an ordinary one is worth about 1.
func rate(safety float64, x *Features, weights []float64) float64 {
	sum := 1.0
	for f, weight := range weights {
		sum += float64(weight * x[f])
	}
	return float64(safety * sum)
}

//go:embed weights
var weightFiles embed.FS

// The files of a model, in its objective's folder.
const linearFile, prospectFile = "linear.json", "prospect.json"

var correctionFiles = [Stages]string{"static.json", "one-move.json", "two-moves.json"}

var models = map[Objective]func() (Model, error){
	Score: sync.OnceValues(func() (Model, error) { return readModel(Score) }),
	Win:   sync.OnceValues(func() (Model, error) { return readModel(Win) }),
}

// LoadModel returns a copy of the fitted model of an objective.
func LoadModel(objective Objective) (*Model, error) {
	load, ok := models[objective]
	if !ok {
		return nil, fmt.Errorf("there is no objective %q", objective)
	}
	m, err := load()
	return &m, err
}

func readModel(objective Objective) (m Model, err error) {
	read := func(name string) []byte {
		text, _ := weightFiles.ReadFile(path.Join("weights", string(objective), name)) // a missing one fails to parse
		return text
	}
	var stages [Stages]map[string]Context
	err = json.Unmarshal(read(linearFile), &stages)
	for stage, weights := range stages {
		for f, name := range featureNames {
			m.Linear[stage][f] = weights[name]
		}
	}
	var errs [Stages + 1]error
	for stage := range Stages {
		m.Corrections[stage], errs[stage] = network.Parse(read(correctionFiles[stage]), inputNames(stage))
	}
	m.Prospect, errs[Stages] = network.Parse(read(prospectFile), traitNames[:])
	return m, errors.Join(err, errors.Join(errs[:]...))
}

// Files returns the model's files, by name.
func (m *Model) Files() map[string][]byte {
	files := map[string][]byte{prospectFile: m.Prospect.JSON(traitNames[:])}
	var stages [][]byte
	for stage := range Stages {
		files[correctionFiles[stage]] = m.Corrections[stage].JSON(inputNames(stage))
		var lines [][]byte
		for f, w := range m.Linear[stage][:stage.Features()] {
			lines = append(lines, fmt.Appendf(nil, "    %-23s [%8.5f, %8.5f, %8.5f, %8.5f]", `"`+featureNames[f]+`":`, w[0], w[1], w[2], w[3]))
		}
		stages = append(stages, fmt.Appendf(nil, "  {\n%s\n  }", bytes.Join(lines, []byte(",\n"))))
	}
	files[linearFile] = fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(stages, []byte(",\n")))
	return files
}
