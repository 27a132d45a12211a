package endtoend

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/version"
)

// These compile only while the structs that package sweeplab names keep their
// fields in order, or stay comparable.
var (
	_ = struct{ Row, Col int }(board.Cell{})
	_ = struct{ Height, Width, Mines int }(board.Size{})
	_ = struct{ Value, Low, High float64 }(harness.Estimate{})
	_ = struct{ Index, Count int }(harness.Shard{})
	_ map[board.Start]bool
	_ map[board.Layout]bool
)

func TestExportedAPIOnlyGrows(t *testing.T) {
	var features []string
	for _, pkg := range publicPackages(t) {
		features = append(features, featuresOf(pkg)...)
	}
	for _, feature := range features {
		assert.NotContains(t, feature, "internal/", "users cannot name an internal type")
	}
	pin(t, "testdata/api.txt", features)
}

// publicPackages returns the packages that users can import, as the compiler sees them.
func publicPackages(t *testing.T) (packages []*types.Package) {
	paths := goList(t, `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, version.Module+"/...")
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path+"/", "/internal/") })
	for _, line := range goList(t, "{{.ImportPath}}\t{{.Dir}}\t{{.Export}}", append([]string{"-export"}, paths...)...) {
		fields := strings.Split(line, "\t")
		path, dir, export := fields[0], fields[1], fields[2]
		_, err := os.ReadDir(dir) // so that go test's cache notices a change there
		require.NoError(t, err)
		open := func(string) (io.ReadCloser, error) { return os.Open(export) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		require.NoError(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

func goList(t *testing.T, format string, args ...string) []string {
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-f", format}, args...)...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

// surface lists what a user's code can depend on, so that a compatible change only adds lines.
type surface struct {
	pkg      *types.Package
	features []string
}

func featuresOf(pkg *types.Package) []string {
	s := surface{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			s.add("%s const %s = %s", name, spell(object.Type()), object.Val().ExactString())
		case *types.TypeName:
			s.addType(object)
		case *types.Func:
			s.add("%s %s", name, spell(object.Type()))
		default:
			s.add("%s var %s", name, spell(object.Type()))
		}
	}
	return s.features
}

func (s *surface) add(format string, args ...any) {
	s.features = append(s.features, shortPath(s.pkg)+"."+fmt.Sprintf(format, args...))
}

func (s *surface) addType(object *types.TypeName) {
	name, typ := object.Name(), object.Type()
	if object.IsAlias() {
		s.add("%s type = %s", name, spell(types.Unalias(typ)))
		return
	}
	switch underlying := typ.Underlying().(type) {
	case *types.Struct:
		s.add("%s type struct", name)
		s.addFields(name, underlying)
	case *types.Interface: // on one line, since a further method would break users' types
		var methods []string
		for method := range underlying.Methods() {
			methods = append(methods, method.Name()+" "+spell(method.Type()))
		}
		s.add("%s type interface{%s}", name, strings.Join(methods, "; "))
		return
	default:
		s.add("%s type %s", name, spell(underlying))
	}
	s.addMethods(name, typ)
}

func (s *surface) addFields(owner string, fields *types.Struct) {
	for field := range fields.Fields() {
		switch {
		case field.Embedded(): // even an unexported one lends its fields
			s.add("%s.%s embedded %s", owner, field.Name(), spell(field.Type()))
		case field.Exported():
			s.add("%s.%s field %s", owner, field.Name(), spell(field.Type()))
		}
	}
}

func (s *surface) addMethods(owner string, typ types.Type) {
	ofValues := types.NewMethodSet(typ)
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		name, kind := method.Obj().Name(), "method"
		if ofValues.Lookup(s.pkg, name) == nil {
			kind = "pointer method"
		}
		if token.IsExported(name) {
			s.add("%s.%s %s %s", owner, name, kind, spell(method.Type()))
		}
	}
}

// spell writes a type without the names of a function's parameters, which may change.
func spell(typ types.Type) string { return types.TypeString(unnamed(typ), shortPath) }

func unnamed(typ types.Type) types.Type {
	signature, ok := typ.(*types.Signature)
	if !ok || signature.TypeParams() != nil {
		return typ
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for v := range tuple.Variables() {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(variables...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}

func shortPath(pkg *types.Package) string {
	if pkg.Path() == version.Module {
		return pkg.Name()
	}
	return strings.TrimPrefix(pkg.Path(), version.Module+"/")
}
