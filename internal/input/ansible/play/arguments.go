package play

import (
	"slices"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
	"caplint/internal/jinja/syntax"
)

// freeForm is the key of the part of a task's arguments that has no name.
const freeForm = "_raw_params"

// moduleOf returns which of the modules a task uses, or "", and what it gives it.
func moduleOf(task jinja.Value, modules ...string) (module string, args jinja.Value) {
	for key, v := range task.Dict().All {
		name := key.Text()
		if name == "action" || name == "local_action" {
			name = v.Field("module").Text()
			if v.Dict() == nil {
				var rest string
				name, rest, _ = strings.Cut(v.Text(), " ")
				v.Data = repo.String(rest)
			}
		}
		for _, collection := range []string{"ansible.builtin.", "ansible.legacy.", "community.general."} {
			name = strings.TrimPrefix(name, collection)
		}
		if slices.Contains(modules, name) {
			return name, v
		}
	}
	return "", jinja.Value{}
}

// arguments returns a task's arguments as a dictionary, whether it has one, or name=value words, or "args".
func arguments(given, task jinja.Value) jinja.Value {
	args := &jinja.Dict{}
	for _, from := range []jinja.Value{task.Field("args"), given} {
		for key, v := range from.Dict().All {
			args.Set(key, v)
		}
	}
	var unnamed []string
	for _, word := range words(given.Text()) {
		name, value, ok := strings.Cut(word, "=")
		if !ok || !syntax.IsName(name) {
			unnamed = append(unnamed, word)
			continue
		}
		if len(value) > 1 && value[0] == value[len(value)-1] && (value[0] == '"' || value[0] == '\'') {
			value = value[1 : len(value)-1]
		}
		v := jinja.Value{Data: repo.String(value), At: given.At}
		if strings.Contains(value, `\`) {
			v.Data = jinja.Unknown{Needs: "support for escapes in name=value arguments"}
		}
		args.Set(jinja.Of(name), v)
	}
	if unnamed != nil {
		args.Set(jinja.Of(freeForm), jinja.Value{Data: repo.String(strings.Join(unnamed, " ")), At: given.At})
	}
	return jinja.Of(args)
}

// words splits at the white space that is outside quotes and Jinja's tags.
func words(text string) []string {
	var quote, previous rune
	depth := 0
	return strings.FieldsFunc(text, func(r rune) bool {
		switch pair := string([]rune{previous, r}); {
		case pair == "{{" || pair == "{%":
			depth++
		case pair == "}}" || pair == "%}":
			depth = max(depth-1, 0)
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		}
		previous = r
		return depth == 0 && quote == 0 && strings.ContainsRune(" \t\n", r)
	})
}

func firstField(args jinja.Value, names ...string) jinja.Value {
	for _, name := range names {
		if v := args.Field(name); v.Data != nil {
			return v
		}
	}
	return jinja.Value{}
}
