package jdk

import (
	"archive/zip"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Use is a program's references to one kind of facility that contests forbid.
type Use struct {
	Kind  string // threads, processes, files, reflection, or that of a further Ban
	Names []string
}

// A Ban is one kind of facility that a contest forbids.
type Ban struct {
	kind    string
	pattern *regexp.Regexp
}

// Only some contests have these bans.
var (
	MutableStatics = Ban{"static fields that are not final", anyOf(staticMark + `.+`)}
	Windows        = Ban{"Swing or AWT", anyOf(`(javax\.swing|java\.awt)\.[\w.$]+`)}
)

// staticMark sets a field's name apart from those of classes and methods.
const staticMark = "static:"

// forbidden is what all contests ban. It matches classes, and the methods of harmless classes.
// It leaves out what javac refers to unasked: java.lang.invoke's factories for
// lambdas, records and string concatenation, and Class for enums.
var forbidden = []Ban{
	{"threads", anyOf(
		`java\.lang\.Thread(Group|\$\w+)?`, `java\.util\.Timer(Task)?`,
		`java\.util\.concurrent\.\w*(Executor|ForkJoin|Future|Recursive|ThreadFactory|ThreadPool)\w*`,
		`java\.util\.[\w.]+\.parallel(Stream|Sort|Prefix|SetAll)?`)},
	{"processes", anyOf(`java\.lang\.Process(Builder|Handle)?`)},
	{"files", anyOf(
		`java\.io\.(File\w*|RandomAccessFile)`, `java\.nio\.file\.[\w.]+`, `java\.nio\.channels\.\w*File\w*`,
		`java\.util\.(zip\.ZipFile|jar\.JarFile|logging\.FileHandler)`,
		`java\.(io\.Print(Writer|Stream)|util\.Formatter)\(String\)`,
		`java\.lang\.Class\.getResource(AsStream)?`, `java\.lang\.System\.load(Library)?`)},
	{"reflection", anyOf(
		`java\.lang\.reflect\.[\w.]+`, `(java\.lang\.|java\.net\.URL)ClassLoader`, `sun\.misc\.Unsafe`,
		`java\.lang\.Class\.(forName|newInstance)`, `java\.lang\.invoke\.MethodHandles\.\w*[lL]ookup\w*`)},
}

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

var (
	jdepsClass  = regexp.MustCompile(`(?m)^\s+\S+\s+-> (\S+)`)
	javapStatic = regexp.MustCompile(`this_class: .*// (\S+)| (\S+);\r?\n +descriptor: [^(].*\n +flags: (.*ACC_STATIC.*)`)
	javapMethod = regexp.MustCompile(`(?m)= (?:Interface)?Methodref .*// (java/[\w/]+)\.(?:(\w+):|"<init>":\(Ljava/lang/(String);)`)
)

// Uses lists what the build refers to, of what all contests forbid and of the further bans.
// It is a guide for an organiser, and no sandbox.
func (b Build) Uses(ctx context.Context, further ...Ban) ([]Use, error) {
	path, err := cached(filepath.Base(b.jar)+".references", func(string) ([]byte, error) { return b.references(ctx) })
	if err != nil {
		return nil, err
	}
	references, err := os.ReadFile(path)
	if err != nil {
		return nil, cacheError(err)
	}
	names := slices.Compact(slices.Sorted(strings.FieldsSeq(string(references))))
	var uses []Use
	for _, f := range slices.Concat(forbidden, further) {
		use := Use{Kind: f.kind}
		for _, name := range names {
			// A class that is listed stands for its methods.
			covered := slices.ContainsFunc(use.Names, func(class string) bool { return strings.HasPrefix(name, class+".") })
			if f.pattern.MatchString(name) && !covered {
				use.Names = append(use.Names, strings.TrimPrefix(name, staticMark))
			}
		}
		if use.Names != nil {
			uses = append(uses, use)
		}
	}
	return uses, nil
}

// references lists the classes that jdeps finds, and the methods and mutable static fields that javap does.
func (b Build) references(ctx context.Context) ([]byte, error) {
	classes, err := b.jdk.run(ctx, "", "jdeps", "-v", b.jar)
	if err != nil {
		return nil, err
	}
	methods, err := b.disassemble(ctx)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, match := range jdepsClass.FindAllStringSubmatch(string(classes), -1) {
		names = append(names, match[1])
	}
	for _, match := range javapMethod.FindAllStringSubmatch(string(methods), -1) {
		class, member := strings.ReplaceAll(match[1], "/", "."), "."+match[2]
		if argument := match[3]; argument != "" {
			member = "(" + argument + ")"
		}
		names = append(names, class+member)
	}
	var owner string
	for _, match := range javapStatic.FindAllStringSubmatch(string(methods), -1) {
		if class, flags := match[1], match[3]; class != "" {
			owner = strings.ReplaceAll(class, "/", ".")
		} else if !strings.Contains(flags, "ACC_FINAL") && !strings.Contains(flags, "ACC_SYNTHETIC") {
			names = append(names, staticMark+owner+"."+match[2])
		}
	}
	return []byte(strings.Join(names, "\n")), nil
}

func (b Build) disassemble(ctx context.Context) ([]byte, error) {
	jar, err := zip.OpenReader(b.jar)
	if err != nil {
		return nil, err
	}
	defer jar.Close()
	args := []string{"-v", "-private", "-cp", b.jar}
	for _, file := range jar.File {
		if strings.IndexAny(file.Name, "-@") != 0 { // no class is named like a flag
			args = append(args, strings.TrimSuffix(file.Name, classSuffix))
		}
	}
	return b.jdk.run(ctx, "", "javap", args...)
}
