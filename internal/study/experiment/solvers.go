package experiment

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// solverList gathers a file's solvers.
type solverList struct {
	strategies Catalogue
	bots       bot.Options
	entrants   []harness.Entrant
	places     map[string]*node
}

// param is a parameter with its value, or the values of its sweep.
type param struct {
	key    string
	values []string
	swept  bool
}

func (r *reader) readSolvers(root *node) error {
	l := solverList{strategies: r.strategies, bots: r.bots, places: make(map[string]*node)}
	if err := root.listings("solvers", l.addNamed, l.addTable); err != nil {
		return err
	}
	if len(l.entrants) > 0 {
		r.Plan.Entrants = l.entrants
	}
	return nil
}

func (l *solverList) addNamed(n *node) error {
	text, err := as[string](n, `a solver in quotes, as in "prob"; a table is headed [[solver]]`)
	if err != nil {
		return err
	}
	entrant, err := l.strategies.entrant(text, l.bots, runfolder.Respell)
	if err != nil {
		return n.blame(err)
	}
	return l.add(n, entrant, nil)
}

func (l *solverList) addTable(table *node) error {
	if err := table.checkTable("name", "label", "params"); err != nil {
		return err
	}
	place := table.fields["name"]
	name, err := as[string](place, `one solver's name in quotes, as in "prob"`)
	if err != nil {
		return err
	}
	strategy, err := l.strategies.Strategy(name, l.bots)
	if err != nil {
		return place.blame(err)
	}
	entrant := harness.Entrant{Strategy: strategy}
	if label := table.fields["label"]; label != nil {
		entrant.Label, err = as[string](label, "text in quotes")
		if err != nil {
			return err
		}
		place = label
		if entrant.Label == "" {
			return label.errorf("the label is empty: give one, or leave it out")
		}
	}
	params, err := readParams(table.fields["params"], strategy)
	if err != nil {
		return err
	}
	return l.add(place, entrant, params)
}

func readParams(table *node, strategy solver.Strategy) ([]param, error) {
	if table == nil {
		return nil, nil
	}
	if table.fields == nil {
		return nil, table.wrongType("params.KEY = VALUE for each parameter")
	}
	var params []param
	combinations := 1
	for _, field := range table.inOrder() {
		combinations *= max(1, len(field.items))
		if combinations > limit.Solvers {
			return nil, field.errorf("this sweep makes at least %d solvers: use at most %d", combinations, limit.Solvers)
		}
		p, err := readParam(field, strategy)
		if err != nil {
			return nil, err
		}
		params = append(params, p)
	}
	return params, nil
}

func readParam(n *node, strategy solver.Strategy) (param, error) {
	p := param{key: n.key, swept: n.items != nil}
	err := n.each(func(item *node) error {
		value, err := item.spelling("text in quotes, a number, true or false, or a list of these to sweep")
		if err != nil {
			return err
		}
		if slices.Contains(p.values, value) {
			return item.errorf("%s has the value %s twice: list it once", p.key, value)
		}
		p.values = append(p.values, value)
		return item.blame(checkSetting(strategy, p.key, runfolder.Respell(strategy.Name, p.key, value)))
	})
	return p, err
}

// add adds the entrant once for each combination of the parameters' values.
func (l *solverList) add(place *node, base harness.Entrant, params []param) error {
	for _, settings := range combine(base.Settings, params) {
		entrant := harness.Entrant{Label: label(base, params, settings), Strategy: base.Strategy, Settings: settings}
		for key, value := range settings { // the label stays as the file has it, and so does the digest
			settings[key] = runfolder.Respell(base.Strategy.Name, key, value)
		}
		if len(l.entrants) == limit.Solvers {
			return place.errorf("this makes more than %d solvers: split the study into several files", limit.Solvers)
		}
		if first := l.places[entrant.Label]; first != nil {
			return place.errorf("two solvers are called %q, the first on line %d: give one another label", entrant.Label, first.line())
		}
		alone := harness.Plan{Boards: board.Presets()[:1], Entrants: []harness.Entrant{entrant}, Games: 1, Seed: 1}
		if err := alone.Check(); errors.Is(err, solver.ErrUnset) {
			return place.errorf("%v: set it under params", err)
		} else if err != nil {
			return place.blame(err)
		}
		l.entrants, l.places[entrant.Label] = append(l.entrants, entrant), place
	}
	return nil
}

// combine extends the settings in every way, with the last parameter changing fastest.
func combine(settings map[string]string, params []param) (all []map[string]string) {
	if len(params) == 0 {
		return []map[string]string{settings}
	}
	for _, value := range params[0].values {
		extended := map[string]string{params[0].key: value}
		maps.Copy(extended, settings)
		all = append(all, combine(extended, params[1:])...)
	}
	return all
}

// label spells an entrant as --solver would. A label of its own stands for its
// name and its fixed settings, so only the swept ones follow.
func label(base harness.Entrant, params []param, settings map[string]string) string {
	if base.Label == "" && base.Strategy.Program != nil {
		return process.FillPlaceholders(base.Strategy.Name, settings)
	}
	var shown []string
	for _, p := range params {
		if p.swept || base.Label == "" {
			shown = append(shown, p.key+"="+settings[p.key])
		}
	}
	name := cmp.Or(base.Label, base.Strategy.Name)
	if len(shown) == 0 {
		return name
	}
	return name + ":" + strings.Join(shown, ",")
}
