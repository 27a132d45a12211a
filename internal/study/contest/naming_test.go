package contest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestNamingRules(t *testing.T) {
	const source = "package s1;"
	for want, files := range map[string]programtest.Files{
		"":                                       {"s1/Stroj_Ž_1.java": source, "s1/B.java": source, "s1/Stroj_Old.class": "", "__MACOSX/s1/._B.java": ""},
		"2 classes are called Stroj_NAME":        {"s1/Stroj_A.java": source, "s1/Stroj_B.java": source},
		"not 1 to 20 letters":                    {"s1/Stroj_" + strings.Repeat("a", 21) + ".java": source},
		"is in no package":                       {"Stroj_A.java": ""},
		"holds x/s1/Stroj_A.java, not s1/Stroj_": {"x/s1/Stroj_A.java": source},
		"holds skupno/Polje.java, outside":       {"s1/Stroj_A.java": source, "skupno/Polje.java": "package skupno;"},
		"only its class file":                    {"s1/Stroj_A.class": "\x01\x00\x0as1/Stroj_A"},
	} {
		entry := enginesOf(files.Zip(t))[0]
		require.NoError(t, entry.Err)
		if want == "" {
			assert.Empty(t, entry.Flags)
		} else if assert.Len(t, entry.Flags, 1, want) {
			assert.Contains(t, entry.Flags[0], want)
		}
	}
	entry := enginesOf(programtest.Files{"s2/Stroj_A.java": source}.Folder(t))[0]
	assert.Equal(t, []string{"naming: s2/Stroj_A.java is in no folder named like its package, s1"}, entry.Flags)
}
