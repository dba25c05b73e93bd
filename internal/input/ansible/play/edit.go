package play

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"caplint/internal/jinja"
)

// edit records a task that changes a file on the host, after which its content is unknown, unless it only adds to it.
func (s scope) edit(module string, args, task jinja.Value) {
	if module != "shell" && module != "command" {
		dest := s.Engine.Evaluate(firstField(args, "path", "dest", "destfile"), s.vars()).Text()
		added := s.Engine.Evaluate(firstField(args, "block", "content", "line"), s.vars()).Text()
		f := s.unread(dest, task, "caplint does not follow "+module)
		mayRemove := firstField(args, "regexp", "regex", "search_string").Data != nil || args.Field("state").Text() == "absent"
		if module == "blockinfile" || module == "lineinfile" && !mayRemove {
			s.added[f.Name] = append(s.added[f.Name], addition{added, f})
		} else {
			s.write(f)
		}
		return
	}
	command := words(s.Engine.Evaluate(firstField(args, freeForm, "cmd"), s.vars()).Text())
	afterSed := false
	for i, word := range command {
		afterSed = afterSed || word == "sed"
		if afterSed || i > 0 && slices.Contains([]string{">", ">>", "tee", "-a"}, command[i-1]) {
			s.write(s.unread(strings.Trim(word, `"';`), task, "caplint runs no command"))
		}
	}
}

// An addition is text that a task puts into a file. If no other task writes that file, it is the one that is unread.
type addition struct {
	text   string
	unread *File
}

// unread returns a file whose content is unknown, because of the task.
func (s scope) unread(dest string, task jinja.Value, why string) *File {
	at, name := task.Dict().Keys[0].At, path.Base(dest)
	reason := fmt.Sprintf("the task at line %d writes %s, and %s", at.Position().Line, name, why)
	return &File{Name: name, Source: s.Opened(at.Source), Unread: reason, dest: dest}
}
