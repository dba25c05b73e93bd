package capacity

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const queueAllocationKey = "maximum-allocation"

// A mandatoryLimit is how the largest container is bounded in memory or in vcores.
type mandatoryLimit struct {
	resource, suffix string
	fallback         int64
}

func mandatoryLimits() [2]mandatoryLimit {
	return [2]mandatoryLimit{{MemoryType, queueAllocationKey + "-mb", 8192}, {VCoresType, queueAllocationKey + "-vcores", 4}}
}

// clusterLimitSetting returns the setting that queues take for the cluster's maximum in one resource type.
func (b *treeBuilder) clusterLimitSetting(resource string) Setting {
	s := b.conf.Get("yarn.resource-types." + resource + "." + queueAllocationKey)
	for _, limit := range mandatoryLimits() {
		if limit.resource == resource && (!b.has(release.QueueAllocationReadsTypes) || !s.Exists() || jvm.Trim(s.Value) == "-1") {
			return b.conf.Get("yarn.scheduler." + limit.suffix)
		}
	}
	return s
}

// clusterMaxAllocation is the cluster's maximum as queues see it. They read it anew, with
// capacity-scheduler.xml loaded, so it can differ from the one that the scheduler holds.
func (b *treeBuilder) clusterMaxAllocation() *Resource {
	held := b.m.Allocation.Maximum
	if held == nil || !b.has(release.QueueAllocationLimit) {
		return held
	}
	seen := *held
	for _, resource := range b.m.Allocation.allTypes() {
		if s := b.clusterLimitSetting(resource); s.Exists() {
			amount, ok := b.m.readLong(s, 0, StopsStart)
			if !ok {
				return nil
			}
			seen = seen.With(resource, amount)
		}
	}
	return &seen
}

func (b *treeBuilder) readMaxAllocation(q *Queue) {
	cluster := b.defaults.maxAllocation()
	inherits := b.has(release.InheritsQueueAllocation)
	if b.m.seesOnlyTemplate(q) && !inherits {
		// The template's Configuration lacks yarn-site.xml, so the defaults in Hadoop's code apply.
		cluster = &Resource{}
		for _, limit := range mandatoryLimits() {
			*cluster = cluster.With(limit.resource, limit.fallback)
		}
	}
	q.MaxAllocation = cluster
	if !b.has(release.QueueAllocationLimit) {
		return
	}
	if inherits && q.Parent != nil {
		q.MaxAllocation = q.Parent.MaxAllocation
	}
	if s := q.peek(queueAllocationKey); inherits && s.Value != "" {
		q.MaxAllocation = b.parseAllocation(s)
		for _, resource := range b.m.Allocation.allTypes() {
			b.checkAllocation(q, s, resource, cluster)
		}
		return
	}
	for _, limit := range mandatoryLimits() {
		s := q.peek(limit.suffix)
		switch amount, ok := b.m.readInt(s, -1, StopsStart); {
		case !ok:
			q.MaxAllocation = nil
		case amount != -1 && q.MaxAllocation != nil:
			q.MaxAllocation = new(q.MaxAllocation.With(limit.resource, int64(amount)))
			b.checkAllocation(q, s, limit.resource, cluster)
		}
	}
}

// MaxAllocationSetting returns the setting that gives the queue's MaxAllocation in one resource type.
func (m *Model) MaxAllocationSetting(q *Queue, resource string) Setting {
	inherits := m.release.Has(release.InheritsQueueAllocation)
	for at := q; at != nil && m.release.Has(release.QueueAllocationLimit) && (inherits || at == q); at = at.Parent {
		if s := at.Setting(queueAllocationKey); inherits && s.Value != "" {
			return s
		}
		for _, limit := range mandatoryLimits() {
			if s := at.Setting(limit.suffix); limit.resource == resource && s.Exists() && jvm.Trim(s.Value) != "-1" {
				return s
			}
		}
	}
	return (&treeBuilder{m: m, conf: m.Conf(QueueScheduler)}).clusterLimitSetting(resource)
}

