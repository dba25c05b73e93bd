package capacity

import (
	"fmt"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	schedulerClassKey = "yarn.resourcemanager.scheduler.class"
	calculatorKey     = SchedulerPrefix + "resource-calculator"

	schedulerPackage   = "org.apache.hadoop.yarn.server.resourcemanager.scheduler."
	defaultCalculator  = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator"
	dominantCalculator = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
)

// Allocation holds the rules by which the scheduler sizes containers.
type Allocation struct {
	// Dominant is set when every resource counts, not memory alone.
	Dominant bool
	// Calculator is the setting that decides Dominant.
	Calculator Setting
	// Types names the resource types beyond memory and vcores, in the order in which they are listed.
	Types []string
	// Units gives the unit of each of Types, such as "" or "Gi".
	Units map[string]string
	// Minimum and Maximum are as configured. Requests round up in steps of Increment.
	// Each is nil if it is unknown or refused.
	Minimum, Maximum, Increment *Resource
	// Effective is Maximum once the largest registered node has capped it.
	Effective *Resource
	// Bounds gives the settings behind those figures, by resource type.
	Bounds map[string]Bounds

	// typesUnknown is set if Types may be incomplete.
	typesUnknown bool
	// typesConf is the configuration that ResourceUtils loads for itself.
	typesConf *Conf
}

// Bounds are the settings that size containers in one resource type.
type Bounds struct{ Minimum, Maximum, Increment Setting }

// allTypes returns memory, vcores and the other types.
func (a *Allocation) allTypes() []string { return append([]string{MemoryType, VCoresType}, a.Types...) }

func (m *Model) resolveAllocation() {
	m.resolveSchedulerClass()
	m.resolveResourceTypes()
	m.resolveBounds()
	switch m.Scheduler {
	case SchedulerCapacity:
		m.resolveCalculator()
	case SchedulerFair:
		m.Allocation.Dominant = true
		m.resolveFairIncrement()
	case SchedulerFIFO:
		m.refuseZeroStep()
	case SchedulerOther:
		m.Allocation.Increment = nil
	}
}

// resolveSchedulerClass mirrors ResourceManager.createScheduler, which does not trim the name.
func (m *Model) resolveSchedulerClass() {
	s := m.Conf(ResourceManager).Get(schedulerClassKey)
	m.Allocation.Calculator = s
	known := map[string]Scheduler{
		schedulerPackage + "capacity.CapacityScheduler": SchedulerCapacity,
		schedulerPackage + "fair.FairScheduler":         SchedulerFair,
		schedulerPackage + "fifo.FifoScheduler":         SchedulerFIFO,
	}
	m.Scheduler = SchedulerOther
	meant := ""
	for class, scheduler := range known {
		if strings.EqualFold(simpleClassName(class), simpleClassName(s.Value)) {
			meant, m.Scheduler = class, scheduler
		}
	}
	switch {
	case s.Origin == Unset:
		m.Scheduler = SchedulerCapacity
	case !m.readable(s, StopsStart):
		m.Scheduler = SchedulerOther
		m.Notes = append(m.Notes, fmt.Sprintf("The scheduler's class (%s) is unknown, and so are its queues and container sizes.", s.Where()))
	case s.Value == meant:
		if m.Scheduler != SchedulerCapacity {
			m.Notes = append(m.Notes, fmt.Sprintf("This cluster runs %s (%s). Its rounding of containers is modelled; its queues are not.",
				simpleClassName(meant), s.Where()))
		}
	case mayBePlugIn(s.Value):
		m.Scheduler, m.undecided = SchedulerOther, true
		m.Notes = append(m.Notes, fmt.Sprintf("The scheduler %s is not one of Hadoop's own: its queues and container sizes are not modelled.", s.Value))
	default:
		m.refuseClass(s, "scheduler", meant, "Could not instantiate Scheduler: "+s.Value)
	}
}

// resolveCalculator mirrors CapacitySchedulerConfiguration.getResourceCalculator.
func (m *Model) resolveCalculator() {
	a := &m.Allocation
	s := m.Conf(QueueScheduler).Get(calculatorKey)
	class := s.Text("")
	a.Calculator = s
	a.Dominant = strings.Contains(strings.ToLower(class), "dominant")
	switch {
	case !m.readable(s, StopsStart) || mayBePlugIn(class):
		a.Increment, m.undecided = nil, true
		m.Notes = append(m.Notes, fmt.Sprintf("The resource calculator (%s) is not known to be one of Hadoop's own, so container sizes are unknown.", s.Where()))
	case s.Origin == Unset || class == defaultCalculator:
		m.refuseUncountedTypes()
		m.refuseZeroStep()
	case class != dominantCalculator:
		meant := defaultCalculator
		if a.Dominant {
			meant = dominantCalculator
		}
		m.refuseClass(s, "resource calculator", meant, "java.lang.ClassNotFoundException: Class "+class+" not found")
	}
}

func (m *Model) refuseUncountedTypes() {
	a := &m.Allocation
	if len(a.Units) == 0 || !m.release.Has(release.TypesNeedDominant) {
		return
	}
	listed := a.typesConf.Get(resourceTypesKey)
	m.refuse(Refusal{
		Code:    ruleid.ResourceTypeNeedsDominant,
		Message: fmt.Sprintf("%s lists %s, but DefaultResourceCalculator counts memory only", resourceTypesKey, listed.Text("")),
		Hadoop:  "RM uses DefaultResourceCalculator which used only memory as resource-type but invalid resource-types specified",
		Remedy:  fmt.Sprintf("Set %s to %s.", calculatorKey, dominantCalculator),
		Setting: a.Calculator,
		Related: []Setting{listed},
		Changes: []Change{{Setting: a.Calculator, File: CapacityScheduler, Value: dominantCalculator}},
	})
}

// refuseZeroStep catches a minimum that ResourceUtils reads and no validateConf has seen.
func (m *Model) refuseZeroStep() {
	a := &m.Allocation
	if a.Minimum == nil || a.Minimum.MemoryMB != 0 {
		return
	}
	s := a.Bounds[MemoryType].Minimum
	m.refuse(Refusal{
		Code:    ruleid.MinimumAllocationNotPositive,
		Message: "the minimum allocation is 0 MB, and the scheduler divides by it as soon as it has a node",
		Hadoop:  "java.lang.ArithmeticException: / by zero",
		Remedy:  fmt.Sprintf("Set %s to the smallest container that you want, such as 1024.", s.Key),
		Setting: s,
	})
	a.Minimum, a.Increment = nil, nil
}

func (m *Model) refuseClass(s Setting, what, meant, hadoop string) {
	r := Refusal{
		Code:    ruleid.SchedulerClassMissing,
		Message: fmt.Sprintf("Hadoop has no %s named %q", what, s.Value),
		Hadoop:  hadoop,
		Remedy:  "Name the class in full, such as " + schedulerPackage + "capacity.CapacityScheduler.",
		Setting: s,
	}
	if meant != "" {
		r.Remedy = "Write " + meant + ", with no space or line break around it."
		r.Changes = []Change{{Setting: s, Value: meant}}
	}
	m.refuse(r)
}

func simpleClassName(class string) string {
	return strings.TrimSpace(class[strings.LastIndexByte(class, '.')+1:])
}

// mayBePlugIn reports whether a class could come from a jar that is not Hadoop's.
func mayBePlugIn(class string) bool {
	if strings.ContainsAny(class, " \t\r\n/") || !strings.Contains(class, ".") {
		return false
	}
	return !strings.HasPrefix(class, "org.apache.hadoop.") || strings.HasPrefix(class, "org.apache.hadoop.yarn.sls.")
}
