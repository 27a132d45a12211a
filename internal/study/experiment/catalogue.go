package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// Catalogue is the strategies that a user can name. A solver is NAME[:key=value,…],
// exec:COMMAND or java:CLASS[@PATH], with an optional LABEL= in front.
type Catalogue []solver.Strategy

// Check reports a strategy that is badly defined or cannot be told from another.
func (c Catalogue) Check() error {
	for i, s := range c {
		if err := s.Check(); err != nil {
			return err
		}
		if programs[s.Name] != nil {
			return fmt.Errorf("the strategy name %q is reserved: give yours another name", s.Name)
		}
		if c.index(s.Name) != i {
			return fmt.Errorf("two strategies are called %q: give yours another name", s.Name)
		}
	}
	return nil
}

// Names returns the strategies' names, in order.
func (c Catalogue) Names() []string {
	return lists.Map(c, func(s solver.Strategy) string { return s.Name })
}

func (c Catalogue) index(name string) int { return slices.Index(c.Names(), name) }

// Strategy returns the strategy with the name, which may be that of a program.
// It starts no program.
func (c Catalogue) Strategy(name string, bots bot.Options) (solver.Strategy, error) {
	if kind, rest, _ := strings.Cut(name, ":"); isProgram(name) && c.index(name) < 0 {
		if err := checkUnmasked(name); err != nil {
			return solver.Strategy{}, err
		}
		return programs[kind](rest, bots)
	}
	if i := c.index(name); i >= 0 {
		return c[i], nil
	}
	if info, err := os.Stat(userfile.Resolve(name, bots.Dir)); err == nil && !info.IsDir() || strings.ContainsAny(name, `./\`) {
		return solver.Strategy{}, fmt.Errorf("unknown solver %.60q: give a program as in 'exec:python3 bot.py' or 'exec:./bot', or as java:CLASS[@PATH]", name)
	}
	return solver.Strategy{}, Unknown("solver", name, c.Names())
}

// Entrants returns every strategy with its default settings.
func (c Catalogue) Entrants() []harness.Entrant {
	return lists.Map(c, func(s solver.Strategy) harness.Entrant { return harness.Entrant{Label: s.Name, Strategy: s} })
}

// Entrant returns the solver that the text names, with its settings checked.
// Without a label, the text is the label.
func (c Catalogue) Entrant(text string, bots bot.Options) (harness.Entrant, error) {
	return c.entrant(text, bots, func(_, _, value string) string { return value })
}

func (c Catalogue) entrant(text string, bots bot.Options, respell func(strategy, key, value string) string) (harness.Entrant, error) {
	label, definition := cutLabel(text)
	if label == "" && definition != text {
		return harness.Entrant{}, fmt.Errorf("solver %q has an empty label: write LABEL=NAME, or leave out the =", text)
	}
	name, list, _ := strings.Cut(definition, ":")
	if isProgram(definition) {
		name, list = definition, ""
	}
	strategy, err := c.Strategy(name, bots)
	if err != nil {
		return harness.Entrant{}, err
	}
	if keys := ParamNames(strategy); isProgram(name) && len(keys) > 0 {
		return harness.Entrant{}, fmt.Errorf("{%s} in %.200q has no value: write one in its place, set params.%[1]s in an experiment file's [[solver]] table, "+
			"or write {{%[1]s}} for the braces themselves", keys[0], name)
	}
	settings, err := parseSettings(list)
	if err != nil {
		return harness.Entrant{}, fmt.Errorf("solver %s: %w", name, err)
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		settings[key] = respell(name, key, settings[key])
		if err := checkSetting(strategy, key, settings[key]); err != nil {
			return harness.Entrant{}, err
		}
	}
	return harness.Entrant{Label: label, Strategy: strategy, Settings: settings}, nil
}

// Tunable differs from Entrant in two ways: a bot's {key} needs no value, and
// there is no label unless the text has one.
func (c Catalogue) Tunable(text string, bots bot.Options) (entrant harness.Entrant, err error) {
	label, definition := cutLabel(text)
	if isProgram(definition) {
		entrant.Strategy, err = c.Strategy(definition, bots)
	} else {
		entrant, err = c.Entrant(text, bots)
	}
	entrant.Label = label
	if definition == text {
		entrant.Label = ""
	}
	return entrant, err
}

// checkSetting reports a parameter or a value that the strategy does not take.
func checkSetting(strategy solver.Strategy, key, value string) error {
	if names := ParamNames(strategy); len(names) > 0 && !slices.Contains(names, key) {
		return fmt.Errorf("solver %s has no parameter %.60q: %s", strategy.Name, key, offer(key, names))
	}
	if err := checkUnmasked(key + "=" + value); err != nil {
		return err
	}
	if _, err := strategy.Configure(map[string]string{key: value}); !errors.Is(err, solver.ErrUnset) {
		return err
	}
	return nil // the others are set elsewhere
}

// checkUnmasked refuses what was copied from a report with its masks.
func checkUnmasked(text string) error {
	if process.IsMasked(text) {
		return fmt.Errorf("%.200q is masked: write your own secret in place of ***, and your own folder in place of …/", text)
	}
	return nil
}

// ParamNames returns the names of a strategy's parameters, in order.
func ParamNames(strategy solver.Strategy) []string {
	return lists.Map(strategy.Params, solver.Param.Name)
}

// CheckBaseline reports a baseline that is the label of none of the plan's
// entrants. Having no baseline is no mistake.
func CheckBaseline(plan harness.Plan) error {
	if plan.Baseline == "" || indexOf(plan, plan.Baseline) >= 0 {
		return nil
	}
	return Unknown("baseline", plan.Baseline, labelsOf(plan))
}

// cutLabel splits at the last = before the first colon. A name holds neither,
// so a label may hold anything but a colon.
func cutLabel(text string) (label, definition string) {
	head, _, _ := strings.Cut(text, ":")
	if at := strings.LastIndex(head, "="); at >= 0 {
		return text[:at], text[at+1:]
	}
	return text, text
}

func parseSettings(list string) (map[string]string, error) {
	settings := make(map[string]string)
	if list == "" {
		return settings, nil
	}
	for setting := range strings.SplitSeq(list, ",") {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("bad setting %q: write key=value, with commas between settings", setting)
		}
		key = strings.TrimSpace(key)
		if _, repeated := settings[key]; repeated {
			return nil, fmt.Errorf("%q is set twice: set it once", key)
		}
		settings[key] = strings.TrimSpace(value)
	}
	return settings, nil
}

// Unknown returns the error for a word that is none of the choices, of which
// there must be at least one. It lists them, and names the nearest.
func Unknown(kind, word string, choices []string) error {
	return fmt.Errorf("unknown %s %.60q: %s", kind, word, offer(word, choices))
}

func offer(word string, choices []string) string {
	if len(choices) == 1 {
		return "use " + choices[0]
	}
	const listed = 20
	list := strings.Join(choices[:min(len(choices), listed)], ", ")
	if len(choices) > listed {
		list += ", …"
	}
	return fmt.Sprintf("use one of %s (nearest: %s)", list, nearest(word, choices))
}

func nearest(word string, choices []string) string {
	word = strings.ToLower(fmt.Sprintf("%.100s", word)) // the cost grows with the length
	distance := func(choice string) int { return levenshtein.ComputeDistance(word, strings.ToLower(choice)) }
	return slices.MinFunc(choices, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}

// programs makes the solvers that are programs of their own, by their prefix.
// What follows its colon is not a list of settings.
var programs = map[string]func(string, bot.Options) (solver.Strategy, error){
	"exec": bot.Exec,
	"java": java,
}

// randomEngine is the class that the contest's referee came with.
const randomEngine = "s12345678.Stroj_Nakljucko"

// java reads CLASS[@PATH]. The random engine needs no files, but the user's own come first.
func java(text string, options bot.Options) (solver.Strategy, error) {
	class, path, _ := strings.Cut(text, "@")
	strategy, err := bot.Java(class, path, options)
	if _, missing := errors.AsType[jdk.NotFoundError](err); missing && text == randomEngine {
		return builtin.Random(), nil
	}
	return strategy, err
}

// isProgram reports whether a strategy's name is exec:COMMAND or java:CLASS[@PATH].
func isProgram(name string) bool {
	kind, _, _ := strings.Cut(name, ":")
	return programs[kind] != nil
}

var classPattern = regexp.MustCompile(`^([\pL_$][\pL\d_$]*\.)+[\pL_$][\pL\d_$]*$`)

// OrClass returns the solver that a word means to the contest's referee: a
// name with a package, which no strategy can have, is a Java class, unless
// it is that of a file, or of a script such as bot.py.
func OrClass(text string) string {
	if info, err := os.Stat(text); classPattern.MatchString(text) && !IsScript(text) && (err != nil || info.IsDir()) {
		return "java:" + text
	}
	return text
}

var scriptEndings = strings.Fields(".py .sh .bash .js .mjs .rb .pl .jl .lua .php .R .go .jar")

// IsScript reports whether a name ends as a script's does.
func IsScript(name string) bool { return slices.Contains(scriptEndings, filepath.Ext(name)) }
