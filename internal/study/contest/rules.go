package contest

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/bots/jdk"
)

var engineName = regexp.MustCompile(`^` + enginePrefix + `[\pL\d_]{1,20}$`)

// namingFlags checks one of the engines of the bundle at a location.
func namingFlags(bundle *jdk.Bundle, location string, class jdk.Class, engines int) (flags []string) {
	if engines > 1 {
		flags = append(flags, fmt.Sprintf("naming: %d classes are called %sNAME, not one", engines, enginePrefix))
	}
	if !engineName.MatchString(class.Name) {
		flags = append(flags, fmt.Sprintf("naming: what follows %s is not 1 to 20 letters, digits and underscores", enginePrefix))
	}
	if class.Compiled() {
		flags = append(flags, "naming: there is no "+class.Name+".java, only its class file")
	}
	if flaw := folderFlaw(bundle, location, class); flaw != "" {
		flags = append(flags, "naming: "+flaw)
	}
	return flags
}

// folderFlaw is lenient with a folder, which someone has unpacked in their own way.
func folderFlaw(bundle *jdk.Bundle, location string, class jdk.Class) string {
	want, folder := strings.ReplaceAll(class.Package, ".", "/"), path.Dir(class.File)
	switch {
	case want == "":
		return class.Name + " is in no package"
	case !bundle.Zipped:
		if !strings.HasSuffix("/"+path.Join(filepath.Base(location), folder), "/"+want) {
			return fmt.Sprintf("%s is in no folder named like its package, %s", class.File, class.Package)
		}
	case folder != want:
		return fmt.Sprintf("the ZIP holds %s, not %s", class.File, path.Join(want, path.Base(class.File)))
	default:
		top, _, _ := strings.Cut(want, "/")
		all := bundle.Classes("")
		if i := slices.IndexFunc(all, func(c jdk.Class) bool { return !strings.HasPrefix(c.File, top+"/") }); i >= 0 {
			return fmt.Sprintf("the ZIP holds %s, outside its folder %s", all[i].File, top)
		}
	}
	return ""
}

// useFlags flags an entry that cannot be checked too, so that it never passes for clean.
// It fails only by a fault of the machine.
func useFlags(ctx context.Context, build jdk.Build) (flags []string, err error) {
	uses, err := build.Uses(ctx)
	if errors.Is(err, jdk.ErrMachine) {
		return nil, err
	} else if err != nil {
		return []string{"unchecked: " + err.Error()}, nil
	}
	for _, use := range uses {
		const shown = 3
		flag := use.Kind + ": " + strings.Join(use.Names[:min(len(use.Names), shown)], ", ")
		if more := len(use.Names) - shown; more > 0 {
			flag += fmt.Sprintf(" and %d more", more)
		}
		flags = append(flags, flag)
	}
	return flags, nil
}