func (b *treeBuilder) checkAllocation(q *Queue, s Setting, resource string, cluster *Resource) {
	if q.MaxAllocation == nil || cluster == nil || q.MaxAllocation.Get(resource) <= cluster.Get(resource) {
		return
	}
	limit := b.clusterLimitSetting(resource)
	r := Refusal{
		Code: ruleid.QueueAllocationAboveCluster, Setting: s, Related: []Setting{limit},
		Message: fmt.Sprintf("%s allows containers of %s, above the cluster's maximum of %s",
			q.Path, amountText(resource, q.MaxAllocation.Get(resource)), amountText(resource, cluster.Get(resource))),
		Hadoop: fmt.Sprintf("Queue maximum allocation cannot be larger than the cluster setting for queue %s max allocation per queue: %s cluster setting: %s",
			q.Path, q.MaxAllocation.javaString(), cluster.javaString()),
		Remedy: fmt.Sprintf("Lower it to %d, or raise %s.", cluster.Get(resource), limit.Key),
	}
	if !strings.HasSuffix(s.Key, queueAllocationKey) {
		r.Changes = []Change{{Setting: s, Value: fmt.Sprint(cluster.Get(resource))}}
	}
	b.refuse(r)
}

// parseAllocation is ResourceUtils.createResourceFromString. A type that is not named is 0.
func (b *treeBuilder) parseAllocation(s Setting) *Resource {
	if !b.known(s) {
		return nil
	}
	refuse := func(problem, hadoop, remedy string) *Resource {
		b.refuse(Refusal{Code: ruleid.InvalidQueueAllocation, Setting: s, Message: problem, Hadoop: hadoop, Remedy: remedy})
		return nil
	}
	const remedy = "Write it as memory-mb=4096,vcores=4, or with a unit as memory=4G,vcores=4."
	var size Resource
	var undeclared string
	for _, pair := range jvm.Split(jvm.Trim(s.Value), ",") {
		pair = jvm.Trim(pair)
		name, digits, unit, ok := cutAllocationPair(pair)
		amount, err := strconv.ParseInt(digits, 10, 64)
		switch {
		case !ok:
			return refuse(fmt.Sprintf("%q is not a resource and a whole amount", pair),
				`"`+pair+`" is not a valid resource type/amount pair. Please provide key=amount pairs separated by commas.`, remedy)
		case err != nil:
			return refuse(fmt.Sprintf("the amount in %q is too large", pair), `For input string: "`+digits+`"`, remedy)
		case !slices.Contains([]string{"", "M", "G"}, strings.ToUpper(unit)):
			return refuse(fmt.Sprintf("the unit in %q is neither M nor G", pair), "Acceptable units are M/G or empty", remedy)
		}
		name, amount = allocationAmount(name, amount, strings.ToUpper(unit))
		if slices.Contains(b.m.Allocation.allTypes(), name) {
			size = size.With(name, amount)
		} else if undeclared == "" {
			undeclared = name
		}
	}
	if undeclared != "" && !b.m.Allocation.typesUnknown {
		return refuse(fmt.Sprintf("%q is not a resource type of this cluster", undeclared), "Unknown resource: "+undeclared,
			"Name memory-mb, vcores or a type that yarn.resource-types declares, with no space before the = sign.")
	}
	return &size
}

// cutAllocationPair takes apart NAME=DIGITS, which one space and a word may follow.
func cutAllocationPair(pair string) (name, digits, unit string, ok bool) {
	name, value, _ := strings.Cut(pair, "=")
	unit = strings.TrimLeft(value, "0123456789")
	digits = value[:len(value)-len(unit)]
	if unit != "" && strings.ContainsRune(" \t\n\v\f\r", rune(unit[0])) {
		unit = unit[1:]
	}
	return name, digits, unit, name != "" && digits != "" && isJavaWord(unit)
}

// allocationAmount resolves the short names of types. Only memory heeds its unit, and "memory" with none is in bytes.
func allocationAmount(name string, amount int64, unit string) (string, int64) {
	switch {
	case name == "gpu" || name == "fpga":
		return "yarn.io/" + name, amount
	case name == VCoresType:
		return name, int64(int32(amount))
	case name != "memory" && name != MemoryType:
		return name, amount
	case unit == "G":
		return MemoryType, min(amount, math.MaxInt64>>10) << 10
	case unit == "" && name == "memory":
		return MemoryType, amount >> 20
	}
	return MemoryType, amount
}
