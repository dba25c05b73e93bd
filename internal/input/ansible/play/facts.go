package play

import (
	"path/filepath"
	"strings"

	"caplint/internal/jinja"
)

func (s scope) setFacts(args jinja.Value) {
	vars, facts := s.vars(), &jinja.Dict{}
	for key, v := range args.Dict().All {
		if name := s.Engine.Evaluate(jinja.Of(jinja.Template(key.Text())), vars).Text(); name != "cacheable" {
			facts.Set(jinja.Of(name), s.Engine.Evaluate(v, vars))
		}
	}
	s.facts = append(s.facts, layer{vars: facts, doubts: s.doubts})
}

func (s scope) includeVars(args jinja.Value) {
	layers := s.firstVarsFile([]jinja.Value{firstField(args, freeForm, "file")})
	if dir := args.Field("dir"); dir.Data != nil {
		// Which files of a directory count has many options.
		inner := s
		if len(args.Dict().Keys) > 1 {
			inner = s.inDoubt(doubt{dir.Text(), "support for the options of include_vars"})
		}
		for _, path := range s.findDir(s.Engine.Evaluate(dir, s.vars()).Text(), "vars") {
			if strings.Contains(".yml .yaml .json", filepath.Ext(path)) && s.File(path) != nil {
				layers = append(layers, inner.firstVarsFile([]jinja.Value{pathValue("", path)})...)
			}
		}
	}
	if name := args.Field("name").Text(); name != "" {
		named := unknownLayer(name)
		if len(layers) == 1 && layers[0].vars != nil && len(layers[0].doubts) == len(s.doubts) {
			named.vars.Set(jinja.Of(name), jinja.Of(layers[0].vars))
		}
		layers = []layer{{vars: named.vars, doubts: s.doubts}}
	}
	s.included = append(s.included, layers...)
}

// firstVarsFile loads the first of the files that exists. After one whose name is unknown, it may be any that could match.
func (s scope) firstVarsFile(names []jinja.Value) (layers []layer) {
	for _, name := range names {
		path := s.Engine.Evaluate(name, s.vars())
		files := s.glob(path.Text(), "vars")
		if strings.Contains(path.Text(), jinja.Hole) && len(files) > 0 {
			s = s.inDoubt(doubt{name.Text(), path.Needs()})
		}
		layers = append(layers, s.fileLayers(files, s.doubts...)...)
		if !strings.Contains(path.Text(), jinja.Hole) && len(files) > 0 {
			break
		}
	}
	if layers == nil && len(names) > 0 && names[0].Data != nil {
		return []layer{{hidden: true}}
	}
	return layers
}
