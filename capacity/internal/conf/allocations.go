package conf

import (
	"caplint/internal/release"
	"caplint/xmlconf"
)

// AllocationsAlone reports whether there is an allocation file, and no file that would select a scheduler or belong to another.
func (set *Set) AllocationsAlone() bool {
	return set.Files[FairAllocations] != nil && set.Files[YarnSite] == nil && set.Files[CapacityScheduler] == nil &&
		set.Has(release.FairQueues) && !set.Conf(ResourceManager).Get("yarn.resourcemanager.scheduler.class").IsSet()
}

// ElementSetting returns an element of the allocation file as a setting, whose key is the element's name.
// One that stands in no file is an override.
func (set *Set) ElementSetting(e *xmlconf.Element) Setting {
	s := Setting{
		Key: e.Name, Value: e.Value, Property: &e.Property, Needs: e.Needs, Origin: FromFile,
		splitsLines: set.Has(release.ListsSplitAtLineBreaks),
	}
	if e.Tag.Source == nil {
		s.Property, s.Origin = nil, FromOverride
	}
	return s
}
