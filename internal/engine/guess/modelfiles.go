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
