package queue

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/ruleid"
)

// ListFault says what is wrong with the queue's list of children, if it repeats a name, or has one that
// is unlikely and has no capacity. Hadoop takes such a list as it is, and may or may not start.
func (q *Queue) ListFault() *refusal.Refusal {
	seen := make(map[*Queue]bool, len(q.Children))
	for _, child := range q.Children {
		var problem string
		switch {
		case seen[child]:
			problem = fmt.Sprintf("lists %s twice, so its capacity counts twice", child.Name)
		case child.Dynamic, !strings.ContainsAny(child.Name, nameBreaks+"."), child.Setting("capacity").IsSet():
		case strings.ContainsAny(jvm.Trim(child.Name), nameBreaks):
			problem = fmt.Sprintf("lists %q as one queue, since only commas part names", child.Name)
		case child.Name != jvm.Trim(child.Name):
			problem = fmt.Sprintf("lists %q, and this release keeps the white space in the name", child.Name)
		case q.shortName(child.Name) != child.Name:
			problem = fmt.Sprintf("lists the path %s, which makes a queue %s", child.Name, child.Path)
		}
		if problem != "" {
			r := ListRefusal(q, q.Setting(QueuesKey), problem)
			return &r
		}
		seen[child] = true
	}
	return nil
}

// nameBreaks are what people put between names in place of a comma.
const nameBreaks = " \t\r\n;:|，、"

// shortName takes the queue's own path, or name, off the front of a child's.
func (q *Queue) shortName(listed string) string {
	if name, found := strings.CutPrefix(listed, q.Path+"."); found {
		return name
	}
	return strings.TrimPrefix(listed, q.Name+".")
}

// ListRefusal refuses the queue's list of children, with the list that was meant as its change.
func ListRefusal(q *Queue, list conf.Setting, problem string) refusal.Refusal {
	var names []string
	seen := map[string]bool{}
	for name := range strings.FieldsFuncSeq(list.Value, func(r rune) bool { return r == ',' || strings.ContainsRune(nameBreaks, r) }) {
		name = strings.Trim(q.shortName(name), ".")
		if name != "" && !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	meant := strings.Join(names, ",")
	r := refusal.Refusal{
		Code: ruleid.MalformedQueueList, Setting: list, Message: q.Path + " " + problem,
		Remedy:  "List each child once, by its short name, with only a comma between names.",
		Changes: []refusal.Change{{Setting: list, Value: meant, Remove: meant == ""}},
	}
	if meant == "" {
		r.Remedy = "List the queue's children, or remove the property."
	}
	return r
}

// ListPaths names the first few queues, and counts the rest.
func ListPaths(queues []*Queue) string {
	const most = 4
	var paths []string
	for _, q := range queues[:min(len(queues), most)] {
		paths = append(paths, q.Path)
	}
	if len(queues) > most {
		return strings.Join(paths, ", ") + " and " + phrase.Count(len(queues)-most, "more queue")
	}
	return strings.Join(paths, ", ")
}

// MostListed bounds how many siblings a message names.
const MostListed = 12
