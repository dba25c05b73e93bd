package keys

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
)

// expectedFile returns the file in which a property belongs, or "" if the one that it is in will do.
func (s *propertySet) expectedFile(prop rawProperty) string {
	expected := capacity.UsualFile(prop.key.Name)
	switch {
	case prop.worker != nil, slices.Contains([]string{"", expected, capacity.TezSite, capacity.NodeResources}, prop.file):
		return ""
	case expected == capacity.ResourceTypes && prop.file == capacity.YarnSite,
		expected == capacity.YarnSite && prop.file == capacity.ResourceTypes:
		return ""
	case expected == capacity.CoreSite && prop.file != capacity.CapacityScheduler:
		return ""
	}
	return expected
}

// ignoredBy names a process that reads the key and does not get this property's value, and says why.
func (s *propertySet) ignoredBy(prop rawProperty) (why string, instead capacity.Setting) {
	m, schedulers := s.model, capacity.UsualFile(prop.Name) == capacity.CapacityScheduler
	switch {
	case prop.file == capacity.CapacityScheduler && !s.isReadFromSchedulerFile(prop):
		return "only the scheduler loads that file, and it does not read this key from there",
			m.Conf(capacity.ResourceManager).Get(prop.Name)
	case prop.file == capacity.CapacityScheduler:
		return "", instead
	case schedulers && s.release.Has(release.MRv1):
		return "the scheduler loads capacity-scheduler.xml and nothing else", m.Conf(capacity.QueueScheduler).Get(prop.Name)
	case schedulers:
		if now := s.effective(prop); now.Origin == capacity.FromDefaults {
			return "the capacity-scheduler.xml that Hadoop ships is loaded later and sets it too", now
		}
		return "", instead
	}
	for _, reader := range [...]struct {
		release.Reader
		process capacity.Process
		name    string
	}{
		{release.ResourceManager, capacity.ResourceManager, "the master"}, {release.NodeManager, capacity.NodeManager, "a worker"},
		{release.Client, capacity.JobClient, "a job"}, {release.HistoryServer, capacity.JobClient, "the history server"},
	} {
		now := m.Conf(reader.process).Get(prop.Name)
		if prop.key.ReadBy(reader.Reader) && now.Origin == capacity.FromDefaults {
			return fmt.Sprintf("%s loads Hadoop's default for it, %s, after that file", reader.name, shown(prop.Name, now.Value)), now
		}
	}
	return "", instead
}

func (s *propertySet) isReadFromSchedulerFile(prop rawProperty) bool {
	// Whether the minimum comes from the scheduler's configuration depends on the release, and the model knows.
	if strings.HasPrefix(prop.Name, "yarn.scheduler.minimum-allocation-") && !s.release.Has(release.EarlyYARN) {
		for _, bounds := range s.model.Allocation.Bounds {
			if bounds.Minimum.Property == prop.Property {
				return true
			}
		}
		return false
	}
	return prop.key.ReadBy(release.Scheduler)
}

func checkIgnoredInFile(p *lint.Pass) {
	s := propertiesOf(p)
	for _, prop := range s.known {
		expected := s.expectedFile(prop)
		if expected == "" || p.Flagged(prop.Name) {
			continue
		}
		why, instead := s.ignoredBy(prop)
		if why == "" {
			continue
		}
		f := prop.findingAtName()
		f.Message = fmt.Sprintf("%s has no effect in %s: %s", prop.Name, prop.file, why)
		f.Remedy, f.Changes = "Move it to "+expected+".", []capacity.Change{{Setting: f.Setting, File: expected}}
		if instead.IsSet() {
			f.Remedy = "Remove it: the value at " + instead.Where() + " is the one in force."
			f.Changes = prop.removal()
			f.Related = []capacity.Setting{instead}
		}
		if isSameValue(prop.Value, instead.Text(prop.key.Default)) {
			f.Severity = lint.Info
		}
		p.Report(f)
	}
}

// checkAccidentalKeys gives one finding for all the keys of one file that belong in one other.
func checkAccidentalKeys(p *lint.Pass) {
	s := propertiesOf(p)
	groups := map[[2]string][]rawProperty{}
	for _, prop := range s.known {
		expected := s.expectedFile(prop)
		if expected == "" || prop.file == capacity.CapacityScheduler || p.Flagged(prop.Name) ||
			!prop.isInForce(s.effective(prop)) || s.repeatsDefault(prop) {
			continue
		}
		if why, _ := s.ignoredBy(prop); why == "" {
			groups[[2]string{prop.file, expected}] = append(groups[[2]string{prop.file, expected}], prop)
		}
	}
	for files, group := range groups {
		f := group[0].findingAtName()
		f.Message = fmt.Sprintf("%s belongs in %s, and works in %s only because of the order in which files are loaded",
			group[0].Name, files[1], files[0])
		f.Remedy = "Move it to " + files[1] + "."
		if len(group) > 1 {
			f.Message += fmt.Sprintf(", as do %d more", len(group)-1)
			f.Remedy = "Move them to " + files[1] + "."
		}
		for i, prop := range group {
			if i > 0 && i < 10 {
				f.Related = append(f.Related, prop.setting())
			}
			// A new capacity-scheduler.xml would replace the shipped one, and with it the default queue.
			if len(s.effective(prop).Shadowed) == 0 && (files[1] != capacity.CapacityScheduler || s.model.Input.Files[files[1]] != nil) {
				f.Changes = append(f.Changes, capacity.Change{Setting: prop.setting(), File: files[1]})
			}
		}
		p.Report(f)
	}
}
