package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"hash/crc32"
	"io"
	"path"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/version"
)

// modified is the time of every member, so that a release can be rebuilt byte for byte.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// pack writes the target's archive, which unpacks into one folder, and returns its name.
func (t target) pack(w io.Writer, files []file) (name string, err error) {
	folder := strings.Join([]string{"sweeplab", version.Release, t.os, t.arch}, "-")
	if t.os == "windows" {
		return folder + ".zip", writeZip(w, folder, files)
	}
	return folder + ".tar.gz", writeTarGzip(w, folder, files)
}

func writeZip(w io.Writer, folder string, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		if err := addToZip(archive, path.Join(folder, f.name), f); err != nil {
			return err
		}
	}
	return archive.Close()
}

// addToZip compresses the file first, so that its header can hold the sizes. CreateHeader
// would put them in a data descriptor after the contents, which PyPI refuses.
func addToZip(archive *zip.Writer, name string, f file) error {
	var packed bytes.Buffer
	compressor, err := flate.NewWriter(&packed, flate.DefaultCompression)
	if err != nil {
		return err
	}
	_, err = compressor.Write(f.data)
	if err := errors.Join(err, compressor.Close()); err != nil {
		return err
	}
	const deflateVersion, utf8Name = 20, 0x800
	header := zip.FileHeader{
		Name: name, Flags: utf8Name, Method: zip.Deflate, CreatorVersion: deflateVersion, ReaderVersion: deflateVersion,
		CRC32: crc32.ChecksumIEEE(f.data), CompressedSize64: uint64(packed.Len()), UncompressedSize64: uint64(len(f.data)),
	}
	header.SetMode(f.mode)
	header.SetModTime(modified) // CreateRaw ignores the field Modified
	member, err := archive.CreateRaw(&header)
	if err != nil {
		return err
	}
	_, err = packed.WriteTo(member)
	return err
}

func writeTarGzip(w io.Writer, folder string, files []file) error {
	compressor := gzip.NewWriter(w)
	archive := tar.NewWriter(compressor)
	for _, f := range files {
		header := tar.Header{Name: path.Join(folder, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: modified}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressor.Close())
}
