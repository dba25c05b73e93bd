package cluster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// The key that lists resource types, and the two that Hadoop has plug-ins for.
const (
	ResourceTypesKey = "yarn.resource-types"
	GPUType          = "yarn.io/gpu"
	FPGAType         = "yarn.io/fpga"
)

// resourceName matches a letter and then word characters, dots and dashes, after an optional "domain.name/".
var resourceName = sync.OnceValue(func() *regexp.Regexp {
	const part = `[[:alnum:]]([[:alnum:]-]*[[:alnum:]])?`
	return regexp.MustCompile(`^(` + part + `(\.` + part + `)*/)?[[:alpha:]][\w.-]*$`)
})

func typeKey(name, suffix string) string { return ResourceTypesKey + "." + name + "." + suffix }

// Unit returns the unit in which the scheduler counts a resource type.
func (c *Cluster) Unit(name string) string { return unitIn(c.Allocation.Units, name) }

func unitIn(units map[string]string, name string) string {
	if name == resource.MemoryType {
		return "Mi"
	}
	return units[name]
}

// resolveResourceTypes mirrors ResourceUtils.getResourceInformationMapFromConfig.
func (cb *Builder) resolveResourceTypes() {
	a := &cb.Allocation
	cb.typesConf = cb.ResourceUtilsConf(nil)
	list := cb.typesConf.Get(ResourceTypesKey)
	if list.Origin == conf.Unset || !cb.Has(release.ResourceTypes) {
		return
	}
	if !cb.log.Readable(list, refusal.StopsStart) {
		cb.TypesUnknown = true
		return
	}
	a.Units = map[string]string{}
	seen := map[string]bool{}
	for _, name := range cb.listedTypes(list) {
		r := cb.typeFault(list, name, seen[name])
		seen[name] = true
		if r != nil {
			r.Code = ruleid.ResourceTypeInvalid
			cb.log.Refuse(*r)
			cb.TypesUnknown = true
			continue
		}
		if name == resource.MemoryType || name == resource.VCoresType {
			continue
		}
		a.Units[name] = cb.typesConf.Get(typeKey(name, "units")).Value
		tags := cb.typesConf.Get(typeKey(name, "tags")).TrimmedStrings()
		if !cb.Has(release.TrimsResourceTypes) || !slices.Contains(tags, "system:csi-volume") {
			a.Types = append(a.Types, name)
		}
	}
}

// listedTypes splits a list as getTrimmedStrings does, or as getStrings does in older releases.
func (c *Cluster) listedTypes(list conf.Setting) []string {
	if !c.Has(release.TrimsResourceTypes) {
		return list.Strings()
	}
	return list.TrimmedStrings()
}

// typeFault returns why Hadoop refuses a listed resource type, or nil.
func (cb *Builder) typeFault(list conf.Setting, name string, repeated bool) *refusal.Refusal {
	settings := cb.typesConf
	units, kind := settings.Get(typeKey(name, "units")), settings.Get(typeKey(name, "type"))
	if !cb.log.Readable(units, refusal.StopsStart) || !cb.log.Readable(kind, refusal.StopsStart) {
		cb.TypesUnknown = true
		return nil
	}
	_, unitKnown := resource.UnitSize(units.Value)
	mandatory := name == resource.MemoryType || name == resource.VCoresType
	fixedUnit := mandatory || cb.Has(release.KnowsGPUs) && (name == GPUType || name == FPGAType)
	switch {
	case name == "":
		return &refusal.Refusal{Setting: list, Message: "the list of resource types has an empty name",
			Hadoop: "Incomplete configuration for resource type ''.", Remedy: "Remove the extra comma."}
	case kind.Origin != conf.Unset && kind.Value != "COUNTABLE":
		return &refusal.Refusal{Setting: kind,
			Message: fmt.Sprintf("resource type %s is of type %q, and only COUNTABLE exists", name, kind.Value),
			Hadoop:  "No enum constant org.apache.hadoop.yarn.api.protocolrecords.ResourceTypes." + kind.Value,
			Remedy:  "Write COUNTABLE, or remove the key.", Changes: []refusal.Change{{Setting: kind, Value: "COUNTABLE"}}}
	case repeated:
		return &refusal.Refusal{Setting: list, Message: fmt.Sprintf("resource type %s is listed twice", name),
			Hadoop: fmt.Sprintf("Error in config, key '%s' specified twice", name), Remedy: "List it once."}
	case !unitKnown:
		return &refusal.Refusal{Setting: units, Message: fmt.Sprintf("resource type %s has the unknown unit %q", name, units.Value),
			Hadoop: fmt.Sprintf("Unknown unit '%s'.", units.Value), Remedy: "Use one of " + resource.KnownUnits + ", or none."}
	case cb.Has(release.ChecksResourceNames) && !resourceName().MatchString(name):
		return &refusal.Refusal{Setting: list, Message: fmt.Sprintf("%q is not a valid name for a resource type", name),
			Hadoop: fmt.Sprintf("'%s' is not a valid resource name.", name),
			Remedy: "Start the name with a letter, use only letters, digits, dots, dashes and underscores, and put no space in the list."}
	case strings.ContainsAny(name, " \t\r\n"):
		// Where names are not checked, the queue metrics that are named after them are (MetricsRegistry.checkMetricName).
		return &refusal.Refusal{Setting: list, Message: fmt.Sprintf("the resource type %q has white space in its name", name),
			Hadoop: "contains illegal whitespace character", Remedy: "Put no space in the name, or around the commas of the list."}
	case name == "memory" || mandatory && cb.Has(release.ReservesResourceNames):
		return &refusal.Refusal{Setting: list, Message: fmt.Sprintf("%s is built in, and may not be listed as a resource type", name),
			Hadoop: fmt.Sprintf("Attempt to re-define mandatory resource '%s'.", name), Remedy: "Take it off the list."}
	case fixedUnit && units.Value != unitIn(nil, name):
		return &refusal.Refusal{Setting: units, Related: []conf.Setting{list},
			Message: fmt.Sprintf("the unit of %s is fixed, and is not %q", name, units.Value),
			Hadoop: fmt.Sprintf("Defined mandatory resource type=%s inside resource-types.xml, "+
				"however its type or unit is conflict to mandatory resource types", name),
			Remedy: "Remove the unit, and take memory-mb and vcores off the list."}
	}
	return nil
}

// UnlistedTypeRefusal refuses a setting for a resource type that the list lacks.
func UnlistedTypeRefusal(s, list conf.Setting, name string, effect refusal.Effect) refusal.Refusal {
	return refusal.Refusal{
		Code:    ruleid.ResourceTypeUnlisted,
		Effect:  effect,
		Message: fmt.Sprintf("%s is not a resource type that %s lists", name, ResourceTypesKey),
		Hadoop:  fmt.Sprintf("ResourceNotFoundException: Unknown resource '%s'", name),
		Remedy:  fmt.Sprintf("Mend the name, or add it to %s in %s.", ResourceTypesKey, conf.ResourceTypes),
		Setting: s,
		Related: []conf.Setting{list},
	}
}
