package jdk

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

var (
	// support is what every game's bridge builds on.
	//go:embed java
	support embed.FS
	// minesweeper is that contest's package skupno, and its bridge to the bot protocol.
	//go:embed minesweeper
	minesweeper embed.FS
)

// jvmFlags keep an idle JVM small, and its own messages off the protocol.
var jvmFlags = []string{
	"-XX:+UseSerialGC", "-Xms8m", "-Xmx1g", "-XX:-UsePerfData",
	"-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xlog:all=warning:stderr",
	"-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8",
	"--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED", // for sweeplab.Threads
}

// Bridge is a game's compiled Java code.
type Bridge struct {
	jdk       installation
	jar, main string
}

// MinesweeperBridge returns the bridge through which a skupno.Stroj speaks the bot protocol.
func MinesweeperBridge(ctx context.Context) (*Bridge, error) {
	return NewBridge(ctx, minesweeper, "sweeplab.Bridge")
}

// NewBridge compiles every file in sources. The main class is started with the
// argument for a sweeplab.Entry, and must exit when its input ends. Libraries
// are the contest's own classes, where it is the user who supplies them.
func NewBridge(ctx context.Context, sources fs.FS, main string, libraries ...Program) (*Bridge, error) {
	k, err := findJDK(ctx)
	if err != nil {
		return nil, err
	}
	code := files{}
	for _, tree := range []fs.FS{support, sources} {
		if err := code.add(tree); err != nil {
			return nil, err
		}
	}
	for _, library := range libraries {
		maps.Copy(code, library.files)
	}
	jar, err := k.compile(ctx, code, main, ".")
	if errors.Is(err, ErrMachine) {
		return nil, err
	} else if err != nil {
		err = fmt.Errorf("cannot build the Java bridge, which needs JDK 11 or later: %w", err)
		if len(libraries) == 0 { // none of the code is the user's
			err = blameMachine(ctx, err)
		}
		return nil, err
	}
	return &Bridge{jdk: k, jar: jar, main: main}, nil
}

// Build is a program that is ready to play.
type Build struct {
	// Command starts the bridge with the program.
	Command []string
	// Env holds the variables, as NAME=VALUE, that the command needs on top of ours.
	Env []string
	jdk installation
	jar string
}

// Build compiles a program unless it is compiled, and checks that the bridge
// accepts its class. None of the program's code runs.
func (b *Bridge) Build(ctx context.Context, p Program) (Build, error) {
	jar, err := b.pack(ctx, p)
	if err != nil {
		return Build{}, err
	}
	command := slices.Concat([]string{b.jdk.tool("java")}, jvmFlags, []string{"-cp", b.jar, b.main, jar})
	if _, err := output(ctx, "", command); err != nil {
		return Build{}, diagnose(ctx, err)
	}
	return Build{Command: command, Env: environment(), jdk: b.jdk, jar: jar}, nil
}

func (b *Bridge) pack(ctx context.Context, p Program) (string, error) {
	if !p.Class.Compiled() {
		return b.jdk.compile(ctx, p.files, p.Class.String(), b.jar)
	}
	return cached(p.Fingerprint()+".jar", func(string) ([]byte, error) { return p.files.jar(p.Class.String()) })
}

// compile returns the path of a jar. Class files among the sources go into it as they are.
func (k installation) compile(ctx context.Context, sources files, class, classPath string) (string, error) {
	const list, out = "sources.txt", "classes.out" // no package can have these names
	args := []string{"-proc:none", "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "1", "-cp", classPath, "-d", out, "@" + list}
	// The class path is the bridge's jar, whose name is a hash, so the key covers skupno too.
	key := sources.digest(k.identity, class, strings.Join(args, " "))
	return cached(key+".jar", func(scratch string) ([]byte, error) {
		if err := sources.writeTo(scratch); err != nil {
			return nil, sourceError(err)
		}
		classes := maps.Clone(sources)
		maps.DeleteFunc(classes, func(name string, _ []byte) bool { return path.Ext(name) != classSuffix })
		names := slices.DeleteFunc(sources.names(), func(name string) bool { return path.Ext(name) == classSuffix })
		if err := (files{list: argumentFile(names)}).writeTo(scratch); err != nil {
			return nil, cacheError(err)
		}
		if _, err := k.run(ctx, scratch, "javac", args...); err != nil {
			return nil, diagnose(ctx, err)
		}
		if err := classes.add(os.DirFS(filepath.Join(scratch, out))); err != nil && !os.IsNotExist(err) {
			return nil, cacheError(err)
		}
		return classes.jar(class)
	})
}

// argumentFile lists names so that javac takes none of them for a flag.
func argumentFile(names []string) (list []byte) {
	for _, name := range names {
		if strings.IndexAny(name, "-@") == 0 {
			name = "./" + name
		}
		list = fmt.Appendf(list, "%q\n", name)
	}
	return list
}

// cached returns the path of a file in the cache. If the file is missing, build
// is given a scratch folder to work in, and returns the content. A file appears
// whole or not at all, so runs that race only repeat each other's work.
func cached(name string, build func(scratch string) ([]byte, error)) (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", cacheError(err)
	}
	dir = filepath.Join(dir, "sweeplab", "java")
	path := filepath.Join(dir, name)
	if isFile(path) {
		return path, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", cacheError(err)
	}
	scratch, err := os.MkdirTemp(dir, "scratch")
	if err != nil {
		return "", cacheError(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }() // what stays is only litter

	content, err := build(scratch)
	if err != nil {
		return "", err
	}
	// Windows refuses to replace the file of a rival that is using it.
	if err := userfile.Write(path, content); err != nil && !isFile(path) {
		return "", cacheError(err)
	}
	return path, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// files holds contents by slash-separated name.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

// digest hashes the files, and whatever else a result depends on.
func (f files) digest(others ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", others)
	for _, name := range f.names() {
		fmt.Fprintf(hash, "%q%x", name, sha256.Sum256(f[name]))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// add reads every file of a tree.
func (f files) add(tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}

// writeTo cannot write outside the folder, whatever the names are.
func (f files) writeTo(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, content := range f {
		if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
			return err
		}
		if err := root.WriteFile(name, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// jar packs the files. Its comment names a class, since Java mangles any
// argument that is not ASCII in some locales.
func (f files) jar(class string) ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	if err := w.SetComment(class); err != nil {
		return nil, err
	}
	for _, name := range f.names() {
		file, err := w.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}
