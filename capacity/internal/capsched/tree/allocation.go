package tree

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// clusterMaxAllocation is the cluster's maximum as queues see it. They read it anew, with
// capacity-scheduler.xml loaded, so it can differ from the one that the scheduler holds.
func (b *builder) clusterMaxAllocation() *resource.Resource {
	held := b.Allocation.Maximum
	if held == nil || !b.Has(release.QueueAllocationLimit) {
		return held
	}
	seen := *held
	for _, name := range b.AllTypes() {
		if s := b.Tree.ClusterLimitSetting(name); s.Exists() {
			amount, ok := b.log.Long(s, 0, refusal.StopsStart)
			if !ok {
				return nil
			}
			seen = seen.With(name, amount)
		}
	}
	return &seen
}

func (b *builder) readMaxAllocation(q *queue.Queue) {
	cluster := b.defaults.maxAllocation()
	inherits := b.Has(release.InheritsQueueAllocation)
	if b.Tree.SeesOnlyTemplate(q) && !inherits {
		// The template's Configuration lacks yarn-site.xml, so the defaults in Hadoop's code apply.
		cluster = &resource.Resource{}
		for _, limit := range queue.MandatoryLimits() {
			*cluster = cluster.With(limit.Resource, limit.Fallback)
		}
	}
	q.MaxAllocation = cluster
	if !b.Has(release.QueueAllocationLimit) {
		return
	}
	if inherits && q.Parent != nil {
		q.MaxAllocation = q.Parent.MaxAllocation
	}
	if s := queue.Peek(q, queue.MaxAllocationKey); inherits && s.Value != "" {
		q.MaxAllocation = b.parseAllocation(s)
		for _, name := range b.AllTypes() {
			b.checkAllocation(q, s, name, cluster)
		}
		return
	}
	for _, limit := range queue.MandatoryLimits() {
		s := queue.Peek(q, limit.Suffix)
		switch amount, ok := b.log.Int(s, -1, refusal.StopsStart); {
		case !ok:
			q.MaxAllocation = nil
		case amount != -1 && q.MaxAllocation != nil:
			q.MaxAllocation = new(q.MaxAllocation.With(limit.Resource, int64(amount)))
			b.checkAllocation(q, s, limit.Resource, cluster)
		}
	}
}

func (b *builder) checkAllocation(q *queue.Queue, s conf.Setting, name string, cluster *resource.Resource) {
	if q.MaxAllocation == nil || cluster == nil || q.MaxAllocation.Get(name) <= cluster.Get(name) {
		return
	}
	limit := b.Tree.ClusterLimitSetting(name)
	r := refusal.Refusal{
		Code: ruleid.QueueAllocationAboveCluster, Setting: s, Related: []conf.Setting{limit},
		Message: fmt.Sprintf("%s allows containers of %s, above the cluster's maximum of %s",
			q.Path, resource.AmountText(name, q.MaxAllocation.Get(name)), resource.AmountText(name, cluster.Get(name))),
		Hadoop: fmt.Sprintf("Queue maximum allocation cannot be larger than the "+
			"cluster setting for queue %s max allocation per queue: %s cluster setting: %s",
			q.Path, resource.JavaString(*q.MaxAllocation), resource.JavaString(*cluster)),
		Remedy: fmt.Sprintf("Lower it to %d, or raise %s.", cluster.Get(name), limit.Key),
	}
	if !strings.HasSuffix(s.Key, queue.MaxAllocationKey) {
		r.Changes = []refusal.Change{{Setting: s, Value: fmt.Sprint(cluster.Get(name))}}
	}
	b.refuse(r)
}

// parseAllocation is ResourceUtils.createResourceFromString. A type that is not named is 0.
func (b *builder) parseAllocation(s conf.Setting) *resource.Resource {
	if !b.known(s) {
		return nil
	}
	refuse := func(problem, hadoop, remedy string) *resource.Resource {
		b.refuse(refusal.Refusal{Code: ruleid.InvalidQueueAllocation, Setting: s, Message: problem, Hadoop: hadoop, Remedy: remedy})
		return nil
	}
	const remedy = "Write it as memory-mb=4096,vcores=4, or with a unit as memory=4G,vcores=4."
	var size resource.Resource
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
		if slices.Contains(b.AllTypes(), name) {
			size = size.With(name, amount)
		} else if undeclared == "" {
			undeclared = name
		}
	}
	if undeclared != "" && !b.TypesUnknown {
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
	case name == resource.VCoresType:
		return name, int64(int32(amount))
	case name != "memory" && name != resource.MemoryType:
		return name, amount
	case unit == "G":
		return resource.MemoryType, min(amount, math.MaxInt64>>10) << 10
	case unit == "" && name == "memory":
		return resource.MemoryType, amount >> 20
	}
	return resource.MemoryType, amount
}
