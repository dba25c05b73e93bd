package cluster

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// The keys and classes that select a scheduler and its calculator.
const (
	SchedulerClassKey = "yarn.resourcemanager.scheduler.class"
	CalculatorKey     = conf.SchedulerPrefix + "resource-calculator"

	SchedulerPackage   = "org.apache.hadoop.yarn.server.resourcemanager.scheduler."
	DefaultCalculator  = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator"
	dominantCalculator = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
)

// Allocation holds the rules by which the scheduler sizes containers.
type Allocation struct {
	// Dominant is set when every resource counts, not memory alone.
	Dominant bool
	// Calculator is the setting that decides Dominant.
	Calculator conf.Setting
	// Types names the resource types beyond memory and vcores, in the order in which they are listed.
	Types []string
	// Units gives the unit of each of Types, such as "" or "Gi".
	Units map[string]string
	// Minimum and Maximum are as configured. Requests round up in steps of Increment.
	// Each is nil if it is unknown or refused.
	Minimum, Maximum, Increment *resource.Resource
	// Effective is Maximum once the largest registered node has capped it.
	Effective *resource.Resource
	// Bounds gives the settings behind those figures, by resource type.
	Bounds map[string]Bounds
}

// Bounds are the settings that size containers in one resource type.
type Bounds struct{ Minimum, Maximum, Increment conf.Setting }

// RunsFair reports whether the scheduler is the Fair Scheduler, of a release whose queues are modelled.
func (c *Cluster) RunsFair() bool {
	return c.SchedulerKind == SchedulerFair && c.Has(release.FairQueues)
}

// HasQueues reports whether the scheduler's queues are modelled.
func (c *Cluster) HasQueues() bool { return c.SchedulerKind == SchedulerCapacity || c.RunsFair() }

// AllTypes returns memory, vcores and the other resource types.
func (c *Cluster) AllTypes() []string {
	return append([]string{resource.MemoryType, resource.VCoresType}, c.Allocation.Types...)
}

func (cb *Builder) resolveAllocation() {
	cb.resolveSchedulerClass()
	cb.resolveResourceTypes()
	cb.resolveBounds()
	switch cb.SchedulerKind {
	case SchedulerCapacity:
		cb.resolveCalculator()
	case SchedulerFair:
		cb.Allocation.Dominant = true
		cb.resolveFairIncrement()
	case SchedulerFIFO:
		cb.refuseZeroStep()
	case SchedulerOther:
		cb.Allocation.Increment = nil
	}
}

// resolveSchedulerClass mirrors ResourceManager.createScheduler, which does not trim the name.
func (cb *Builder) resolveSchedulerClass() {
	s := cb.Conf(conf.ResourceManager).Get(SchedulerClassKey)
	cb.Allocation.Calculator = s
	known := map[string]SchedulerKind{
		SchedulerPackage + "capacity.CapacityScheduler": SchedulerCapacity,
		SchedulerPackage + "fair.FairScheduler":         SchedulerFair,
		SchedulerPackage + "fifo.FifoScheduler":         SchedulerFIFO,
	}
	cb.SchedulerKind = SchedulerOther
	meant := ""
	for class, scheduler := range known {
		if strings.EqualFold(simpleClassName(class), simpleClassName(s.Value)) {
			meant, cb.SchedulerKind = class, scheduler
		}
	}
	switch {
	case cb.AllocationsAlone():
		cb.SchedulerKind = SchedulerFair
		cb.log.NoteOnce("No site file selects a scheduler, so the allocation file is checked as that of a Fair Scheduler cluster.")
	case s.Origin == conf.Unset:
		cb.SchedulerKind = SchedulerCapacity
	case !cb.log.Readable(s, refusal.StopsStart):
		cb.SchedulerKind = SchedulerOther
		cb.log.Notes = append(cb.log.Notes,
			fmt.Sprintf("The scheduler's class (%s) is unknown, and so are its queues and container sizes.", s.Where()))
	case s.Value == meant:
		if !cb.HasQueues() {
			cb.log.Notes = append(cb.log.Notes,
				fmt.Sprintf("This cluster runs %s (%s). Its rounding of containers is modelled; its queues are not.",
					simpleClassName(meant), s.Where()))
		}
	case MayBePlugIn(s.Value):
		cb.SchedulerKind, cb.log.Undecided = SchedulerOther, true
		cb.log.Notes = append(cb.log.Notes,
			fmt.Sprintf("The scheduler %s is not one of Hadoop's own: its queues and container sizes are not modelled.", s.Value))
	default:
		cb.RefuseClass(s, "scheduler", meant, "Could not instantiate Scheduler: "+s.Value)
	}
}

