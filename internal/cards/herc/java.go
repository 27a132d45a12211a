package herc

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
)

//go:embed java
var bridgeSources embed.FS

const (
	entryPrefix = "Stroj_"
	// landmark is a class that Herc's skupno has, and other contests' have not.
	landmark = "skupno.MnozicaKart"
	// heapLimit is the contest's.
	heapLimit = "-Xmx100m"
)

// findEntry returns the class that a bare name stands for. One with a package is a class already.
func findEntry(name, location string) (string, error) {
	if strings.Contains(name, ".") && !strings.ContainsAny(name, ":/ ") {
		return name, nil
	}
	bundle, err := jdk.Open(location)
	if err != nil {
		return "", fmt.Errorf("not built in, and %q cannot be searched for it (%w): %w", location, err, ErrName)
	}
	var found []string
	for _, class := range bundle.Classes(entryPrefix) {
		if class.Name == entryPrefix+name && !slices.Contains(found, class.String()) {
			found = append(found, class.String())
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("not built in, and no %s%.200s is in %q: %w", entryPrefix, name, location, ErrName)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("it could be %s: give the class with its package", strings.Join(found, " or "))
}

// javaEntry compiles the bridge against the user's skupno, and the entry against both.
func javaEntry(ctx context.Context, class, path string, options Options) (Entrant, error) {
	if class == "" {
		return Entrant{}, fmt.Errorf("it names no class: %w", ErrName)
	}
	path = cmp.Or(path, options.Entries)
	entry, err := jdk.Load(path, class)
	if err != nil {
		if _, missing := errors.AsType[jdk.NotFoundError](err); !missing {
			err = BuildError{err}
		}
		return Entrant{}, fmt.Errorf("in %q: %w", path, err)
	}
	skupno, err := loadSkupno(path, options)
	if err != nil {
		return Entrant{}, err
	}
	bridge, err := jdk.NewBridge(ctx, bridgeSources, "sweeplab.HercBridge", skupno)
	if err != nil {
		return Entrant{}, err
	}
	build, err := bridge.Build(ctx, entry)
	if err != nil {
		if ctx.Err() == nil && !errors.Is(err, jdk.ErrMachine) {
			err = BuildError{err}
		}
		return Entrant{}, err
	}
	if options.Tournament && options.Warn != nil {
		warnOfUses(ctx, class, build, options.Warn)
	}
	args := slices.Insert(build.Command, slices.Index(build.Command, "-cp"), heapLimit) // of two limits, the later counts
	entrant := program{config: process.Config{Args: args, Env: build.Env}, bridged: true}.entrant(options)
	entrant.LogName = entry.Class.String()
	return entrant, nil
}

// loadSkupno prefers the organiser's copy to one that came with the entry.
func loadSkupno(entryPath string, options Options) (jdk.Program, error) {
	location := cmp.Or(options.Skupno, options.Entries)
	skupno, err := jdk.Load(location, landmark)
	if err == nil {
		return skupno, nil
	}
	if options.Skupno == "" {
		if skupno, err := jdk.Load(entryPath, landmark); err == nil {
			return skupno, nil
		}
	}
	cause, _, _ := strings.Cut(err.Error(), ": ") // its remedy is for an entry
	return skupno, fmt.Errorf("it needs the contest's package skupno, and %q will not do (%s): give its folder or ZIP with --skupno", location, cause)
}

func warnOfUses(ctx context.Context, class string, build jdk.Build, warn func(string)) {
	uses, err := build.Uses(ctx, jdk.MutableStatics, jdk.Windows)
	if err != nil {
		warn(fmt.Sprintf("%s could not be checked against the rules: %v", class, err))
	}
	for _, use := range uses {
		warn(fmt.Sprintf("%s refers to %s, which the rules forbid: %s", class, use.Kind, strings.Join(use.Names, ", ")))
	}
}
