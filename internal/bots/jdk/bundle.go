package jdk

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Limits on a bundle, far above any real entry.
const (
	maxFiles = 10_000
	maxBytes = 64 << 20 // of a ZIP itself, and of the Java files in a bundle
)

const (
	sourceSuffix = ".java"
	classSuffix  = ".class"
)

// Bundle is the Java files of a folder or a ZIP. It is held in memory, so
// nothing else that a ZIP holds ever reaches the disk.
type Bundle struct {
	// Zipped says that the bundle is a ZIP.
	Zipped bool
	files  files
	size   int
}

// Open reads a folder or a ZIP.
func Open(path string) (*Bundle, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no such folder or ZIP: check the path")
	} else if err != nil {
		return nil, err
	}
	b := &Bundle{Zipped: !info.IsDir(), files: files{}}
	switch {
	case info.IsDir():
		err = b.readFolder(os.DirFS(path))
	case !info.Mode().IsRegular():
		err = errors.New("neither a folder nor a ZIP: check the path")
	case info.Size() > maxBytes:
		err = errTooLarge
	default:
		err = b.readZip(path)
	}
	return b, err
}

var (
	errTooMany  = fmt.Errorf("more than %d files: give the entry alone", maxFiles)
	errTooLarge = fmt.Errorf("more than %d MiB: give the entry alone", maxBytes>>20)
)

func (b *Bundle) readFolder(folder fs.FS) error {
	seen := 0
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case err != nil || name == ".":
			return err
		case seen > maxFiles:
			return errTooMany
		case entry.IsDir() && IsLitter(entry.Name()):
			return fs.SkipDir
		case !wanted(name):
			return nil
		}
		if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() {
			return err
		}
		return b.add(name, func() (io.ReadCloser, error) { return folder.Open(name) })
	})
}

func (b *Bundle) readZip(file string) error {
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are checked below
		return fmt.Errorf("%w: give a folder, or pack it again as a ZIP", err)
	}
	defer archive.Close()
	if len(archive.File) > maxFiles {
		return errTooMany
	}
	for _, member := range archive.File {
		name := path.Clean(strings.ReplaceAll(strings.ToValidUTF8(member.Name, "\ufffd"), `\`, "/"))
		const encrypted = 1
		switch {
		case !fs.ValidPath(name):
			return fmt.Errorf("%.100q lies outside the ZIP's folder: pack the folder again", member.Name)
		case member.Mode().IsDir() || !wanted(name):
			continue
		case !member.Mode().IsRegular():
			return fmt.Errorf("%.100q is a link: pack the file itself", member.Name)
		case member.Flags&encrypted != 0:
			return errors.New("the ZIP has a password: pack it without one")
		}
		if err := b.add(name, member.Open); err != nil {
			return err
		}
	}
	return nil
}

// IsLitter reports whether a file or folder of this name is hidden, or was added by macOS.
func IsLitter(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

func wanted(name string) bool {
	suffix := path.Ext(name)
	return (suffix == sourceSuffix || suffix == classSuffix) && !slices.ContainsFunc(strings.Split(name, "/"), IsLitter)
}

// add counts the bytes that it reads, since the sizes in a ZIP may lie.
func (b *Bundle) add(name string, open func() (io.ReadCloser, error)) error {
	file, err := open()
	if err != nil {
		return fmt.Errorf("%.100s: %w", name, err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(maxBytes-b.size)+1))
	if err != nil {
		return fmt.Errorf("%.100s: %w", name, err)
	}
	b.size += len(content)
	if b.size > maxBytes {
		return errTooLarge
	}
	b.files[norm.NFC.String(name)] = content // macOS stores č as two characters
	return nil
}

// Files returns the paths of what [Open] reads at a location: the ZIP, or the code in the folder.
func Files(location string) (paths []string) {
	bundle, _ := Open(location) // one that is too large has the files that were read
	if bundle == nil || bundle.Zipped {
		return []string{location}
	}
	for name := range bundle.files {
		paths = append(paths, userfile.Resolve(name, location))
	}
	return paths
}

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
		p.files[name] = b.files[file]
		if !class.Compiled() {
			p.files[name] = decode(b.files[file])
		}
	}
	return p
}

// Fingerprint is a hash of the program's sources or class files, wherever they lie.
func (p Program) Fingerprint() string { return p.files.digest(p.Class.String()) }
