package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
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

func packSite(ctx context.Context, w io.Writer) (name string, err error) {
	files, err := site(ctx)
	if err != nil {
		return "", err
	}
	folder := "sweeplab-" + version.Release + "-site"
	return folder + ".zip", writeZip(w, folder, files)
}

func writeZip(w io.Writer, folder string, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := zip.FileHeader{Name: path.Join(folder, f.name), Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode)
		member, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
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
