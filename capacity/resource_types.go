package capacity

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	resourceTypesKey = "yarn.resource-types"
	gpuType          = "yarn.io/gpu"
	fpgaType         = "yarn.io/fpga"
)

// resourceName matches a letter and then word characters, dots and dashes, after an optional "domain.name/".
var resourceName = sync.OnceValue(func() *regexp.Regexp {
	const part = `[[:alnum:]]([[:alnum:]-]*[[:alnum:]])?`
	return regexp.MustCompile(`^(` + part + `(\.` + part + `)*/)?[[:alpha:]][\w.-]*$`)
})

func typeKey(name, suffix string) string { return resourceTypesKey + "." + name + "." + suffix }

// unit returns the unit in which the scheduler counts a resource type.
func (a *Allocation) unit(name string) string {
	if name == MemoryType {
		return "Mi"
	}
	return a.Units[name]
}

// resourceUtilsConf returns what ResourceUtils loads, from a worker's own files or else the common ones. That is a
// NodeManager's files, in which mapred-site.xml wins over yarn-site.xml, with resource-types.xml in the last place.
func (m *Model) resourceUtilsConf(files Files) *Conf {
	if len(files) == 0 {
		if files = m.Input.Files; files[ResourceTypes] == nil && files[NodeResources] == nil {
			return m.Conf(NodeManager)
		}
	}
	files = maps.Clone(files)
	files[NodeResources] = files[ResourceTypes]
	return m.newConf(NodeManager, files, m.Input.Overrides)
}

// resolveResourceTypes mirrors ResourceUtils.getResourceInformationMapFromConfig.
func (m *Model) resolveResourceTypes() {
	a := &m.Allocation
	a.typesConf = m.resourceUtilsConf(nil)
	list := a.typesConf.Get(resourceTypesKey)
	if list.Origin == Unset || !m.release.Has(release.ResourceTypes) {
		return
	}
	if !m.readable(list, StopsStart) {
		a.typesUnknown = true
		return
	}
	a.Units = map[string]string{}
	seen := map[string]bool{}
	for _, name := range m.listedTypes(list) {
		r := m.typeFault(list, name, seen[name])
		seen[name] = true
		if r != nil {
			r.Code = ruleid.ResourceTypeInvalid
			m.refuse(*r)
			a.typesUnknown = true
			continue
		}
		if name == MemoryType || name == VCoresType {
			continue
		}
		a.Units[name] = a.typesConf.Get(typeKey(name, "units")).Value
		tags := a.typesConf.Get(typeKey(name, "tags")).TrimmedStrings()
		if !m.release.Has(release.TrimsResourceTypes) || !slices.Contains(tags, "system:csi-volume") {
			a.Types = append(a.Types, name)
		}
	}
}

// listedTypes splits a list as getTrimmedStrings does, or as getStrings does in older releases.
func (m *Model) listedTypes(list Setting) []string {
	if !m.release.Has(release.TrimsResourceTypes) {
		return list.Strings()
	}
	return list.TrimmedStrings()
}

// typeFault returns why Hadoop refuses a listed resource type, or nil.
func (m *Model) typeFault(list Setting, name string, repeated bool) *Refusal {
	conf := m.Allocation.typesConf
	units, kind := conf.Get(typeKey(name, "units")), conf.Get(typeKey(name, "type"))
	if !m.readable(units, StopsStart) || !m.readable(kind, StopsStart) {
		m.Allocation.typesUnknown = true
		return nil
	}
	_, unitKnown := unitSize(units.Value)
	mandatory := name == MemoryType || name == VCoresType
	fixedUnit := mandatory || m.release.Has(release.KnowsGPUs) && (name == gpuType || name == fpgaType)
	switch {
	case name == "":
		return &Refusal{Setting: list, Message: "the list of resource types has an empty name",
			Hadoop: "Incomplete configuration for resource type ''.", Remedy: "Remove the extra comma."}
	case kind.Origin != Unset && kind.Value != "COUNTABLE":
		return &Refusal{Setting: kind, Message: fmt.Sprintf("resource type %s is of type %q, and only COUNTABLE exists", name, kind.Value),
			Hadoop: "No enum constant org.apache.hadoop.yarn.api.protocolrecords.ResourceTypes." + kind.Value,
			Remedy: "Write COUNTABLE, or remove the key.", Changes: []Change{{Setting: kind, Value: "COUNTABLE"}}}
	case repeated:
		return &Refusal{Setting: list, Message: fmt.Sprintf("resource type %s is listed twice", name),
			Hadoop: fmt.Sprintf("Error in config, key '%s' specified twice", name), Remedy: "List it once."}
	case !unitKnown:
		return &Refusal{Setting: units, Message: fmt.Sprintf("resource type %s has the unknown unit %q", name, units.Value),
			Hadoop: fmt.Sprintf("Unknown unit '%s'.", units.Value), Remedy: "Use one of " + knownUnits + ", or none."}
	case m.release.Has(release.ChecksResourceNames) && !resourceName().MatchString(name):
		return &Refusal{Setting: list, Message: fmt.Sprintf("%q is not a valid name for a resource type", name),
			Hadoop: fmt.Sprintf("'%s' is not a valid resource name.", name),
			Remedy: "Start the name with a letter, use only letters, digits, dots, dashes and underscores, and put no space in the list."}
	case strings.ContainsAny(name, " \t\r\n"):
		// Where names are not checked, the queue metrics that are named after them are (MetricsRegistry.checkMetricName).
		return &Refusal{Setting: list, Message: fmt.Sprintf("the resource type %q has white space in its name", name),
			Hadoop: "contains illegal whitespace character", Remedy: "Put no space in the name, or around the commas of the list."}
	case name == "memory" || mandatory && m.release.Has(release.ReservesResourceNames):
		return &Refusal{Setting: list, Message: fmt.Sprintf("%s is built in, and may not be listed as a resource type", name),
			Hadoop: fmt.Sprintf("Attempt to re-define mandatory resource '%s'.", name), Remedy: "Take it off the list."}
	case fixedUnit && units.Value != (&Allocation{}).unit(name):
		return &Refusal{Setting: units, Related: []Setting{list}, Message: fmt.Sprintf("the unit of %s is fixed, and is not %q", name, units.Value),
			Hadoop: fmt.Sprintf("Defined mandatory resource type=%s inside resource-types.xml, however its type or unit is conflict to mandatory resource types", name),
			Remedy: "Remove the unit, and take memory-mb and vcores off the list."}
	}
	return nil
}
