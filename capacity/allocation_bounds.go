package capacity

import (
	"fmt"
	"maps"
	"math"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A boundKeys names the keys that bound containers in memory or vcores, with the defaults in Hadoop's code.
type boundKeys struct {
	name, word, suffix string
	minimum, maximum   int64
}

func mandatoryBounds() [2]boundKeys {
	return [2]boundKeys{{MemoryType, "memory", "mb", 1024, 8192}, {VCoresType, "vcores", "vcores", 1, 4}}
}

func (k boundKeys) key(bound string) string {
	return "yarn.scheduler." + bound + "-allocation-" + k.suffix
}

// A bound is one figure with the setting that gave it.
type bound struct {
	setting Setting
	value   int64
	known   bool
}

func (m *Model) intBound(conf *Conf, key string, fallback int64) bound {
	s := conf.Get(key)
	value, ok := m.readInt(s, int(fallback), StopsStart)
	return bound{s, int64(value), ok}
}

func (m *Model) longBound(conf *Conf, key string, fallback int64) bound {
	s := conf.Get(key)
	value, ok := m.readLong(s, fallback, StopsStart)
	return bound{s, value, ok}
}

// resolveBounds finds the minimum and maximum allocation. Each scheduler checks the values that it
// sees itself, but releases with resource types then use those that ResourceUtils reads.
func (m *Model) resolveBounds() {
	a := &m.Allocation
	a.Bounds = map[string]Bounds{}
	var minimum, maximum Resource
	minimumKnown, maximumKnown := !a.typesUnknown, !a.typesUnknown
	record := func(name string, low, high bound) {
		a.Bounds[name] = Bounds{Minimum: low.setting, Maximum: high.setting, Increment: low.setting}
		minimum, maximum = minimum.With(name, low.value), maximum.With(name, high.value)
		minimumKnown, maximumKnown = minimumKnown && low.known, maximumKnown && high.known
	}
	for _, k := range mandatoryBounds() {
		low, high := m.checkedBounds(k)
		if m.release.Has(release.ResourceTypes) {
			low, high = m.typedBound(k, "minimum", k.minimum, low), m.typedBound(k, "maximum", k.maximum, high)
		}
		record(k.name, low, high)
	}
	for _, name := range a.Types {
		record(name, m.longBound(a.typesConf, typeKey(name, "minimum-allocation"), 0), m.longBound(a.typesConf, typeKey(name, "maximum-allocation"), math.MaxInt64))
	}
	if m.Scheduler == SchedulerFIFO && !m.release.Has(release.FIFOReadsMaximumVCores) {
		maximum.VCores = 1
	}
	if minimumKnown {
		a.Minimum, a.Increment = &minimum, &minimum
	}
	if maximumKnown {
		a.Maximum = &maximum
	}
}

// checkedBounds mirrors each scheduler's validateConf.
func (m *Model) checkedBounds(k boundKeys) (low, high bound) {
	conf := m.ownConf(ResourceManager)
	if m.Scheduler == SchedulerCapacity {
		conf = m.ownConf(QueueScheduler)
	}
	low, high = m.intBound(conf, k.key("minimum"), k.minimum), m.intBound(conf, k.key("maximum"), k.maximum)
	if m.Scheduler == SchedulerOther || m.Scheduler == SchedulerFIFO && k.name == VCoresType {
		return low, high
	}
	least := int64(1)
	if m.Scheduler == SchedulerFair {
		least = 0
	}
	r := Refusal{
		Hadoop: fmt.Sprintf("Invalid resource scheduler %s allocation configuration, %s=%d, %s=%d",
			k.word, low.setting.Key, low.value, high.setting.Key, high.value),
		Setting: low.setting,
		Related: []Setting{high.setting},
	}
	switch {
	case low.known && low.value < least:
		r.Code = ruleid.MinimumAllocationNotPositive
		r.Message = fmt.Sprintf("the minimum allocation is %s, and must be at least %d", amountText(k.name, low.value), least)
		r.Remedy = fmt.Sprintf("Set %s to the smallest container that you want, such as %d. Requests round up in steps of it.", low.setting.Key, k.minimum)
		low.known = false
	case low.known && high.known && low.value > high.value:
		r.Code = ruleid.MinimumAllocationAboveMaximum
		r.Message = fmt.Sprintf("the minimum allocation of %s (%s) is above the maximum of %s (%s)",
			amountText(k.name, low.value), low.setting.Where(), amountText(k.name, high.value), high.setting.Where())
		r.Remedy = fmt.Sprintf("Raise %s to at least %d, or lower %s.", high.setting.Key, low.value, low.setting.Key)
		if !low.setting.IsSet() {
			r.Setting, r.Related = high.setting, []Setting{low.setting}
		}
		low.known, high.known = false, false
	default:
		return low, high
	}
	m.refuse(r)
	return low, high
}

// ownConf returns what the process's own Configuration holds. In 3.0 only ResourceUtils loads resource-types.xml.
func (m *Model) ownConf(p Process) *Conf {
	if m.Input.Files[ResourceTypes] == nil || m.release.Has(release.ResourceTypesEverywhere) || !m.release.Has(release.ResourceTypesFile) {
		return m.Conf(p)
	}
	files := maps.Clone(m.Input.Files)
	delete(files, ResourceTypes)
	return m.newConf(p, files, m.Input.Overrides)
}

// typedBound mirrors ResourceUtils.getAllocation: a resource type's own key wins unless it is -1.
func (m *Model) typedBound(k boundKeys, which string, fallback int64, checked bound) bound {
	conf := m.Allocation.typesConf
	b := m.longBound(conf, typeKey(k.name, which+"-allocation"), -1)
	if b.known && b.value == -1 {
		if s := conf.Get(k.key(which)); s.Value == checked.setting.Value {
			return bound{s, checked.value, checked.known}
		}
		b = m.longBound(conf, k.key(which), fallback)
	}
	b.known = b.known && checked.known
	return b
}

// resolveFairIncrement mirrors FairSchedulerConfiguration.getIncrementAllocation.
func (m *Model) resolveFairIncrement() {
	a := &m.Allocation
	rm := m.ownConf(ResourceManager)
	step, known := Resource{}, a.Minimum != nil
	record := func(name string, b bound) {
		bounds := a.Bounds[name]
		bounds.Increment = b.setting
		a.Bounds[name] = bounds
		step, known = step.With(name, b.value), known && b.known
	}
	for _, k := range mandatoryBounds() {
		b, typed := m.typedIncrement(k.name)
		if !typed {
			b = m.intBound(rm, k.key("increment"), k.minimum)
		}
		if b.known && b.value <= 0 {
			b.known = false
			m.refuseIncrement(k, b)
		}
		record(k.name, b)
	}
	for _, name := range a.Types {
		b, _ := m.typedIncrement(name)
		record(name, b)
	}
	a.Increment = nil
	if known {
		a.Increment = &step
	}
}

func (m *Model) refuseIncrement(k boundKeys, b bound) {
	if !m.release.Has(release.ChecksFairIncrement) {
		return
	}
	m.refuse(Refusal{
		Code:    ruleid.MinimumAllocationNotPositive,
		Message: fmt.Sprintf("the Fair Scheduler's increment is %s, and must be at least 1", amountText(k.name, b.value)),
		Hadoop: fmt.Sprintf("Invalid resource scheduler %s allocation configuration: %s=%d. Values must be greater than 0.",
			k.word, k.key("increment"), b.value),
		Remedy:  fmt.Sprintf("Set %s to the step in which requests should round up, such as %d.", b.setting.Key, k.minimum),
		Setting: b.setting,
	})
}

func (m *Model) typedIncrement(name string) (b bound, set bool) {
	s := m.Conf(ResourceManager).Get(typeKey(name, "increment-allocation"))
	if s.Origin == Unset || !m.release.Has(release.FairIncrementPerType) {
		return bound{setting: s, known: true}, false
	}
	if !m.readable(s, StopsStart) {
		return bound{setting: s}, true
	}
	value, err := parseQuantity(s.Value, m.Allocation.unit(name))
	if err != nil {
		m.refuse(quantityRefusal(s, StopsStart, err, fmt.Sprintf("Property %s is not in \"value [unit]\" format: %s", s.Key, s.Value)))
	}
	return bound{s, value, err == nil}, true
}
