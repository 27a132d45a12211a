package jdk

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Class is a top-level class of a bundle.
type Class struct {
	Package, Name string
	// File is where it lies in the bundle.
	File string
}

// String returns the name with its package.
func (c Class) String() string { return strings.TrimPrefix(c.Package+"."+c.Name, ".") }

// Compiled reports whether the class is a class file rather than a source.
func (c Class) Compiled() bool { return path.Ext(c.File) == classSuffix }

// Classes lists the classes whose names have the prefix: sources before class
// files, and then those in the outer folders first.
func (b *Bundle) Classes(prefix string) []Class {
	var classes []Class
	for _, file := range b.files.names() {
		name := strings.TrimSuffix(path.Base(file), path.Ext(file))
		if strings.HasPrefix(name, prefix) && !strings.Contains(name, "$") {
			classes = append(classes, Class{Package: b.packageOf(file), Name: name, File: file})
		}
	}
	slices.SortStableFunc(classes, byPreference)
	return classes
}

func byPreference(a, b Class) int {
	return cmp.Or(
		cmp.Compare(path.Ext(b.File), path.Ext(a.File)), // .java before .class
		cmp.Compare(strings.Count(a.File, "/"), strings.Count(b.File, "/")))
}

var packageClause = regexp.MustCompile(`^(?:\s|//[^\r\n]*[\r\n]|/\*(?:[^*]|\*+[^*/])*\*+/)*package\s+([\pL\pN_$.]+)`)

// packageOf goes by what a file says, since people rename and flatten folders.
func (b *Bundle) packageOf(file string) string {
	if path.Ext(file) == classSuffix {
		return classPackage(b.files[file], strings.TrimSuffix(path.Base(file), classSuffix))
	}
	if match := packageClause.FindSubmatch(decode(b.files[file])); match != nil {
		return string(match[1])
	}
	return ""
}

// classPackage finds a class's full name among the constants of its file, where
// a text is a 1, its length in two bytes, and its characters.
func classPackage(code []byte, name string) string {
	constant := regexp.MustCompile(`(?s)\x01\x00.([\pL\pN_$/]+)/` + regexp.QuoteMeta(name))
	for _, match := range constant.FindAllSubmatch(code, -1) {
		const header = 3
		if int(binary.BigEndian.Uint16(match[0][1:])) == len(match[0])-header {
			return strings.ReplaceAll(string(match[1]), "/", ".")
		}
	}
	return ""
}

// decode gives UTF-8 without a byte-order mark, which javac would refuse. Bytes
// of other encodings become U+FFFD, which does no harm in a comment.
func decode(source []byte) []byte {
	text, _ := io.ReadAll(userfile.NewTextReader(bytes.NewReader(source))) // reading memory cannot fail
	return text
}

// Program is a class, and the files that it needs.
type Program struct {
	Class Class
	files files
}

// NotFoundError says that a search did not come upon a class.
type NotFoundError struct{ error }

// Load finds a class in a folder or a ZIP.
func Load(location, class string) (Program, error) {
	// A class path may hold much else, other entries for one.
	stem := filepath.Join(location, strings.ReplaceAll(class, ".", string(os.PathSeparator)))
	atRoot := isFile(stem+sourceSuffix) || isFile(stem+classSuffix)
	if top, _, packaged := strings.Cut(class, "."); packaged && atRoot {
		location = filepath.Join(location, top)
	}
	b, err := Open(location)
	if err != nil && atRoot {
		return Program{}, err
	} else if err != nil {
		return Program{}, NotFoundError{err}
	}
	namesakes := b.Classes(class[strings.LastIndex(class, ".")+1:])
	found := slices.DeleteFunc(slices.Clone(namesakes), func(c Class) bool { return c.String() != class })
	switch {
	case len(found) == 0 && len(namesakes) > 0:
		return Program{}, NotFoundError{fmt.Errorf("no class %s: did you mean %s?", class, namesakes[0])}
	case len(found) == 0:
		return Program{}, NotFoundError{fmt.Errorf("no class %s: give the folder or ZIP that holds it, as in java:CLASS@PATH", class)}
	case len(found) > 1 && byPreference(found[0], found[1]) == 0:
		return Program{}, fmt.Errorf("class %s is both %s and %s: keep one, or give its own folder", class, found[0].File, found[1].File)
	}
	return b.program(found[0]), nil
}

// program takes the class's outermost package from the folders around the
// class. That leaves out copies of the contest's own code, and stale class files.
func (b *Bundle) program(class Class) Program {
	top, _, _ := strings.Cut(class.Package, ".")
	folder := path.Dir(class.File)
	for range strings.Count(class.Package, ".") {
		folder = path.Dir(folder)
	}
	p := Program{Class: class, files: files{}}
	for _, file := range b.files.names() {
		if path.Ext(file) != path.Ext(class.File) || folder != "." && !strings.HasPrefix(file, folder+"/") {
			continue
		}
		pkg := b.packageOf(file)
		if first, _, _ := strings.Cut(pkg, "."); first != top {
			continue
		}
		// Of two copies, the one that lies beside the class counts.
		name := path.Join(strings.ReplaceAll(pkg, ".", "/"), path.Base(file))
		if _, taken := p.files[name]; taken && path.Dir(file) != path.Dir(class.File) {
			continue
		}
		if p.files[name] = b.files[file]; !class.Compiled() {
			p.files[name] = decode(b.files[file])
		}
	}
	return p
}

// Fingerprint is a hash of the program's sources or class files, wherever they lie.
func (p Program) Fingerprint() string { return p.files.digest(p.Class.String()) }
