package runfolder

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Test is the sequential test by which compare decides when to stop.
type Test struct {
	Margin float64 `json:"margin"`
	Alpha  float64 `json:"alpha"`
}

// The defaults of compare.
const (
	DefaultMargin = "0.2%"
	DefaultAlpha  = 0.05
)

// ParseMargin reads a difference in a measure that goes up to a maximum, or with % a share of that.
func ParseMargin(text string, maximum float64) (float64, error) {
	number, relative := strings.CutSuffix(text, "%")
	margin, err := strconv.ParseFloat(number, 64)
	if relative {
		margin *= maximum / 100
	}
	if err != nil || !(margin >= 0 && margin < maximum) {
		return 0, fmt.Errorf("bad margin %q: use a number from 0 to below %g, or a share of that as in 0.5%%", text, maximum)
	}
	return margin, nil
}

// Check refuses a test that cannot be made.
func (t *Test) Check() error {
	switch {
	case t == nil:
	case !(t.Alpha > 0 && t.Alpha <= 0.5):
		return fmt.Errorf("bad error rate %g: use a number above 0, up to 0.5", t.Alpha)
	case !(t.Margin >= 0):
		return fmt.Errorf("bad margin %g: use 0 or more", t.Margin)
	}
	return nil
}

// recoverTest reads the test of a run that was stopped before release 0.3.0, which kept it only in its command.
func (p *Plan) recoverTest(command string) {
	flag := func(names, usual string) string {
		if match := regexp.MustCompile(` '?--(?:` + names + `)[= ]'?([^ ']+)`).FindStringSubmatch(command); match != nil {
			return strings.ToLower(match[1])
		}
		return usual
	}
	maximum := 0.0
	for _, b := range p.Boards {
		maximum += float64(b.Weight())
	}
	p.Leading = "score"
	if strings.HasPrefix(flag("objective|metric", ""), "win") {
		p.Leading, maximum = "win_rate", 1
	}
	p.Test = new(Test)
	p.Test.Margin, _ = ParseMargin(flag("margin", DefaultMargin), maximum)
	p.Test.Alpha, _ = strconv.ParseFloat(flag("alpha", ""), 64)
	if p.Test.Check() != nil {
		p.Test.Alpha = DefaultAlpha
	}
}

// Inherit keeps what an earlier run in the folder knows of the same games. Their
// number was still chosen by its test, unless there are more now.
func (m *Manifest) Inherit(earlier *Manifest) {
	m.Plan.InheritAssisted(earlier.Plan)
	if m.Plan.Test == nil && m.Plan.Games == earlier.Plan.Games {
		m.Plan.Test, m.Stopped = earlier.Plan.Test, earlier.Stopped
	}
	if m.Plan.Leading == "" {
		m.Plan.Leading = earlier.Plan.Leading
	}
}
