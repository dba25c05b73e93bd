package play

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/jinja"
	"caplint/xmlconf"
)

// renderNeeded renders Hadoop's files, and those that they name, as an include or the allocation file's property does.
func renderNeeded(written map[string][]*File) map[string][]*File {
	needed := map[string][]*File{}
	names := slices.Sorted(maps.Keys(written))
	queue := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !IsHadoopFile(name) })
	for ; len(queue) > 0; queue = queue[1:] {
		if needed[queue[0]] != nil {
			continue
		}
		needed[queue[0]] = written[queue[0]]
		for _, f := range written[queue[0]] {
			text := f.finish()
			for _, name := range names {
				if (strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".json")) && strings.Contains(text, name) {
					queue = append(queue, name)
				}
			}
		}
	}
	return needed
}

// finish renders the file if it is a template, and returns its text.
func (f *File) finish() string {
	if f.Source.Encrypted {
		f.Unread = "it is encrypted"
	}
	if f.render == nil || f.Unread != "" || f.Source.Failure != nil {
		return f.Source.Text
	}
	f.render(f)
	if f.Failure != nil {
		return f.Source.Text
	}
	var text strings.Builder
	for _, piece := range f.Pieces {
		text.WriteString(piece.Text)
	}
	f.Rendered = true
	return text.String()
}

// renderer keeps a template task for later, since most write nothing of Hadoop's.
func (s scope) renderer(args jinja.Value, vars jinja.Vars) func(*File) {
	return func(f *File) {
		options := jinja.Options{
			TrimBlocks:   args.Field("trim_blocks").Data == nil || isYes(args.Field("trim_blocks")),
			LStripBlocks: isYes(args.Field("lstrip_blocks")),
		}
		options.Open = func(name string) *xmlconf.Source {
			dirs := append(s.searchPath("templates"), filepath.Dir(f.Source.Path))
			if other := s.Find(candidates(name, dirs)...); other != nil && !other.Encrypted && other.Failure == nil {
				return other.Source
			}
			return nil
		}
		for key := range args.Dict().All {
			if strings.HasSuffix(key.Text(), "_string") {
				f.Unread = "its task sets " + key.Text() + ", which is not supported"
			}
		}
		f.Pieces, f.Failure = s.Engine.Render(f.Source.Source, vars, options)
	}
}