// resolveCalculator mirrors CapacitySchedulerConfiguration.getResourceCalculator.
func (cb *Builder) resolveCalculator() {
	a := &cb.Allocation
	s := cb.Conf(conf.QueueScheduler).Get(CalculatorKey)
	class := s.Text("")
	a.Calculator = s
	a.Dominant = strings.Contains(strings.ToLower(class), "dominant")
	switch {
	case !cb.log.Readable(s, refusal.StopsStart) || MayBePlugIn(class):
		a.Increment, cb.log.Undecided = nil, true
		cb.log.Notes = append(cb.log.Notes,
			fmt.Sprintf("The resource calculator (%s) is not known to be one of Hadoop's own, so container sizes are unknown.", s.Where()))
	case s.Origin == conf.Unset || class == DefaultCalculator:
		cb.refuseUncountedTypes()
		cb.refuseZeroStep()
	case class != dominantCalculator:
		meant := DefaultCalculator
		if a.Dominant {
			meant = dominantCalculator
		}
		cb.RefuseClass(s, "resource calculator", meant, "java.lang.ClassNotFoundException: Class "+class+" not found")
	}
}

func (cb *Builder) refuseUncountedTypes() {
	a := &cb.Allocation
	if len(a.Units) == 0 || !cb.Has(release.TypesNeedDominant) {
		return
	}
	listed := cb.typesConf.Get(ResourceTypesKey)
	cb.log.Refuse(refusal.Refusal{
		Code:    ruleid.ResourceTypeNeedsDominant,
		Message: fmt.Sprintf("%s lists %s, but DefaultResourceCalculator counts memory only", ResourceTypesKey, listed.Text("")),
		Hadoop:  "RM uses DefaultResourceCalculator which used only memory as resource-type but invalid resource-types specified",
		Remedy:  fmt.Sprintf("Set %s to %s.", CalculatorKey, dominantCalculator),
		Setting: a.Calculator,
		Related: []conf.Setting{listed},
		Changes: []refusal.Change{{Setting: a.Calculator, File: conf.CapacityScheduler, Value: dominantCalculator}},
	})
}

// refuseZeroStep catches a minimum that ResourceUtils reads and no validateConf has seen.
func (cb *Builder) refuseZeroStep() {
	a := &cb.Allocation
	if a.Minimum == nil || a.Minimum.MemoryMB != 0 {
		return
	}
	s := a.Bounds[resource.MemoryType].Minimum
	cb.log.Refuse(refusal.Refusal{
		Code:    ruleid.MinimumAllocationNotPositive,
		Message: "the minimum allocation is 0 MB, and the scheduler divides by it as soon as it has a node",
		Hadoop:  "java.lang.ArithmeticException: / by zero",
		Remedy:  fmt.Sprintf("Set %s to the smallest container that you want, such as 1024.", s.Key),
		Setting: s,
	})
	a.Minimum, a.Increment = nil, nil
}

// RefuseClass refuses the name of a scheduler or a calculator. meant is the class that it misspells, or "".
func (cb *Builder) RefuseClass(s conf.Setting, what, meant, hadoop string) {
	r := refusal.Refusal{
		Code:    ruleid.SchedulerClassMissing,
		Message: fmt.Sprintf("Hadoop has no %s named %q", what, s.Value),
		Hadoop:  hadoop,
		Remedy:  "Name the class in full, such as " + SchedulerPackage + "capacity.CapacityScheduler.",
		Setting: s,
	}
	if meant != "" {
		r.Remedy = "Write " + meant + ", with no space or line break around it."
		r.Changes = []refusal.Change{{Setting: s, Value: meant}}
	}
	cb.log.Refuse(r)
}

func simpleClassName(class string) string {
	return strings.TrimSpace(class[strings.LastIndexByte(class, '.')+1:])
}

// MayBePlugIn reports whether a class could come from a jar that is not Hadoop's.
func MayBePlugIn(class string) bool {
	if strings.ContainsAny(class, " \t\r\n/") || !strings.Contains(class, ".") {
		return false
	}
	return !strings.HasPrefix(class, "org.apache.hadoop.") || strings.HasPrefix(class, "org.apache.hadoop.yarn.sls.")
}

// Calculator returns the scheduler's calculator.
func (c *Cluster) Calculator() resource.Calculator {
	return resource.Calculator{Dominant: c.Allocation.Dominant, Other: c.Allocation.Types, Release: c.Release}
}

// MinimumContainers returns how many containers of the minimum allocation an amount holds, or nil if that is unknown.
// It does not ask whether they would pack onto the nodes.
func (c *Cluster) MinimumContainers(amount *resource.Resource) *int {
	minimum := c.Allocation.Minimum
	if amount == nil || minimum == nil || minimum.MemoryMB <= 0 {
		return nil
	}
	return new(int(max(c.Calculator().HowMany(*amount, *minimum), 0)))
}
