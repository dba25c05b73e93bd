package loss

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/queue"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/internal/spell"
	"caplint/xmlconf"
)

func (f *finder) unread(u allocfile.Unread) {
	e, in := u.Element, ""
	if u.Owner != "" {
		in = " in " + u.Owner
	}
	if u.ReplacedBy == nil {
		why, remedy := f.whyUnknown(u)
		f.atTag(ruleid.FairElementIgnored, e, u.Owner, fmt.Sprintf("Hadoop skips <%s>%s: %s", e.Name, in, why), remedy)
		return
	}
	if winner := f.ElementSetting(u.ReplacedBy); e.Value != winner.Value || len(e.Children) > 0 {
		f.atTag(ruleid.FairElementRepeated, e, u.Owner,
			fmt.Sprintf("this %s%s has no effect: the %s of line %d wins", e.Name, in, winner.Key, u.ReplacedBy.Tag.Position().Line),
			"Keep one of the two.", winner)
	}
}

func (f *finder) whyUnknown(u allocfile.Unread) (why, remedy string) {
	name := u.Element.Name
	here, containers := allocfile.DefaultSpecs(), []string{allocfile.QueueElement, allocfile.UserElement, allocfile.PlacementElement}
	switch {
	case u.Owner != "":
		here, containers = allocfile.QueueSpecs(), containers[:1]
	case u.Parent.Name == allocfile.UserElement:
		here, containers = allocfile.UserSpecs(), nil
	}
	named := func(s allocfile.Spec) bool { return s.Name == name }
	if i := slices.IndexFunc(here, named); i >= 0 {
		return fmt.Sprintf("it came with Hadoop %s, and this is %s", firstRelease(here[i].Releases), f.Release), "Remove it, or upgrade."
	}
	for _, spec := range here {
		containers = append(containers, spec.Name)
	}
	mrv1 := []string{"minMaps", "minReduces", "maxMaps", "maxReduces", "maxRunningJobs", "userMaxJobsDefault", "poolMaxJobsDefault"}
	meant := slices.IndexFunc(containers, func(known string) bool { return spell.Near(strings.ToLower(name), strings.ToLower(known)) })
	switch {
	case strings.HasSuffix(name, "include"):
		return "the allocation file has no includes", "Paste the other file's elements in its place."
	case slices.Contains(mrv1, name):
		return "it belongs to MRv1's Fair Scheduler", "Use minResources, maxResources and maxRunningApps, or their defaults."
	case name == "property":
		return "the allocation file holds no properties", "Move it to yarn-site.xml."
	case slices.ContainsFunc(allocfile.QueueSpecs(), named):
		return "only a queue can have it", "Move it into a queue."
	case slices.ContainsFunc(allocfile.DefaultSpecs(), named) || name == allocfile.UserElement || name == allocfile.PlacementElement:
		return "it counts only directly within <allocations>", "Move it there."
	case slices.ContainsFunc(u.Element.Children, isQueue):
		return "it knows no such element, and skips the queues within it too", "Remove its two tags, and keep the queues."
	case meant >= 0:
		return "it knows no such element", "Write <" + containers[meant] + ">."
	}
	return "it knows no such element", "Remove it, or mend its name."
}

// cutNumber matches what stands before a number that Hadoop reads only the end of: a sign, or digits and a separator.
var cutNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(-|\d[,._ ])(\d+)\s*(mb|vcores)`) })

// misread looks at one value of a queue, or with no queue at a default.
func (f *finder) misread(v *allocfile.Value, q *allocfile.Queue) {
	if !v.Known {
		return
	}
	s, text, path, subject := f.ElementSetting(v.Element), jvm.Trim(v.Element.Value), "", v.Element.Name
	var created *queue.Queue
	if q != nil {
		path, subject, created = q.Path, subject+" of "+q.Path, f.AtPath(q.Path)
	}
	report := func(what, remedy string) { f.atValue(ruleid.FairValueIgnored, s, path, subject+" "+what, remedy) }
	isParent := created != nil && !created.Leaf
	switch {
	case v.Amount != nil && v.Amount.Fractions != nil && (v.Sets == queue.FairMinimum || v.Sets == queue.FairContainerMaximum):
		report("is a percentage, which Hadoop ignores here", `Write an amount, such as "8192 mb, 4 vcores".`)
	case v.Amount != nil && v.Amount.Fractions == nil && !f.Has(release.FairStrictAmounts):
		if cut := cutNumber().FindStringSubmatch(text); cut != nil && !strings.Contains(text, "=") &&
			(!strings.HasSuffix(cut[1], ".") || !f.Has(release.FairDecimalAmounts)) {
			report(fmt.Sprintf("is %q, of which Hadoop reads %s %s", text, cut[2], cut[3]), "Write each number as digits alone.")
		}
	case v.Sets == queue.FairAMShare && isParent:
		if !f.Has(release.FairContainerAllocation) {
			report("has no effect on a parent, and Hadoop 3.2 refuses it there", "Move it to the leaves, or use queueMaxAMShareDefault.")
		}
	case (v.Sets == queue.FairAMShare || v.Sets == queue.FairShareThreshold) && v.Number > 1:
		report(fmt.Sprintf("is %s, and Hadoop takes anything above 1 as 1", text), "Write a fraction, such as 0.5 for 50%.")
	case v.Sets == queue.FairChildMaximum && created != nil && created.Leaf:
		report("has no effect on a leaf", `Use maxResources, or give the queue type="parent".`)
	case v.Sets == queue.FairAllowsPreemption && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false"):
		report(fmt.Sprintf("is %q, which Hadoop takes as false", text), "Write true or false.")
	case v.Policy == queue.PolicyFIFO && isParent && !f.Has(release.FairChecksPolicies):
		report("is fifo, which a parent cannot have: it stays under "+created.OrderingPolicy, "Set fifo on its leaves.")
	}
}

func isQueue(e *xmlconf.Element) bool { return e.Name == allocfile.QueueElement || e.Name == "pool" }
