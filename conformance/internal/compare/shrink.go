package compare

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"caplint/conformance/internal/question"
)

// Shrink returns a question that still fails, and from which no single step can take anything more.
func Shrink(q question.Question, fails func(question.Question) bool) question.Question {
	for shrunk := true; shrunk; {
		shrunk = false
		for _, step := range steps(q) {
			smaller := q.Clone()
			step(&smaller)
			if smaller.Key() != q.Key() && fails(smaller) {
				q, shrunk = smaller, true
			}
		}
	}
	return q
}

// steps lists ways to make q smaller, the boldest first. Each is safe on what earlier ones have left.
func steps(q question.Question) (all []func(*question.Question)) {
	const schedulerFile = "capacity-scheduler.xml"
	for _, key := range slices.Sorted(maps.Keys(q.Files[schedulerFile])) {
		if parent, ok := strings.CutSuffix(key, ".queues"); ok {
			all = append(all, func(q *question.Question) { dropChildren(q, parent) })
			for child := range strings.SplitSeq(q.Files[schedulerFile][key], ",") {
				all = append(all, func(q *question.Question) { dropQueue(q, parent, child) })
			}
		}
	}
	for i := range q.Nodes {
		all = append(all,
			func(q *question.Question) { q.Nodes = without(q.Nodes, i) },
			func(q *question.Question) { q.Nodes[min(i, len(q.Nodes)-1)].Count = 1 })
	}
	for i := range q.Submissions {
		all = append(all, func(q *question.Question) { q.Submissions = without(q.Submissions, i) })
	}
	for i := range q.Jobs {
		all = append(all, func(q *question.Question) { q.Jobs = without(q.Jobs, i) })
	}
	if q.Job != nil {
		all = append(all, func(q *question.Question) { q.Job.Running = nil })
	}
	all = append(all, func(q *question.Question) { q.Requests = nil })
	for _, files := range []question.Files{q.Files, q.Next} {
		for _, file := range slices.Sorted(maps.Keys(files)) {
			for _, key := range slices.Sorted(maps.Keys(files[file])) {
				all = append(all, func(q *question.Question) { delete(q.Files[file], key); delete(q.Next[file], key) })
			}
		}
	}
	return all
}

// without removes an item, unless it is the last one.
func without[T any](items []T, i int) []T {
	if len(items) == 1 || i >= len(items) {
		return items
	}
	return slices.Delete(items, i, i+1)
}

func eachFile(q *question.Question, edit func(properties map[string]string)) {
	for _, files := range []question.Files{q.Files, q.Next} {
		for _, properties := range files {
			edit(properties)
		}
	}
}

func dropChildren(q *question.Question, parent string) {
	eachFile(q, func(properties map[string]string) {
		for child := range strings.SplitSeq(properties[parent+".queues"], ",") {
			maps.DeleteFunc(properties, func(key, _ string) bool { return strings.HasPrefix(key, parent+"."+child+".") })
		}
		delete(properties, parent+".queues")
	})
}

// dropQueue removes a child, whose percentages go to the first of its siblings.
func dropQueue(q *question.Question, parent, child string) {
	eachFile(q, func(properties map[string]string) {
		names := strings.Split(properties[parent+".queues"], ",")
		if len(names) < 2 || !slices.Contains(names, child) {
			return
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == child })
		properties[parent+".queues"] = strings.Join(names, ",")
		for key, value := range properties {
			suffix, ok := strings.CutPrefix(key, parent+"."+child+".")
			if !ok {
				continue
			}
			delete(properties, key)
			isLabelCapacity := strings.HasPrefix(suffix, "accessible-node-labels.") && strings.HasSuffix(suffix, ".capacity")
			if len(names) > 0 && (suffix == "capacity" || isLabelCapacity) {
				inherit(properties, parent+"."+names[0]+"."+suffix, value)
			}
		}
	})
}

// inherit adds a percentage to the one under key, so that the siblings' sum stays.
func inherit(properties map[string]string, key, share string) {
	theirs, err := strconv.ParseFloat(share, 64)
	own, ownErr := strconv.ParseFloat(properties[key], 64)
	if err == nil && ownErr == nil {
		properties[key] = strconv.FormatFloat(own+theirs, 'f', -1, 32)
	}
}
