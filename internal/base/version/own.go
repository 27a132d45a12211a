package version

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

// Own identifies a program that has strategies of its author's own.
type Own struct {
	Module string `json:"module"`
	// Commit is empty if Go recorded none, as under go run. For a module that Go downloaded it is the version.
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified,omitzero"`
	// SHA256 is that of the program's file, which tells builds apart where no commit does.
	SHA256 string `json:"sha256,omitempty"`
}

// CurrentOwn describes this program.
var CurrentOwn = sync.OnceValue(func() Own {
	var own Own
	if info, ok := debug.ReadBuildInfo(); ok {
		own = ownOf(info)
	}
	own.SHA256, _ = hashExecutable() // a program that cannot be read is known by its commit alone
	return own
})

func ownOf(info *debug.BuildInfo) Own {
	own := Own{Module: cmp.Or(info.Main.Path, info.Path)}
	if info.Main.Sum != "" {
		own.Commit = info.Main.Version
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			own.Commit = setting.Value
		case "vcs.modified":
			own.Modified = setting.Value == "true"
		}
	}
	return own
}

func hashExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// Same reports whether two programs are known to have one source. Nil is an unknown program.
func (o *Own) Same(other *Own) bool {
	if o == nil || other == nil {
		return false
	}
	sameFile := o.SHA256 != "" && o.SHA256 == other.SHA256
	sameCommit := o.Commit != "" && o.Commit == other.Commit && o.Module == other.Module && !o.Modified && !other.Modified
	return sameFile || sameCommit
}

func (o *Own) String() string {
	switch {
	case o.Commit == "":
		return fmt.Sprintf("module %s with no commit recorded (SHA-256 %.12s…)", o.Module, o.SHA256)
	case o.Modified:
		return fmt.Sprintf("module %s at commit %s with uncommitted changes (SHA-256 %.12s…)", o.Module, o.Commit, o.SHA256)
	}
	return fmt.Sprintf("module %s at commit %s", o.Module, o.Commit)
}
