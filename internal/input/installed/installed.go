// Package installed tells which releases of Hadoop and Spark a repository installs, from its variables, Dockerfiles and scripts.
package installed

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"caplint/xmlconf"
)

// These bound what is read for one config. With more files, its project is taken to state nothing; a larger file is passed over.
const (
	maxFiles = 2000
	maxBytes = 256 << 10
)

// Releases are what a config's project installs. One that is not stated, or not just once, is zero.
type Releases struct{ Hadoop, Spark Statement }

// A Tree holds the files below a named directory that may state a release. It reads one only once a config asks.
type Tree struct {
	top     string
	folders []*folder
	index   sync.Once
	byScope map[string][]*folder
}

type folder struct {
	dir        string
	names      []string
	read       sync.Once
	statements []Statement
}

// NewTree returns an empty Tree of the directory that the user named.
func NewTree(top string) *Tree { return &Tree{top: top} }

// Add takes note of a regular file. Those of one directory come together, and all before the first question.
func (t *Tree) Add(dir, name string) {
	if !mayState(dir, name) {
		return
	}
	if len(t.folders) == 0 || t.folders[len(t.folders)-1].dir != dir {
		t.folders = append(t.folders, &folder{dir: dir})
	}
	last := t.folders[len(t.folders)-1]
	last.names = append(last.names, name)
}

func mayState(dir, name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".j2")
	if strings.HasPrefix(name, ".") {
		return name == ".env" // Others, such as CI's, try several releases.
	}
	switch path.Ext(name) {
	case ".sh", ".bash", ".yml", ".yaml", ".env", ".ini", ".dockerfile":
		return true
	case "":
		if strings.HasSuffix(dir, "_vars") || slices.Contains([]string{"hosts", "inventory", "env", "makefile", "vagrantfile"}, name) {
			return true
		}
	}
	return strings.HasPrefix(name, "dockerfile") || name == "containerfile"
}

// For returns the releases of the config in dir. The nearest directory at or above it that states a product decides.
func (t *Tree) For(dir string) Releases { return t.search(dir, nil) }

// ForAnsible is For where any file below dir may override another, and the user's variables override all.
func (t *Tree) ForAnsible(dir string, vars map[string]string) Releases {
	var given []Statement
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		for _, s := range statementsOf(strings.ToLower(name + "=" + vars[name])) {
			s.Where = "the variable " + name
			given = append(given, s)
		}
	}
	below := slices.DeleteFunc(slices.Clone(t.folders), func(f *folder) bool {
		relative, err := filepath.Rel(dir, f.dir)
		return err != nil || !filepath.IsLocal(relative)
	})
	all, ok := statementsOfAll(below)
	if !ok {
		return decide([][]Statement{given})
	}
	return t.search(dir, [][]Statement{given, all})
}

func (t *Tree) search(dir string, nearestFirst [][]Statement) Releases {
	t.index.Do(func() {
		t.byScope = map[string][]*folder{}
		for _, f := range t.folders {
			scope := t.scopeOf(f.dir)
			t.byScope[scope] = append(t.byScope[scope], f)
		}
	})
	// Above the top, only the names in the path count, as it was typed.
	isWithin := true
	for at, last := dir, ""; at != last; at, last = filepath.Dir(at), at {
		name := strings.ToLower(filepath.Base(at))
		all := statementsOf(name)
		for i := range all {
			all[i].Where = at
		}
		if isWithin && (at == t.top || !isUsualFolder(name)) {
			inFiles, ok := statementsOfAll(t.byScope[t.scopeOf(at)])
			if !ok {
				break
			}
			all = append(all, inFiles...)
		}
		nearestFirst, isWithin = append(nearestFirst, all), isWithin && at != t.top
	}
	return decide(nearestFirst)
}

func decide(nearestFirst [][]Statement) Releases {
	nearest := func(product string) Statement {
		for _, all := range nearestFirst {
			if s, isStated := only(all, product); isStated {
				return s
			}
		}
		return Statement{}
	}
	return Releases{Hadoop: nearest(hadoop), Spark: nearest(spark)}
}

// scopeOf returns what a directory's files speak for: its path from the top, without the folders that any project has.
// So docker/base speaks for the whole tree, and neither prod nor hadoop2 for what lies beside it.
func (t *Tree) scopeOf(dir string) string {
	relative, _ := filepath.Rel(t.top, dir) // The walk made dir from the top.
	return path.Join("/", path.Join(slices.DeleteFunc(strings.Split(filepath.ToSlash(relative), "/"), isUsualFolder)...))
}

func isUsualFolder(name string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), unicode.IsPunct) {
		switch word {
		case "apache", "hadoop", "hdfs", "yarn", "spark", "namenode", "datanode", "resourcemanager", "nodemanager",
			"master", "worker", "slave", "base", "common", "docker", "image", "images", "build", "install", "setup", "provision",
			"bin", "script", "scripts", "etc", "conf", "config", "configs", "files", "templates", "vars":
		default:
			return false
		}
	}
	return true
}

// statementsOfAll returns false if there are too many files to read.
func statementsOfAll(folders []*folder) (all []Statement, ok bool) {
	files := 0
	for _, f := range folders {
		files += len(f.names)
	}
	if files > maxFiles {
		return nil, false
	}
	for _, f := range folders {
		f.read.Do(f.readFiles)
		all = append(all, f.statements...)
	}
	return all, true
}

func (f *folder) readFiles() {
	for _, name := range f.names {
		file := filepath.Join(f.dir, name)
		if info, err := os.Lstat(file); err != nil || info.Size() > maxBytes {
			continue
		}
		if data, err := os.ReadFile(file); err == nil {
			f.statements = append(f.statements, statementsIn(file, xmlconf.DecodeText(file, data).Text)...)
		}
	}
}
