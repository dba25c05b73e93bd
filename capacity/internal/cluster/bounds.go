package cluster

import (
	"fmt"
	"math"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A boundKeys names the keys that bound containers in memory or vcores, with the defaults in Hadoop's code.
type boundKeys struct {
	name, word, suffix string
	minimum, maximum   int64
}

func mandatoryBounds() [2]boundKeys {
	return [2]boundKeys{{resource.MemoryType, "memory", "mb", 1024, 8192}, {resource.VCoresType, "vcores", "vcores", 1, 4}}
}

func (k boundKeys) key(bound string) string {
	return "yarn.scheduler." + bound + "-allocation-" + k.suffix
}

// A bound is one figure with the setting that gave it.
type bound struct {
	setting conf.Setting
	value   int64
	known   bool
}

func (cb *Builder) intBound(settings *conf.Conf, key string, fallback int64) bound {
	s := settings.Get(key)
	value, ok := cb.log.Int(s, int(fallback), refusal.StopsStart)
	return bound{s, int64(value), ok}
}

func (cb *Builder) longBound(settings *conf.Conf, key string, fallback int64) bound {
	s := settings.Get(key)
	value, ok := cb.log.Long(s, fallback, refusal.StopsStart)
	return bound{s, value, ok}
}

// resolveBounds finds the minimum and maximum allocation. Each scheduler checks the values that it
// sees itself, but releases with resource types then use those that ResourceUtils reads.
func (cb *Builder) resolveBounds() {
	a := &cb.Allocation
	a.Bounds = map[string]Bounds{}
	var minimum, maximum resource.Resource
	minimumKnown, maximumKnown := !cb.TypesUnknown, !cb.TypesUnknown
	record := func(name string, low, high bound) {
		a.Bounds[name] = Bounds{Minimum: low.setting, Maximum: high.setting, Increment: low.setting}
		minimum, maximum = minimum.With(name, low.value), maximum.With(name, high.value)
		minimumKnown, maximumKnown = minimumKnown && low.known, maximumKnown && high.known
	}
	for _, k := range mandatoryBounds() {
		low, high := cb.checkedBounds(k)
		if cb.Has(release.ResourceTypes) {
			low, high = cb.typedBound(k, "minimum", k.minimum, low), cb.typedBound(k, "maximum", k.maximum, high)
		}
		record(k.name, low, high)
	}
	for _, name := range a.Types {
		record(name, cb.longBound(cb.typesConf, typeKey(name, "minimum-allocation"), 0),
			cb.longBound(cb.typesConf, typeKey(name, "maximum-allocation"), math.MaxInt64))
	}
	if cb.SchedulerKind == SchedulerFIFO && !cb.Has(release.FIFOReadsMaximumVCores) {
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
func (cb *Builder) checkedBounds(k boundKeys) (low, high bound) {
	settings := cb.OwnConf(conf.ResourceManager)
	if cb.SchedulerKind == SchedulerCapacity {
		settings = cb.OwnConf(conf.QueueScheduler)
	}
	low, high = cb.intBound(settings, k.key("minimum"), k.minimum), cb.intBound(settings, k.key("maximum"), k.maximum)
	if cb.SchedulerKind == SchedulerOther || cb.SchedulerKind == SchedulerFIFO && k.name == resource.VCoresType {
		return low, high
	}
	least := int64(1)
	if cb.SchedulerKind == SchedulerFair {
		least = 0
	}
	r := refusal.Refusal{
		Hadoop: fmt.Sprintf("Invalid resource scheduler %s allocation configuration, %s=%d, %s=%d",
			k.word, low.setting.Key, low.value, high.setting.Key, high.value),
		Setting: low.setting,
		Related: []conf.Setting{high.setting},
	}
	switch {
	case low.known && low.value < least:
		r.Code = ruleid.MinimumAllocationNotPositive
		r.Message = fmt.Sprintf("the minimum allocation is %s, and must be at least %d", resource.AmountText(k.name, low.value), least)
		r.Remedy = fmt.Sprintf("Set %s to the smallest container that you want, such as %d. Requests round up in steps of it.",
			low.setting.Key, k.minimum)
		low.known = false
	case low.known && high.known && low.value > high.value:
		r.Code = ruleid.MinimumAllocationAboveMaximum
		r.Message = fmt.Sprintf("the minimum allocation of %s (%s) is above the maximum of %s (%s)",
			resource.AmountText(k.name, low.value), low.setting.Where(), resource.AmountText(k.name, high.value), high.setting.Where())
		r.Remedy = fmt.Sprintf("Raise %s to at least %d, or lower %s.", high.setting.Key, low.value, low.setting.Key)
		if !low.setting.IsSet() {
			r.Setting, r.Related = high.setting, []conf.Setting{low.setting}
		}
		low.known, high.known = false, false
	default:
		return low, high
	}
	cb.log.Refuse(r)
	return low, high
}

// typedBound mirrors ResourceUtils.getAllocation: a resource type's own key wins unless it is -1.
func (cb *Builder) typedBound(k boundKeys, which string, fallback int64, checked bound) bound {
	settings := cb.typesConf
	b := cb.longBound(settings, typeKey(k.name, which+"-allocation"), -1)
	if b.known && b.value == -1 {
		if s := settings.Get(k.key(which)); s.Value == checked.setting.Value {
			return bound{s, checked.value, checked.known}
		}
		b = cb.longBound(settings, k.key(which), fallback)
	}
	b.known = b.known && checked.known
	return b
}

// resolveFairIncrement mirrors FairSchedulerConfiguration.getIncrementAllocation.
func (cb *Builder) resolveFairIncrement() {
	a := &cb.Allocation
	rm := cb.OwnConf(conf.ResourceManager)
	step, known := resource.Resource{}, a.Minimum != nil
	record := func(name string, b bound) {
		bounds := a.Bounds[name]
		bounds.Increment = b.setting
		a.Bounds[name] = bounds
		step, known = step.With(name, b.value), known && b.known
	}
	for _, k := range mandatoryBounds() {
		b, typed := cb.typedIncrement(k.name)
		if !typed {
			b = cb.intBound(rm, k.key("increment"), k.minimum)
		}
		if b.known && b.value <= 0 {
			b.known = false
			cb.refuseIncrement(k, b)
		}
		record(k.name, b)
	}
	for _, name := range a.Types {
		b, _ := cb.typedIncrement(name)
		record(name, b)
	}
	a.Increment = nil
	if known {
		a.Increment = &step
	}
}

func (cb *Builder) refuseIncrement(k boundKeys, b bound) {
	if !cb.Has(release.ChecksFairIncrement) {
		return
	}
	cb.log.Refuse(refusal.Refusal{
		Code:    ruleid.MinimumAllocationNotPositive,
		Message: fmt.Sprintf("the Fair Scheduler's increment is %s, and must be at least 1", resource.AmountText(k.name, b.value)),
		Hadoop: fmt.Sprintf("Invalid resource scheduler %s allocation configuration: %s=%d. Values must be greater than 0.",
			k.word, k.key("increment"), b.value),
		Remedy:  fmt.Sprintf("Set %s to the step in which requests should round up, such as %d.", b.setting.Key, k.minimum),
		Setting: b.setting,
	})
}

func (cb *Builder) typedIncrement(name string) (b bound, set bool) {
	s := cb.Conf(conf.ResourceManager).Get(typeKey(name, "increment-allocation"))
	if s.Origin == conf.Unset || !cb.Has(release.FairIncrementPerType) {
		return bound{setting: s, known: true}, false
	}
	if !cb.log.Readable(s, refusal.StopsStart) {
		return bound{setting: s}, true
	}
	value, err := resource.ParseQuantity(s.Value, cb.Unit(name))
	if err != nil {
		cb.log.Refuse(refusal.OfQuantity(s, refusal.StopsStart, err,
			fmt.Sprintf("Property %s is not in \"value [unit]\" format: %s", s.Key, s.Value)))
	}
	return bound{s, value, err == nil}, true
}
