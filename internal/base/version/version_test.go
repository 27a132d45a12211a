package version

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheVersionIsSweeplabsInAnyBuild(t *testing.T) {
	ours, users := debug.Module{Path: Module, Version: "v1.2.3"}, debug.Module{Path: "example.com/mine", Version: "v9.0.0"}
	stamp := []debug.BuildSetting{{Key: "vcs.revision", Value: "abc123"}}
	assert.Equal(t, Build{"v1.2.3", "abc123"}, of(&debug.BuildInfo{Main: ours, Settings: stamp}))
	assert.Equal(t, Build{"v1.2.3", ""}, of(&debug.BuildInfo{Main: users, Deps: []*debug.Module{&ours}, Settings: stamp}))
	assert.Equal(t, Build{Release + "+unknown", ""}, of(&debug.BuildInfo{Main: debug.Module{Path: Module, Version: "(devel)"}}))
	ours.Replace = &debug.Module{Path: "../fork"}
	assert.Equal(t, Build{Release + "+dirty", ""}, of(&debug.BuildInfo{Main: users, Deps: []*debug.Module{&ours}}))
}

func TestAnOwnBuildIsKnownByItsCommitOrItsFile(t *testing.T) {
	stamped := func(commit, modified, hash string) *Own {
		own := ownOf(&debug.BuildInfo{
			Main:     debug.Module{Path: "example.com/mine"},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: commit}, {Key: "vcs.modified", Value: modified}},
		})
		own.SHA256 = hash
		return &own
	}
	assert.Equal(t, "module example.com/mine at commit abc123", stamped("abc123", "false", "1").String())
	assert.Contains(t, stamped("abc123", "true", "1").String(), "abc123 with uncommitted changes")
	assert.True(t, stamped("abc123", "false", "1").Same(stamped("abc123", "false", "2")))
	assert.True(t, stamped("", "", "1").Same(stamped("", "", "1")))
	assert.False(t, stamped("abc123", "false", "1").Same(stamped("def456", "false", "2")))
	assert.False(t, stamped("abc123", "true", "1").Same(stamped("abc123", "true", "2")))
	assert.False(t, stamped("", "", "").Same(stamped("", "", "")))
}

func TestAdviceNamesOnlyWhatGoInstallTakes(t *testing.T) {
	for build, want := range map[Build]string{
		{"v0.1.0", ""}:             "go install " + Module + "/cmd/sweeplab@748a4c8",
		{"v1.2.3", ""}:             "cmd/sweeplab@v1.2.3",
		{"v1.2.3", "abc123"}:       "cmd/sweeplab@abc123",
		{"v1.2.3+dirty", "abc123"}: "v1.2.3 with uncommitted changes",
		{"v1.2.3+unknown", ""}:     "recorded no commit",
	} {
		assert.Contains(t, build.Advice(), want)
	}
}
