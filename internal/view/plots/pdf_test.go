//go:build tools

package plots

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestLabelsStayTextInPDF(t *testing.T) {
	programtest.Need(t, "pdftotext")
	cmd := exec.CommandContext(t.Context(), "pdftotext", "-enc", "UTF-8", "-", "-")
	cmd.Stdin = bytes.NewReader(drawn(t, everyKind(t, append(awkwardLabels, "雷💣")...), "ranking", "pdf", PageWidth))
	text, err := cmd.Output()
	require.NoError(t, err)
	for _, label := range append(awkwardLabels, "[U+96F7][U+1F4A3]") {
		assert.Contains(t, string(text), label)
	}
}
