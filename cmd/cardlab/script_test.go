package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// scriptPrograms are what the scripts may exec. A game's test file adds its puppets in an init function.
var scriptPrograms = map[string]func(){"cardlab": main}

func TestMain(m *testing.M) { testscript.Main(m, scriptPrograms) }

func TestScripts(t *testing.T) { programtest.RunScripts(t, "cardlab") }
