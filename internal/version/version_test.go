package version

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheVersionIsSweeplabsInAnyBuild(t *testing.T) {
	ours, users := debug.Module{Path: Module, Version: "v1.2.3"}, debug.Module{Path: "example.com/mine", Version: "v9.0.0"}
	assert.Equal(t, "v1.2.3", of(&debug.BuildInfo{Main: ours}))
	assert.Equal(t, "v1.2.3", of(&debug.BuildInfo{Main: users, Deps: []*debug.Module{&ours}}))
	assert.Equal(t, Release, of(&debug.BuildInfo{Main: debug.Module{Path: Module, Version: "(devel)"}}))
	ours.Replace = &debug.Module{Path: "../fork"}
	assert.Equal(t, Release+Changed, of(&debug.BuildInfo{Main: users, Deps: []*debug.Module{&ours}}))
}
