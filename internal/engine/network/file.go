package network

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// outputName stands among the inputs' names in a file.
const outputName = "output"

// Parse reads what [Network.JSON] wrote. An input that the file lacks has no weight.
func Parse(text []byte, names []string) (Network, error) {
	var rows map[string][1 + Units]float64
	err := json.Unmarshal(text, &rows)
	input := func(name string) Input {
		row := rows[name]
		return Input{row[0], [Units]float64(row[1:])}
	}
	return Network{lists.Map(names, input), input(outputName).Hidden}, err
}

// JSON returns the network with a line for each named input: its direct weight, and then the units'.
func (n *Network) JSON(names []string) []byte {
	line := func(name string, in Input) string {
		weights := lists.Map(append([]float64{in.Direct}, in.Hidden[:]...), func(w float64) string { return strconv.FormatFloat(w, 'g', 5, 64) })
		return fmt.Sprintf("  %q: [%s]", name, strings.Join(weights, ","))
	}
	lines := []string{line(outputName, Input{Hidden: n.Output})}
	for i, in := range n.Inputs {
		lines = append(lines, line(names[i], in))
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}
