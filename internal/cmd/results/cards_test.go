package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCardsAreChosenByNameOrWithAllTheRest(t *testing.T) {
	t.Chdir("../../..")
	studies, others, err := choose(nil)
	require.NoError(t, err)
	assert.Contains(t, others, cards)
	assert.Contains(t, studies, study("ladder"))

	studies, others, err = choose([]string{"cards"})
	require.NoError(t, err)
	assert.Contains(t, others, cards)
	assert.Empty(t, studies)

	_, others, err = choose([]string{"ladder"})
	require.NoError(t, err)
	assert.Empty(t, others)
}

func TestRegenerateATournament(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -buildvcs=false")
	program, err := build(t.Context(), root, "cardlab")
	require.NoError(t, err)
	t.Chdir(root)

	require.NoError(t, tournament("tarok tournament dumb random -n 2 -s 7").regenerate(t.Context(), program))
	require.Error(t, tournament("tarok tournament nobody").regenerate(t.Context(), program))
	page, err := os.ReadFile("results/cards/tarok.md")
	require.NoError(t, err)
	assert.Regexp(t, `\| dumb +\|`, string(page), "a failure leaves the page as it was")
	assert.Contains(t, string(page), "`cardlab tarok tournament dumb random -n 2 -s 7 --format markdown`")
}
