package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// widestSubmitters is where a list of users and groups is cut, on a page.
const widestSubmitters = 20

// accessColumns say how much one user can get, whether the queue can be preempted, and who may submit.
// An answer that holds for every leaf is a sentence instead.
func (st shareTable) accessColumns() (columns []column, shared []string) {
	i := slices.IndexFunc(st.queues, func(q *capacity.Queue) bool { return st.access[q] != nil })
	if i < 0 {
		return nil, nil
	}
	first := st.access[st.queues[i]]
	each := func(title string, cell func(*capacity.UserAccess) string) (c column, alike bool) {
		c = st.each(title, func(q *capacity.Queue, _ *capacity.Share) string {
			if st.access[q] == nil {
				return ""
			}
			return cell(st.access[q])
		})
		return c, !slices.ContainsFunc(c.cells, func(text string) bool { return text != "" && text != c.cells[i] })
	}
	oneUser, _ := each(">ONE USER", func(a *capacity.UserAccess) string {
		switch {
		case st.Model.Partitions[st.partition].Total == nil:
			return figure.Percent(a.Share)
		case a.Maximum == nil:
			return figure.Unknown
		}
		return st.memory(a.Maximum) + " " + st.unit.Name
	})
	if !st.isFair() {
		columns = append(columns, oneUser)
	}
	preemptible, alike := each("PREEMPTIBLE", func(a *capacity.UserAccess) string { return VerdictText(a.Preemptible) })
	if alike && !st.all {
		shared = append(shared, sharedPreemption(first.Preemptible))
	} else {
		columns = append(columns, preemptible)
	}
	submitters, alike := each("~WHO MAY SUBMIT", SubmittersText)
	if alike && !st.all {
		return columns, append(shared, sharedSubmitters(first))
	}
	for i, cell := range submitters.cells {
		if !st.all {
			submitters.cells[i] = printer.Shorten(cell, widestSubmitters)
		}
	}
	return append(columns, submitters), shared
}

// VerdictText is a verdict as a cell.
func VerdictText(v capacity.Verdict) string {
	return [...]string{capacity.Yes: "yes", capacity.No: "no", capacity.Unknown: figure.Unknown}[v]
}

// SubmittersText gives "anyone", or "ann, bob, group etl".
func SubmittersText(a *capacity.UserAccess) string {
	if !a.SubmittersKnown {
		return figure.Unknown
	}
	return a.Submitters.String()
}

func sharedPreemption(preemptible capacity.Verdict) string {
	return [...]string{
		capacity.Yes:     "Each of these queues can be preempted down to its guarantee.",
		capacity.No:      "None of these queues can be preempted.",
		capacity.Unknown: "Whether these queues can be preempted is unknown.",
	}[preemptible]
}

func sharedSubmitters(a *capacity.UserAccess) string {
	s := a.Submitters.Setting
	key := strings.TrimPrefix(s.Key, capacity.SchedulerPrefix)
	switch {
	case !a.SubmittersKnown:
		return fmt.Sprintf("Who may submit depends on %s (%s).", key, s.Where())
	case !a.Submitters.Everyone:
		return "Who may submit to these queues: " + SubmittersText(a) + "."
	case s.Key == capacity.ACLEnableKey:
		return fmt.Sprintf("Anyone may submit to these queues, as %s is off.", key)
	case strings.HasPrefix(key, "acl") && !s.Exists():
		return fmt.Sprintf("Anyone may submit to these queues, as root has no %s.", key)
	case strings.Count(key, ".") == 1:
		return fmt.Sprintf("Anyone may submit to these queues, as %s (%s) admits everyone.", key, s.Where())
	}
	return "Anyone may submit to these queues."
}
