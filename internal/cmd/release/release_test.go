package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"io/fs"
	"net/mail"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/base/version"
)

var members = []file{{"sweeplab", programMode, []byte("\x00code")}, {"docs/runs.md", documentMode, []byte("# Runs\n")}}

func TestWindowsGetsAZip(t *testing.T) {
	var packed bytes.Buffer
	name, err := target{"windows", "arm64"}.pack(&packed, members)
	require.NoError(t, err)
	folder := "sweeplab-" + version.Release + "-windows-arm64"
	assert.Equal(t, folder+".zip", name)

	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	require.NoError(t, err)
	for _, want := range members {
		data, err := fs.ReadFile(archive, folder+"/"+want.name)
		require.NoError(t, err)
		assert.Equal(t, want.data, data)
	}
}

func TestTarKeepsCommandsExecutable(t *testing.T) {
	var packed bytes.Buffer
	name, err := target{"darwin", "amd64"}.pack(&packed, members)
	require.NoError(t, err)
	folder := "sweeplab-" + version.Release + "-darwin-amd64"
	assert.Equal(t, folder+".tar.gz", name)

	unpacked, err := gzip.NewReader(&packed)
	require.NoError(t, err)
	archive := tar.NewReader(unpacked)
	for _, want := range members {
		header, err := archive.Next()
		require.NoError(t, err)
		data, err := io.ReadAll(archive)
		require.NoError(t, err)
		assert.Equal(t, file{folder + "/" + want.name, want.mode, want.data}, file{header.Name, header.FileInfo().Mode(), data})
	}
	_, err = archive.Next()
	assert.ErrorIs(t, err, io.EOF)
}

func TestManualIsTheLicenceTheReadmeAndAllDocs(t *testing.T) {
	manual, err := readManual(os.DirFS("../../.."))
	require.NoError(t, err)
	var names []string
	for _, f := range manual {
		names = append(names, f.name)
	}
	assert.Subset(t, names, []string{"LICENSE", "README.md", "docs/project/releasing.md", "docs/images/heatmap.png"})
}

func TestMistakesAreRefusedBeforeAnyBuild(t *testing.T) {
	assert.ErrorContains(t, release(t.Context(), t.TempDir(), []string{"linux/mips"}, false), `unknown platform "linux/mips"`)
	assert.ErrorContains(t, release(t.Context(), t.TempDir(), nil, false), "run this in the repository's root")
}

func TestEveryPlatformGetsAWheelThatRecordsItsFiles(t *testing.T) {
	python, err := readPythonPackage(os.DirFS("../../.."))
	require.NoError(t, err)
	stem := "sweeplab-" + version.Release[1:]
	for _, platform := range allTargets {
		var packed bytes.Buffer
		name, err := python.writeWheel(&packed, platform, []file{members[0], {"cardlab", programMode, nil}}, nil)
		require.NoError(t, err)
		assert.Regexp(t, "^"+stem+`-py3-none-[a-z][\w.]+\.whl$`, name)

		wheel, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
		require.NoError(t, err)
		record, err := fs.ReadFile(wheel, stem+".dist-info/RECORD")
		require.NoError(t, err)
		assert.Equal(t, len(wheel.File), bytes.Count(record, []byte("\n")))
		assert.Contains(t, string(record), stem+".data/scripts/sweeplab,sha256=ZzASCjY-gVTmjaGtv80XcKRdT76NnzWY3xtyfsDKWXk,5\n")
		assert.Contains(t, string(record), "sweeplab/py.typed,")
		assert.NotContains(t, string(record), "cardlab")
	}
}

// The rules are those that PyPI applies to an upload, in warehouse/utils/zipfiles.py and warehouse/forklift/legacy.py.
func TestTheWheelKeepsToTheRulesOfPyPI(t *testing.T) {
	t.Chdir("../../..")
	python, err := readPythonPackage(os.DirFS("."))
	require.NoError(t, err)
	notices, err := allTargets[0].notices(t.Context(), "./cmd/...")
	require.NoError(t, err)
	var packed bytes.Buffer
	_, err = python.writeWheel(&packed, allTargets[0], members[:1], notices)
	require.NoError(t, err)
	wheel, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	require.NoError(t, err)

	// A reader that goes from the front must find just what the central directory lists.
	seen := map[string]bool{}
	for _, member := range wheel.File {
		require.False(t, seen[member.Name], "%s is there twice", member.Name)
		seen[member.Name] = true
		var local struct {
			Signature                    [4]byte
			Version, Flags, Method, _, _ uint16
			CRC32, PackedSize, Size      uint32
			NameSize, ExtraSize          uint16
		}
		require.NoError(t, binary.Read(&packed, binary.LittleEndian, &local))
		require.Equal(t, "PK\x03\x04", string(local.Signature[:]))
		require.Zero(t, local.Flags&0x8, "%s has a data descriptor", member.Name)
		assert.Equal(t, member.Name, string(packed.Next(int(local.NameSize))))
		assert.Equal(t, zip.Deflate, local.Method)
		assert.Equal(t, member.CRC32, local.CRC32)
		assert.EqualValues(t, member.CompressedSize64, local.PackedSize)
		assert.EqualValues(t, member.UncompressedSize64, local.Size)
		assert.Empty(t, member.Comment)
		assert.True(t, member.Modified.Equal(modified))
		packed.Next(int(local.ExtraSize) + int(local.PackedSize))
	}
	assert.Equal(t, "PK\x01\x02", string(packed.Next(4)), "the central directory follows at once")
	const endRecordSize = 22
	assert.Equal(t, "PK\x05\x06", string(packed.Bytes()[packed.Len()-endRecordSize:][:4]), "nothing follows its end")

	info := "sweeplab-" + version.Release[1:] + ".dist-info/"
	text, err := fs.ReadFile(wheel, info+"METADATA")
	require.NoError(t, err)
	metadata, err := mail.ReadMessage(bytes.NewReader(text))
	require.NoError(t, err)
	description, err := io.ReadAll(metadata.Body)
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(string(description), "# sweeplab"))
	assert.Equal(t, "text/markdown", metadata.Header.Get("Description-Content-Type"))
	assert.True(t, seen[info+"licenses/"+metadata.Header.Get("License-File")])
	assert.True(t, seen[info+"licenses/golang.org/x/text/LICENSE"])
}
