package jdk

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

const (
	engine = "/* package old; */\n// package older;\npackage s1;\npublic class Stroj_A {}\n"
	helper = "package s1.util;\npublic class Helper {}\n"
)

func TestEveryPackingGivesTheSameProgram(t *testing.T) {
	clean := programtest.Files{"s1/Stroj_A.java": engine, "s1/util/Helper.java": helper}
	locations := map[string]string{"the package's folder": filepath.Join(clean.Folder(t), "s1")}
	for name, packing := range map[string]programtest.Files{
		"clean":           clean,
		"wrapped":         {"final/src/s1/Stroj_A.java": engine, "final/src/s1/util/Helper.java": helper},
		"flat":            {"Stroj_A.java": engine, "Helper.java": helper, "skupno/Polje.java": "package skupno;"},
		"renamed":         {"mine (2)/Stroj_A.java": engine, "mine (2)/util/Helper.java": helper},
		"byte-order mark": {"s1/Stroj_A.java": "\ufeff" + engine, "s1/util/Helper.java": "\ufeff" + helper},
		"cluttered": {
			"s1/Stroj_A.java": engine, "s1/util/Helper.java": helper, "s1/notes.txt": "", "s1/Stroj_A.class": "stale",
			"s1/._Stroj_A.java": "\x00\x05", "__MACOSX/s1/Stroj_A.java": "\x00\x05", "s1/Old/Stroj_A.java": "package s1; //",
			"skupno/Polje.java": "package skupno;", "s1/skupno/Stroj.java": "package skupno;", "s2/Stroj_A.java": "package s2;",
		},
	} {
		locations[name+" folder"], locations[name+" ZIP"] = packing.Folder(t), packing.Zip(t)
	}
	locations["backslashes"] = programtest.Files{`s1\`: "", `s1\Stroj_A.java`: engine, `.\s1\util\Helper.java`: helper}.Zip(t)

	for name, location := range locations {
		p, err := Load(location, "s1.Stroj_A")
		require.NoError(t, err, name)
		assert.Equal(t, files{"s1/Stroj_A.java": []byte(engine), "s1/util/Helper.java": []byte(helper)}, p.files, name)
	}
}

func TestFingerprintCoversTheEntryAlone(t *testing.T) {
	fingerprint := func(helper, rival string) string {
		p, err := Load(programtest.Files{"s1/Stroj_A.java": engine, "s1/util/Helper.java": helper, "s2/B.java": rival}.Folder(t), "s1.Stroj_A")
		require.NoError(t, err)
		return p.Fingerprint()
	}
	assert.Equal(t, fingerprint(helper, "package s2;"), fingerprint(helper, "package s2; //"))
	assert.NotEqual(t, fingerprint(helper, "package s2;"), fingerprint(helper+"//", "package s2;"))
}

func TestBadBundlesAreRefused(t *testing.T) {
	crowd := programtest.Files{}
	for i := range maxFiles + 1 {
		crowd[fmt.Sprint(i, "/")] = ""
	}
	half := strings.Repeat(" ", maxBytes/2+1)
	for _, c := range []struct{ location, want string }{
		{programtest.Files{"../s1/Stroj_A.java": engine}.Zip(t), "lies outside the ZIP's folder"},
		{programtest.Files{`s1\..\..\Stroj_A.java`: engine}.Zip(t), "lies outside the ZIP's folder"},
		{programtest.Files{t.TempDir()[len(filepath.VolumeName(os.TempDir())):] + "/A.java": engine}.Zip(t), "lies outside the ZIP's folder"},
		{zipWithLink(t), "is a link"},
		{crowd.Zip(t), "more than 10000 files"},
		{programtest.Files{"A.java": half, "B.java": half}.Zip(t), "more than 64 MiB"},
		{filepath.Join(programtest.Files{"a.rar": "Rar!"}.Folder(t), "a.rar"), "not a valid zip file"},
		{filepath.Join(t.TempDir(), "absent"), "no such folder or ZIP"},
		{t.TempDir(), "no class s1.Stroj_A: give the folder"},
		{programtest.Files{"s1/Stroj_A.java": "package s2;"}.Folder(t), "did you mean s2.Stroj_A?"},
		{programtest.Files{"a/Stroj_A.java": engine, "b/Stroj_A.java": engine}.Zip(t), "both a/Stroj_A.java and b/Stroj_A.java"},
	} {
		_, err := Load(c.location, "s1.Stroj_A")
		assert.ErrorContains(t, err, c.want)
	}
}

func zipWithLink(t *testing.T) string {
	var packed bytes.Buffer
	w, header := zip.NewWriter(&packed), &zip.FileHeader{Name: "s1/Stroj_A.java"}
	header.SetMode(fs.ModeSymlink | 0o777)
	link, err := w.CreateHeader(header)
	require.NoError(t, err)
	_, err = link.Write([]byte("../other.java"))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return filepath.Join(programtest.Files{"a.zip": packed.String()}.Folder(t), "a.zip")
}

func TestFilesStayInTheirFolder(t *testing.T) {
	outer := programtest.Files{"inner/kept": ""}.Folder(t)
	inner := filepath.Join(outer, "inner")
	assert.Error(t, files{"../escaped": nil}.writeTo(inner))
	if os.Symlink(outer, filepath.Join(inner, "link")) == nil {
		assert.Error(t, files{"link/escaped": nil}.writeTo(inner))
	}
	assert.NoFileExists(t, filepath.Join(outer, "escaped"))
}
