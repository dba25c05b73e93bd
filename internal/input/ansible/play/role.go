package play

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
)

// A role is a role's directory, as it is entered by one set of files.
type role struct {
	dir             string
	tasks           *repo.File
	defaults, vars  []layer
	dependencies    []jinja.Value
	allowDuplicates bool
	// inherited are the roles that it depends on, at any remove, in the order in which they run.
	inherited []*role
}

type roleKey struct{ dir, tasks, defaults, vars string }

func roleName(entry jinja.Value) jinja.Value {
	for _, key := range []string{"role", "name"} {
		if name := entry.Field(key); name.Data != nil {
			return name
		}
	}
	return entry
}

// findRole returns nil for a role that is not in the repository. The arguments of include_role may name other files than main.yml.
func (s scope) findRole(name, args jinja.Value) *role {
	vars := s.vars()
	from := func(key string) string { return s.Engine.Evaluate(args.Field(key), vars).Text() }
	path := s.Engine.Evaluate(name, vars).Text()
	if parts := strings.Split(path, "."); len(parts) > 2 && s.File(filepath.Join(s.Dir, "galaxy.yml")) != nil {
		path = strings.Join(parts[2:], "/") // A collection's own role.
	}
	dirs := slices.Concat([]string{filepath.Join(s.playbookDir, "roles")}, s.RolesPath)
	if s.role != nil {
		dirs = append(dirs, filepath.Dir(s.role.dir))
	}
	for _, dir := range candidates(path, append(dirs, s.playbookDir, filepath.Join(s.Dir, "roles"))) {
		if s.IsDir(dir) {
			return s.loadRole(roleKey{dir, from("tasks_from"), from("defaults_from"), from("vars_from")})
		}
	}
	if !slices.Contains(s.Missing, path) {
		s.Missing = append(s.Missing, path)
	}
	return nil
}

func (s scope) loadRole(key roleKey) *role {
	if s.roles[key] != nil {
		return s.roles[key]
	}
	files := func(kind, name string) []*repo.File {
		return s.VarsFiles(filepath.Join(key.dir, kind), cmp.Or(name, "main"), ".yml", ".yaml", ".json", "")
	}
	r := &role{dir: key.dir, defaults: s.fileLayers(files("defaults", key.defaults)), vars: s.fileLayers(files("vars", key.vars))}
	s.roles[key], s.role = r, r
	if tasks := files("tasks", key.tasks); len(tasks) > 0 {
		r.tasks = tasks[0]
	}
	for _, f := range files("meta", "") {
		r.dependencies, r.allowDuplicates = s.Load(f).Field("dependencies").Items(), isYes(s.Load(f).Field("allow_duplicates"))
	}
	for _, entry := range r.dependencies {
		if dependency := s.findRole(roleName(entry), jinja.Value{}); dependency != nil {
			more := append(slices.Clip(dependency.inherited), dependency)
			r.inherited = append(slices.DeleteFunc(r.inherited, func(other *role) bool { return slices.Contains(more, other) }), more...)
		}
	}
	return r
}

func isYes(v jinja.Value) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(v.Text()))
}

func defaultsOf(roles ...*role) (layers []layer) {
	for _, r := range roles {
		layers = append(layers, r.defaults...)
	}
	return layers
}

func varsOf(roles ...*role) (layers []layer) {
	for _, r := range roles {
		layers = append(layers, r.vars...)
	}
	return layers
}

// publish shows a role's variables to every task of the play.
func (s scope) publish(r *role) {
	if r != nil {
		s.play.roleDefaults = slices.Concat(s.play.roleDefaults, defaultsOf(r.inherited...), r.defaults)
		s.play.roleVars = slices.Concat(s.play.roleVars, varsOf(r.inherited...), r.vars)
	}
}

// publishImports finds import_role, which takes effect when the playbook is read.
func (s scope) publishImports(tasks jinja.Value) {
	for _, task := range tasks.Items() {
		s.publishImports(task.Field("block"))
		if module, args := moduleOf(task, "import_role"); module != "" {
			args = arguments(args, task)
			s.publish(s.findRole(roleName(args), args))
		}
	}
}

// listedRole runs an entry of a play's roles, or of a role's dependencies. Its keys that are no keywords are parameters.
func (s scope) listedRole(entry jinja.Value) {
	r := s.findRole(roleName(entry), jinja.Value{})
	if r == nil || isNever(entry) {
		return
	}
	params := &jinja.Dict{}
	for key, v := range entry.Dict().All {
		if !slices.Contains([]string{"role", "name", "vars", "when", "tags", "become", "become_user", "environment", "port"}, key.Text()) {
			params.Set(key, v)
		}
	}
	s.conditions = slices.Concat(s.conditions, asList(entry.Field("when")))
	s.roleParams = append(slices.Clip(s.roleParams), layer{vars: params})
	if entry.Dict() == nil || len(entry.Dict().Keys) == 1 {
		if s.play.ran[r] && !r.allowDuplicates {
			return
		}
		inner, runs := s.when(nil)
		s.play.ran[r] = runs && len(inner.doubts) == 0
	}
	s.runRole(r, layerOf(entry.Field("vars")))
}

// runRole runs a role after those that it depends on. given are the variables of the entry that names it.
func (s scope) runRole(r *role, given []layer) {
	s.depth++
	if s.depth > maxNesting || s.Engine.Charge(1000) != nil {
		return
	}
	s.role, s.dir = r, filepath.Join(r.dir, "tasks")
	s.roleDefaults = slices.Concat(defaultsOf(r.inherited...), defaultsOf(s.parents...), r.defaults)
	s.roleVars = slices.Concat(s.parentVars, varsOf(r.inherited...), r.vars, given)
	s.parents, s.parentVars = append(slices.Clip(s.parents), r), slices.Concat(s.parentVars, given, r.vars)
	for _, entry := range r.dependencies {
		s.listedRole(entry)
	}
	if r.tasks == nil || s.Load(r.tasks).Data == nil {
		s.loseTrack()
	} else {
		s.tasks(s.Load(r.tasks))
	}
}
