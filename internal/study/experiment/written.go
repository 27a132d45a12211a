package experiment

import "github.com/pelletier/go-toml/v2"

// Written is an experiment file for a reader to save. It prints as TOML, without what is not set.
type Written struct {
	Games    int64          `toml:"games,omitempty"`
	Seed     int64          `toml:"seed,omitempty"`
	Clock    *float64       `toml:"clock,omitempty"`
	Audit    bool           `toml:"audit,omitempty"`
	Baseline string         `toml:"baseline,omitempty"`
	Boards   []WrittenTable `toml:"board,omitempty"`
	Solvers  []WrittenTable `toml:"solver"`
}

// WrittenTable is a [[board]] or a [[solver]].
type WrittenTable struct {
	Name   string            `toml:"name"`
	Start  string            `toml:"start,omitempty"`
	Label  string            `toml:"label,omitempty"`
	Params map[string]string `toml:"params,inline,omitempty"`
}

func (w Written) String() string {
	text, _ := toml.Marshal(w) // it holds only text and numbers
	return string(text)
}
