// Package stroj holds the Java side of the Minesweeper contest: the package
// skupno, which entries compile against, and the bridge to the bot protocol.
package stroj

import (
	"context"
	"embed"

	"github.com/sweeplab/sweeplab/internal/jdk"
)

//go:embed java
var sources embed.FS

// Build makes a skupno.Stroj ready to speak the bot protocol.
func Build(ctx context.Context, program jdk.Program) (jdk.Build, error) {
	bridge, err := jdk.NewBridge(ctx, sources, "sweeplab.Bridge")
	if err != nil {
		return jdk.Build{}, err
	}
	return bridge.Build(ctx, program)
}
