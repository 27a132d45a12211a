package process

import "fmt"

// Abandon kills a child that has failed, and adds its last words to the cause.
func (p *Process) Abandon(cause error) error {
	p.Kill()
	if stderr := p.Stderr(); stderr != "" {
		return fmt.Errorf("%w; its standard error ends: %s", cause, stderr)
	}
	return cause
}
