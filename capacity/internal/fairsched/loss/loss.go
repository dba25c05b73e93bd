// Package loss finds what the Fair Scheduler takes without an error, and does not do as it is written.
package loss

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/queue"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// A Loss is a part of the allocation file that Hadoop accepts, and that does not have the effect that it seems to have.
type Loss struct {
	// Code is the ID of the rule that reports it.
	Code string
	// Message is in lower case with no full stop; Remedy is a sentence.
	Message, Remedy string
	// Queue is the path of the queue concerned, if any.
	Queue   string
	Setting conf.Setting
	Related []conf.Setting
	// Span is set where the place is not the setting's value.
	Span xmlconf.Span
}

type finder struct {
	*tree.Tree
	found []Loss
}

// All returns the losses of a scheduler's file.
func All(t *tree.Tree) []Loss {
	f := &finder{Tree: t}
	for _, u := range t.File.Unread {
		f.unread(u)
	}
	for _, v := range t.File.Defaults {
		f.misread(v, nil)
	}
	for _, declared := range t.File.Declared {
		f.declaration(declared)
	}
	for _, v := range t.Vanished {
		f.vanished(v)
	}
	f.clash()
	f.overflows()
	return f.found
}

// atTag adds a loss at an element's start tag, and atValue one at its text.
func (f *finder) atTag(code string, e *xmlconf.Element, path, message, remedy string, related ...conf.Setting) {
	f.found = append(f.found, Loss{code, message, remedy, path, f.ElementSetting(e), conf.OnlySet(related...), e.Tag})
}

func (f *finder) atValue(code string, s conf.Setting, path, message, remedy string, related ...conf.Setting) {
	f.found = append(f.found,
		Loss{Code: code, Message: message, Remedy: remedy, Queue: path, Setting: s, Related: conf.OnlySet(related...)})
}

func (f *finder) declaration(q *allocfile.Queue) {
	for _, v := range q.Values {
		f.misread(v, q)
	}
	if q.Earlier != nil {
		f.atTag(ruleid.FairElementRepeated, q.Element, q.Path,
			fmt.Sprintf("%s is declared twice (first on line %d), and Hadoop makes one queue of both", q.Path,
				q.Earlier.Tag.Position().Line),
			"Join the two, or give one another name.")
	}
	if q.Path != allocfile.Root && strings.EqualFold(q.Path, allocfile.Root) {
		f.atTag(ruleid.FairQueueVanishes, q.Element, q.Path,
			fmt.Sprintf("%s is not root: Hadoop makes root.%[1]s of it, and applies no setting of it or of the queues within it", q.Path),
			"Write root in lower case.")
	}
}

func (f *finder) vanished(v tree.Vanished) {
	parent := f.AtPath(v.Path[:strings.LastIndexByte(v.Path, '.')])
	start, policy := "Hadoop does not create "+v.Path, f.DeclaredSetting(v.Path, queue.FairPolicy)
	switch {
	case v.Cause == tree.UnderLeaf:
		f.atTag(ruleid.FairQueueVanishes, v.Element, v.Path,
			fmt.Sprintf("%s: in %s, root.default is a leaf when the file is read", start, f.Release),
			"Give its parent another name than default.")
	case v.Cause == tree.FIFOParent:
		f.atValue(ruleid.FairQueueVanishes, policy, v.Path, start+" or the queues within it: a parent cannot have the policy fifo",
			"Set fifo on its leaves, and give it fair or drf.")
	case parent.OrderingPolicy == queue.PolicyFIFO:
		f.atValue(ruleid.FairQueueVanishes, parent.Fair.Setting(queue.FairPolicy), parent.Path,
			"Hadoop creates no queue in "+parent.Path+": a parent cannot have the policy fifo",
			"Set fifo on its leaves, and give it fair or drf.")
	case f.Clash == "":
		f.atValue(ruleid.FairQueueVanishes, policy, v.Path,
			fmt.Sprintf("%s: its policy is drf, which the policy fair of %s does not allow", start, parent.Path),
			"Give every queue above it drf too, or give it fair.", parent.Fair.Setting(queue.FairPolicy))
	}
}

// clash reports that root and root.default do not get their policies, with the queues that are lost by it.
func (f *finder) clash() {
	if f.Clash == "" {
		return
	}
	blamed := f.DeclaredSetting(allocfile.Root, queue.FairPolicy)
	if f.File.Queues[f.Clash].Get(queue.FairPolicy) != nil {
		blamed = f.DeclaredSetting(f.Clash, queue.FairPolicy)
	}
	message := "root's policy does not allow that of root.default, so Hadoop leaves both under fair"
	code := ruleid.FairValueIgnored
	if i := slices.IndexFunc(f.Vanished, func(v tree.Vanished) bool { return v.Cause == tree.PolicyNotAllowed }); i >= 0 {
		code, message = ruleid.FairQueueVanishes, message+", and does not create "+f.Vanished[i].Path+" or any other queue under drf"
	}
	f.atValue(code, blamed, f.Clash, message, "Give root the policy drf, or give no queue that policy.")
}

func (f *finder) overflows() {
	for _, parent := range f.Overflowing {
		for _, q := range parent.Children {
			if s := q.Fair.Setting(queue.FairMaximum); s.IsSet() && q.Fair.Maximum.MemoryMB != math.MaxInt64 {
				f.atValue(ruleid.FairSharesOverflow, s, parent.Path,
					fmt.Sprintf("some queues in %s have a maximum and some have none, so Hadoop %s overflows as it adds the maximums up, "+
						"and hands out less than %[1]s has", parent.Path, f.Release),
					"Give each of them maxResources, if need be the size of the cluster.")
				break
			}
		}
	}
	for _, parent := range f.Endless {
		heaviest := parent.Children[0]
		for _, q := range parent.Children {
			if q.Fair.Weight > heaviest.Fair.Weight {
				heaviest = q
			}
		}
		f.atValue(ruleid.FairSharesOverflow, heaviest.Fair.Setting(queue.FairWeight), parent.Path,
			fmt.Sprintf("the weights in %s overflow as Hadoop %s works out the shares, and its search never ends", parent.Path, f.Release),
			"Use smaller weights: only their ratios count.")
	}
}

// firstRelease names the first release that has a trait.
func firstRelease(t release.Trait) string {
	for _, r := range release.All() {
		if r.Has(t) {
			name := r.String()
			return name[:strings.LastIndexByte(name, '.')]
		}
	}
	return ""
}
