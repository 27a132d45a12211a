package herc

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestJavaEntriesThatCannotBeFound(t *testing.T) {
	dir := programtest.Files{
		"a/Stroj_Twin.java": "package s00000001;", "b/Stroj_Twin.java": "package s00000002;",
		"skupno/Stroj.java": "package skupno;", // another contest's
	}.Folder(t)
	for name, want := range map[string]string{
		"Twin":                      "it could be s00000001.Stroj_Twin or s00000002.Stroj_Twin",
		"Twi":                       "not built in, and no Stroj_Twi is in",
		"s00000001.Stroj_Twin":      "(no class skupno.MnozicaKart): give its folder or ZIP with --skupno",
		"java:s00000003.Stroj_Twin": "did you mean s00000001.Stroj_Twin?",
		"java:":                     "it names no class",
	} {
		_, err := ParseBot(t.Context(), name, Options{Entries: dir})
		assert.ErrorContains(t, err, want)
	}
}
