package main

import (
	"fmt"
	"slices"
	"strings"

	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/question"
)

// A tally counts the trials of one release and kind.
type tally struct {
	release, kind string
	// started counts the trials in which the ResourceManager ran, and accepted those in which it also said yes.
	compared, started, accepted int
	// disagreed counts the trials with a difference other than a job's counts, and miscounted those with only that.
	disagreed, miscounted int
}

func (t *tally) add(hadoop question.Answer, differences []compare.Difference) {
	t.compared++
	if hadoop.Starts && !hadoop.Crashes {
		t.started++
	}
	if hadoop.Fit != nil && hadoop.Fit.Accepted || hadoop.Refreshes != nil && *hadoop.Refreshes ||
		len(hadoop.Placements) > 0 && hadoop.Placements[0].Accepted ||
		hadoop.Busy != nil && slices.Max(hadoop.Busy.Held) > 0 {
		t.accepted++
	}
	if slices.ContainsFunc(differences, func(d compare.Difference) bool { return !d.IsCount() }) {
		t.disagreed++
	} else if len(differences) > 0 {
		t.miscounted++
	}
}

// fails allows no disagreement, but for the counts of one job in a hundred, which can depend on the order of heartbeats.
// With preemption it allows five, since the JVM's identity hashes have a say.
func (t tally) fails() bool {
	allowed := t.started
	if t.kind == question.Preemption {
		allowed *= 5
	}
	return t.disagreed > 0 || 100*t.miscounted > allowed
}

// tables writes the tallies as Markdown tables.
func tables(tallies []tally) string {
	var configs, others strings.Builder
	for _, t := range tallies {
		if t.kind == question.Config {
			fmt.Fprintf(&configs, "| %s | run | %d | %d | %d |\n", t.release, t.compared, t.started, t.disagreed)
			continue
		}
		miscounted := ""
		if t.kind == question.Fit || t.miscounted > 0 || slices.Contains(busyKinds, t.kind) {
			miscounted = fmt.Sprintf("%d (%.1f%% exact)",
				t.miscounted, 100*float64(t.started-t.miscounted-t.disagreed)/float64(max(1, t.started)))
		}
		fmt.Fprintf(&others, "| %s | %s | %d | %d | %d | %d | %s |\n",
			t.release, t.kind, t.compared, t.started, t.accepted, t.disagreed, miscounted)
	}
	var text []string
	if configs.Len() > 0 {
		text = append(text, "| Release | Jars | Configs compared | Hadoop starts | Disagreements |\n|---|---|--:|--:|--:|\n"+
			configs.String())
	}
	if others.Len() > 0 {
		text = append(text, "| Release | Question | Compared | Hadoop starts | Hadoop accepts | Disagreements | With a count off |\n"+
			"|---|---|--:|--:|--:|--:|--:|\n"+others.String())
	}
	return strings.Join(text, "\n")
}
