package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

func (v Fit) adviceOn(counts ...string) []capacity.Advice {
	return slices.DeleteFunc(slices.Clone(v.Fit.Advice), func(a capacity.Advice) bool { return !slices.Contains(counts, a.Count) })
}

// smallestAdvice prefers settings to new nodes, then fewer changes, then the larger gain.
func (v Fit) smallestAdvice(count string) (capacity.Advice, bool) {
	advice := v.adviceOn(count)
	if len(advice) == 0 {
		return capacity.Advice{}, false
	}
	return slices.MinFunc(advice, func(a, b capacity.Advice) int {
		return cmp.Or(a.MoreNodes-b.MoreNodes, len(a.Changes)-len(b.Changes), b.Gives-a.Gives)
	}), true
}

// printAllAdvice words the advice on the given counts. What helps one user and many alike shares a sentence.
func (v Fit) printAllAdvice(p *printer.Printer, counts ...string) {
	var texts []string
	for _, a := range v.adviceOn(counts...) {
		text := v.adviceText(a)
		if i := slices.Index(texts, strings.Replace(text, "for many users", "for one user", 1)); i >= 0 {
			texts[i] = strings.Replace(text, "for many users", "for one user or many", 1)
		} else {
			texts = append(texts, text)
		}
	}
	if len(texts) > 0 && !p.Markdown {
		p.Gap()
	}
	p.List(printer.Accent, "  Try: ", texts)
}

func (v Fit) adviceText(a capacity.Advice) string {
	gain := figure.Plural(a.Gives, v.containerNoun())
	switch a.Count {
	case capacity.CountOneUser:
		gain = figure.Plural(a.Gives, "application") + " for one user"
	case capacity.CountManyUsers:
		gain = figure.Plural(a.Gives, "application") + " for many users"
	}
	text := fmt.Sprintf("%s would give %s.", v.changeText(a), gain)
	if a.LimitedBy != capacity.LimitRequested && (a.Count != capacity.CountContainers || a.LimitedBy != v.Fit.LimitedBy) {
		text += " Then the limit is " + limitName(a.LimitedBy) + "."
	}
	return text
}

// limitName is one of the Limit words as part of a sentence.
func limitName(word string) string {
	switch word {
	case capacity.LimitMemory:
		return "the nodes' memory"
	case capacity.LimitVCores:
		return "the nodes' vcores"
	case capacity.LimitOtherResource:
		return "another resource of the nodes"
	case capacity.LimitQueueMaximum:
		return "a queue's maximum"
	case capacity.LimitJobAhead, capacity.LimitBlockedQueue:
		return "another job's request"
	case capacity.LimitUser:
		return "what one user may hold"
	case capacity.LimitAMShare:
		return "the queue's share for ApplicationMasters"
	case capacity.LimitUserAMShare:
		return "one user's share for ApplicationMasters"
	}
	return word
}

func (v Fit) changeText(a capacity.Advice) string {
	var parts []string
	for _, c := range a.Changes {
		where := "a new line"
		if c.Setting.IsSet() {
			where = c.Setting.Where()
		}
		if c.Remove {
			parts = append(parts, fmt.Sprintf("removing %s (%s)", c.Setting.Key, where))
		} else {
			parts = append(parts, fmt.Sprintf("%s=%s (%s)", c.Setting.Key, c.Value, where))
		}
	}
	if a.MoreNodes > 0 {
		nodes := figure.Plural(a.MoreNodes, "more node")
		if len(v.Model.NodeGroups) > 1 {
			nodes += " in " + a.NodeGroup
		}
		parts = append(parts, nodes)
	}
	return strings.Join(parts, " with ")
}
