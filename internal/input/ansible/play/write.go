package play

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/input/sitefile"
	"caplint/internal/jinja"
)

// A File is what a task would write on a host.
type File struct {
	// Name is its name there, and Source the file that it is made from.
	Name   string
	Source *repo.File
	// Pieces are its text if it was Rendered. Otherwise it is a copy, or Failure says why not.
	Rendered bool
	Pieces   []jinja.Piece
	Failure  error
	// Unread says why the content is unknown, as a reason for skipping Source.
	Unread string
	// Added are the texts that later tasks put into it, with a jinja.Hole for each part that is unknown.
	Added []string
	// Guessed is set where no task was seen to write it, and it is taken by its name.
	Guessed bool

	dest   string
	render func(*File)
}

// place records what a template or copy task writes.
func (s scope) place(module string, args, task jinja.Value) {
	vars := s.vars()
	src, dest := s.Engine.Evaluate(args.Field("src"), vars), s.Engine.Evaluate(args.Field("dest"), vars).Text()
	kind := map[string]string{"template": "templates", "copy": "files"}[module]
	if content := args.Field("content"); content.Data != nil && s.Opened(content.At.Source) != nil {
		s.write(&File{Name: path.Base(dest), Source: s.Opened(content.At.Source), dest: dest, render: func(f *File) {
			f.Pieces, f.Failure = s.Engine.RenderValue(content, vars)
		}})
		return
	}
	if isYes(args.Field("remote_src")) || src.Data == nil {
		return
	}
	sources := s.glob(src.Text(), kind)
	if sources == nil && module == "copy" {
		for _, below := range s.findDir(src.Text(), kind) {
			if IsHadoopFile(filepath.Base(below)) && s.File(below) != nil {
				sources, dest = append(sources, s.File(below)), strings.TrimSuffix(dest, "/")+"/"
			}
		}
	}
	switch {
	case src.Text() == jinja.Hole || strings.Contains(path.Base(dest), jinja.Hole) && strings.Contains(src.Text(), jinja.Hole):
		s.loseTrack()
		return
	case strings.Contains(src.Text(), jinja.Hole):
		s = s.inDoubt(doubt{src.Text(), src.Needs()})
	case sources == nil:
		s.write(s.unread(dest, task, "the file that it copies is not in the repository"))
	}
	for _, source := range sources {
		f := &File{Source: source, dest: destination(dest, filepath.Base(source.Path))}
		f.Name = path.Base(f.dest)
		if module == "template" {
			f.render = s.renderer(args, vars)
		}
		keepsOld := args.Field("force").Data != nil && !isYes(s.Engine.Evaluate(args.Field("force"), vars))
		if !keepsOld || !slices.ContainsFunc(s.written[f.Name], func(old *File) bool { return old.dest == f.dest }) {
			s.write(f)
		}
	}
}

// destination adds the source's name to a dest that is a directory, or seems to be one.
func destination(dest, source string) string {
	name := path.Base(dest)
	switch {
	case strings.HasSuffix(dest, "/"):
		return dest + source
	case strings.HasSuffix(name, jinja.Hole) && IsHadoopFile(strings.TrimSuffix(source, ".j2")):
		return dest + "/" + strings.TrimSuffix(source, ".j2")
	case IsHadoopFile(source) && !IsHadoopFile(name) && !strings.Contains(name, ".xml") && !strings.Contains(name, source):
		return dest + "/" + source
	}
	return dest
}

// IsHadoopFile reports whether caplint reads a file of that name in any configuration.
func IsHadoopFile(name string) bool {
	return slices.Contains(sitefile.Names(), name) || name == "fair-scheduler.xml" || name == "workers" || name == "slaves"
}

// write replaces what earlier tasks wrote there, unless it may not run. Then the file may be either.
func (s scope) write(f *File) {
	if len(s.doubts) == 0 {
		s.written[f.Name] = slices.DeleteFunc(s.written[f.Name], func(old *File) bool { return old.dest == f.dest })
	}
	_ = s.Engine.Charge(len(s.written[f.Name]))
	s.written[f.Name] = append(s.written[f.Name], f)
}

// loseTrack notes that the role may write files by tasks that we cannot follow.
func (s scope) loseTrack() {
	inner, runs := s.when(nil)
	dir := s.playbookDir
	if s.role != nil {
		dir = s.role.dir
	}
	if runs {
		s.lost[dir] = inner
	}
}

// guess takes by their names the files in a role's templates and files that no task was seen to write.
func (s scope) guess(dir string) (files []*File) {
	for _, kind := range []string{"templates", "files"} {
		for source := range s.Walk(filepath.Join(dir, kind)) {
			name := strings.TrimSuffix(filepath.Base(source), ".j2")
			name = cmp.Or(sitefile.OfType(name), name)
			if IsHadoopFile(name) && s.written[name] == nil && s.File(source) != nil {
				files = append(files, &File{Name: name, Source: s.File(source), Guessed: true})
				if kind == "templates" || strings.HasSuffix(source, ".j2") {
					files[len(files)-1].render = s.renderer(jinja.Value{}, s.vars())
				}
			}
		}
	}
	return files
}
