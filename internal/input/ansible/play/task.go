package play

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/jinja"
)

// A scope is what a task inherits from where it stands. It is passed by value, and its slices are never changed in place.
type scope struct {
	*run
	play *playState
	// dir holds the file that the task is in.
	playbookDir, dir string
	depth            int

	role *role
	// parents are the roles that led here, and the role itself.
	parents                                        []*role
	roleDefaults, roleVars, parentVars, roleParams []layer
	taskVars, includeParams, loopVars              []layer

	// conditions are those of blocks and imports, which Ansible evaluates again for each task.
	conditions []jinja.Value
	doubts     []doubt
}

func (s scope) inDoubt(d doubt) scope {
	s.doubts = append(slices.Clip(s.doubts), d)
	return s
}

// when returns the scope with the conditions that are unknown as doubts. It reports false if one does not hold.
func (s scope) when(own []jinja.Value) (inner scope, runs bool) {
	s.doubts = slices.Concat(s.doubts, s.play.mayHaveEnded)
	for _, condition := range slices.Concat(s.conditions, own) {
		switch holds, needs := s.Engine.Condition(condition, s.vars()); {
		case needs != "":
			s = s.inDoubt(doubt{condition.Text(), needs})
		case !holds:
			return s, false
		}
	}
	return s, true
}

func isNever(entry jinja.Value) bool {
	return slices.ContainsFunc(asList(entry.Field("tags")), func(tag jinja.Value) bool { return tag.Text() == "never" })
}

func (s scope) tasks(list jinja.Value) {
	for _, task := range list.Items() {
		if task.Dict() != nil && s.Engine.Charge(10+len(task.Dict().Keys)) == nil && !isNever(task) && !s.play.ended {
			s.task(task)
		}
	}
}

func (s scope) task(task jinja.Value) {
	s.taskVars = slices.Concat(s.taskVars, layerOf(task.Field("vars")))
	conditions := asList(task.Field("when"))
	module, args := moduleOf(task, "block", "import_tasks", "import_role", "include_tasks", "include", "include_role",
		"set_fact", "include_vars", "group_by", "meta",
		"template", "copy", "lineinfile", "blockinfile", "replace", "xml", "ini_file", "assemble", "get_url", "shell", "command")
	switch module {
	case "":
	case "block":
		s.conditions = slices.Concat(s.conditions, conditions)
		s.tasks(args)
		s.inDoubt(doubt{"rescue", "knowing whether a task fails"}).tasks(task.Field("rescue"))
		s.tasks(task.Field("always"))
	case "import_tasks", "import_role":
		s.conditions = slices.Concat(s.conditions, conditions)
		s.act(module, arguments(args, task), task)
	default:
		s.loop(task, func(s scope) {
			s, runs := s.when(conditions)
			if runs && s.Engine.Charge(len(args.Text())) == nil {
				s.act(module, arguments(args, task), task)
			}
		})
	}
	if name := task.Field("register").Text(); name != "" {
		s.facts = append(s.facts, unknownLayer(name))
	}
}

func (s scope) act(module string, args, task jinja.Value) {
	if strings.HasPrefix(module, "include") && module != "include_vars" {
		s.conditions = nil
		s.includeParams = slices.Concat(s.includeParams, layerOf(task.Field("vars")))
	}
	switch module {
	case "import_tasks", "include_tasks", "include":
		s.includeTasks(firstField(args, freeForm, "file"))
	case "import_role", "include_role":
		r := s.findRole(roleName(args), args)
		if module == "import_role" && s.depth > 0 || isYes(args.Field("public")) {
			s.publish(r)
		}
		if r != nil {
			s.runRole(r, layerOf(task.Field("vars")))
		}
	case "set_fact":
		s.setFacts(args)
	case "include_vars":
		s.includeVars(args)
	case "group_by":
		s.joinOtherGroups("the groups that group_by makes")
	case "meta":
		s.end(args.Field(freeForm).Text())
	case "template", "copy":
		s.place(module, args, task)
	default:
		s.edit(module, args, task)
	}
}

// end takes the end of a role for a possible end of the play, which is all that it can change.
func (s scope) end(action string) {
	switch {
	case !strings.HasPrefix(action, "end_"):
	case len(s.doubts) == 0 && action != "end_role":
		s.play.ended = true
	default:
		s.play.mayHaveEnded = []doubt{{action, "knowing whether " + action + " is reached"}}
	}
}

func (s scope) includeTasks(name jinja.Value) {
	path := s.Engine.Evaluate(name, s.vars())
	files := s.glob(path.Text(), "tasks")
	s.depth++
	if s.depth > maxNesting || len(files) == 0 || s.Engine.Charge(1000) != nil {
		s.loseTrack()
		return
	}
	for _, f := range files {
		inner := s
		inner.dir = filepath.Dir(f.Path)
		if strings.Contains(path.Text(), jinja.Hole) {
			inner = inner.inDoubt(doubt{f.Path, path.Needs()})
		}
		inner.tasks(s.Load(f))
		if f.Failure != nil || f.Encrypted {
			s.loseTrack()
		}
	}
}
