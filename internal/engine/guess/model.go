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
	// Correction is added to the last stage's sum, given [Ranker.Inputs].
	Correction network.Network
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
	m.Correction.Scale(factor)
}

// forget zeroes the ratings' weights of some features, and of the change in some traits.
func (m *Model) forget(features []feature, traits ...trait) {
	for _, f := range features {
		m.Correction.Inputs[f] = network.Input{}
		for stage := range m.Linear {
			m.Linear[stage][f] = Context{}
		}
	}
	for _, t := range traits {
		m.Correction.Inputs[int(featureCount)+int(traitCount+t)] = network.Input{}
	}
}

// weights returns a stage's weights in a context.
func (m *Model) weights(stage Stage, context *Context) (weights Features) {
	for f := range stageEnds[stage] {
		for c, x := range context {
			weights[f] += float64(m.Linear[stage][f][c] * x)
		}
	}
	return weights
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
const linearFile, correctionFile, prospectFile = "linear.json", "correction.json", "prospect.json"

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
	m.Correction.Inputs, m.Prospect.Inputs = slices.Clone(m.Correction.Inputs), slices.Clone(m.Prospect.Inputs)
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
	var correctionErr, prospectErr error
	m.Correction, correctionErr = network.Parse(read(correctionFile), inputNames)
	m.Prospect, prospectErr = network.Parse(read(prospectFile), traitNames[:])
	return m, errors.Join(err, correctionErr, prospectErr)
}

// Files returns the model's files, by name.
func (m *Model) Files() map[string][]byte {
	var stages [][]byte
	for stage := range Stages {
		var lines [][]byte
		for f, w := range m.Linear[stage][:stage.Features()] {
			lines = append(lines, fmt.Appendf(nil, "    %-23s [%8.5f, %8.5f, %8.5f, %8.5f]", `"`+featureNames[f]+`":`, w[0], w[1], w[2], w[3]))
		}
		stages = append(stages, fmt.Appendf(nil, "  {\n%s\n  }", bytes.Join(lines, []byte(",\n"))))
	}
	return map[string][]byte{
		linearFile:     fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(stages, []byte(",\n"))),
		correctionFile: m.Correction.JSON(inputNames),
		prospectFile:   m.Prospect.JSON(traitNames[:]),
	}
}
