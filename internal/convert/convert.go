// Package convert turns a Fair Scheduler cluster's configuration into one for the Capacity Scheduler.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Source is the cluster to convert.
type Source struct {
	Model *capacity.Model
	// Dir is the config directory and Files its content, by path within it. Both are empty for any other input.
	Dir   string
	Files map[string][]byte
	// NotCopied names what else the directory holds, such as subdirectories.
	NotCopied []string
}

// A Result is the new config directory, and how it compares.
type Result struct {
	// Files are by path within the directory. Model is resolved from those very bytes.
	Files  map[string][]byte
	Model  *capacity.Model
	Leaves []Leaf
	Losses []Loss
	// Notes say what was decided for the user, a sentence each.
	Notes []string
}

// A Loss is something that the Capacity Scheduler will not do as the Fair Scheduler did.
type Loss struct {
	// Message is in lower case, with no full stop.
	Message string
	// Setting is where it was asked for. It has no Property where that was a default.
	Setting capacity.Setting
}

type lossKey struct {
	at      *xmlconf.Property
	message string
}

type converter struct {
	fair   *capacity.Model
	target release.Release
	root   *queue
	// queues lists each parent before its children.
	queues []*queue
	// pairs are the properties of capacity-scheduler.xml, and site the changes to the other files.
	pairs  []xmlconf.Pair
	site   []capacity.Change
	losses []Loss
	lost   map[lossKey]bool
	notes  []string
}

// Convert writes the configuration for the Capacity Scheduler of a release, in memory. It fails unless the result starts.
// The result's files are named as if they were in the directory out.
func Convert(source Source, target release.Release, out string) (Result, error) {
	if err := check(source.Model, target); err != nil {
		return Result{}, err
	}
	c := &converter{fair: source.Model, target: target, lost: map[lossKey]bool{}}
	c.buildTree()
	c.convertSite()
	c.convertPlacement()
	c.convertShares()
	c.convertLimits()
	c.convertACLs()
	c.convertPreemption()
	site := c.siteFiles(source)
	result, err := c.write(site, out)
	if err != nil {
		return Result{}, err
	}
	if err := c.calibrateAMs(result.Model); err != nil {
		return Result{}, err
	}
	result, err = c.write(site, out)
	if err != nil {
		return Result{}, err
	}
	if source.Files[capacity.CapacityScheduler] != nil {
		c.note("The old %s, which the Fair Scheduler did not read, is not carried over.", capacity.CapacityScheduler)
	}
	if len(source.NotCopied) > 0 {
		c.note("Copy these yourself, as they are no plain files of the directory: %s.", strings.Join(source.NotCopied, ", "))
	}
	result.Leaves = c.compare(result.Model)
	slices.SortStableFunc(c.losses, func(a, b Loss) int { return comparePlaces(a.Setting.Property, b.Setting.Property) })
	result.Losses, result.Notes = c.losses, c.notes
	return result, nil
}

func check(m *capacity.Model, target release.Release) error {
	switch {
	case m.Starts == capacity.No:
		return errors.New("the ResourceManager does not start on it, so it has no shares to keep; caplint lint says why")
	case m.Loads && m.Scheduler != capacity.SchedulerFair:
		return errors.New("it does not use the Fair Scheduler")
	case len(m.Queues) == 0:
		return errors.New("its queues are unknown; caplint lint says why")
	case !target.Has(release.QueueMappings):
		return fmt.Errorf("a conversion is for Hadoop 2.6 or later, not for %s", target)
	case m.Cluster() == nil:
		return errors.New("fair shares depend on the cluster's size: describe it with --nodes")
	case m.Cluster().MemoryMB <= 0:
		return errors.New("no node joins the cluster; caplint lint says why")
	case m.Starts != capacity.Yes || slices.ContainsFunc(m.Queues, isUnknown):
		return errors.New("some of its settings are unknown; caplint lint says which")
	}
	return nil
}

func isUnknown(q *capacity.Queue) bool {
	return q.Shares[0].Guaranteed == nil || q.Shares[0].Maximum == nil
}

func comparePlaces(a, b *xmlconf.Property) int {
	var first, second xmlconf.Position
	if a != nil {
		first = a.Span.Position()
	}
	if b != nil {
		second = b.Span.Position()
	}
	return cmp.Or(cmp.Compare(first.File, second.File), first.Line-second.Line)
}

// set adds a property to capacity-scheduler.xml, for all queues.
func (c *converter) set(suffix string, value any) {
	c.pairs = append(c.pairs, xmlconf.Pair{Name: capacity.SchedulerPrefix + suffix, Value: fmt.Sprint(value)})
}

// lose records a loss once, however many queues inherit the setting.
func (c *converter) lose(s capacity.Setting, format string, args ...any) {
	loss := Loss{Message: fmt.Sprintf(format, args...), Setting: s}
	key := lossKey{s.Property, loss.Message}
	if !c.lost[key] {
		c.lost[key], c.losses = true, append(c.losses, loss)
	}
}

func (c *converter) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}
