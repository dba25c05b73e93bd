package keys

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// eachUnread calls report for the unread properties of one kind that nothing else explains.
func eachUnread(p *lint.Pass, kind unreadKind, report func(*propertySet, unreadProperty)) {
	s := propertiesOf(p)
	for _, found := range s.unread {
		if found.kind == kind && !p.Flagged(found.Name) {
			report(s, found)
		}
	}
}

func checkMisspeltKeys(p *lint.Pass) {
	eachUnread(p, misspeltKey, func(s *propertySet, prop unreadProperty) {
		meant := prop.meant
		if d, ok := s.release.Deprecation(meant); ok {
			meant = d.New[0]
		}
		f := prop.findingAtName()
		f.Message, f.Remedy = "no key is called "+check.Visible(prop.Name)+", so Hadoop ignores it", "Did you mean "+meant+"?"
		f.Changes = []capacity.Change{{Setting: f.Setting, Key: meant}}
		right := s.confOf(prop.rawProperty).Get(meant)
		if right.IsSet() {
			f.Remedy = fmt.Sprintf("It looks like %s, which is set too (%s). Remove this one.", meant, right.Where())
			f.Related, f.Changes = []capacity.Setting{right}, prop.removal()
		}
		// An address follows from the host that is set.
		raw, _ := s.confOf(prop.rawProperty).Raw(meant)
		if (right.IsSet() || strings.Contains(raw, "${")) && right.Known() && isSameValue(right.Value, prop.Value) {
			f.Severity = lint.Info
		}
		p.Report(f)
	})
}

func checkUnknownKeys(p *lint.Pass) {
	eachUnread(p, unknownKey, func(_ *propertySet, prop unreadProperty) {
		f := prop.findingAtName()
		f.Message = check.Visible(prop.Name) + " is not a key of any Hadoop release that caplint knows"
		f.Remedy = "Remove it, unless a plug-in or a vendor's build reads it."
		p.Report(f)
	})
}

func checkRemovedKeys(p *lint.Pass) {
	eachUnread(p, removedKey, func(s *propertySet, prop unreadProperty) {
		last := lastBefore(s.release, prop.releases)
		f := prop.findingAtName()
		f.Message = fmt.Sprintf("Hadoop %s ignores %s: of the releases modelled, the last to have it is %s", s.release, prop.Name, last)
		f.Remedy, f.Changes, f.Severity = "Remove it.", prop.removal(), severityIfLost(last, prop.rawProperty)
		if now := successorOf(last, prop.Name); s.release.Has(release.ReleasesWith(now)) {
			f.Remedy, f.Changes = "Its name is now "+now+".", []capacity.Change{{Setting: f.Setting, Key: now}}
		} else if !strings.HasPrefix(prop.Name, "yarn.scheduler.") {
			f.Severity = lint.Info // The feature is gone, or always on, so there is nothing to do but tidy up.
		}
		p.Report(f)
	})
}

// successorOf returns the name that took over from one that Hadoop has dropped, or "".
func successorOf(last release.Release, name string) string {
	if d, ok := last.Deprecation(name); ok {
		return d.New[0]
	}
	if bound, ok := strings.CutPrefix(name, capacity.SchedulerPrefix); ok && strings.HasSuffix(bound, "imum-allocation-mb") {
		return "yarn.scheduler." + bound
	}
	return ""
}

func checkTooNewKeys(p *lint.Pass) {
	eachUnread(p, tooNewKey, func(s *propertySet, prop unreadProperty) {
		first := firstAfter(s.release, prop.releases)
		f := prop.findingAtName()
		f.Message = fmt.Sprintf("Hadoop %s ignores %s: of the releases modelled, the first to have it is %s", s.release, prop.Name, first)
		f.Remedy, f.Severity = "Remove it, or give the release that you run with --hadoop.", severityIfLost(first, prop.rawProperty)
		if release.IsVendorBuild(p.Model.Input.Release) {
			f.Remedy, f.Severity = "Remove it, unless your vendor has ported the feature.", lint.Info
		}
		for _, d := range slices.Concat(first.OldNames(prop.Name), release.Newest.OldNames(prop.Name)) {
			if _, known := s.release.Key(d.Old); known {
				f.Remedy, f.Changes = "In this release its name is "+d.Old+".", []capacity.Change{{Setting: f.Setting, Key: d.Old}}
			}
		}
		p.Report(f)
	})
}

// severityIfLost is Info where nothing is lost: the release that knows the key does not read it, or has this value anyway.
func severityIfLost(knows release.Release, prop rawProperty) lint.Severity {
	if k, _ := knows.Key(prop.Name); k.Unread || isSameValue(k.Default, prop.Value) || isShippedQueueValue(prop) {
		return lint.Info
	}
	return lint.Warning
}

// isShippedQueueValue reports whether a value asks for nothing, as those in the shipped capacity-scheduler.xml do.
func isShippedQueueValue(prop rawProperty) bool {
	return strings.Contains(prop.Name, ".acl_") && jvm.Trim(prop.Value) == "*"
}

func checkDeprecatedKeys(p *lint.Pass) {
	s := propertiesOf(p)
	for _, prop := range s.known {
		d, deprecated := s.release.Deprecation(prop.Name)
		if !deprecated || p.Flagged(prop.Name) || s.repeatsDefault(prop) {
			continue
		}
		f := prop.findingAtName()
		f.Message = fmt.Sprintf("%s is an old name of %s", prop.Name, strings.Join(d.New, " and "))
		f.Remedy = "It still works. Rename it."
		now := s.effective(prop)
		if len(d.New) == 1 && prop.isInForce(now) && len(now.Shadowed) == 0 {
			f.Changes = []capacity.Change{{Setting: f.Setting, Key: d.New[0]}}
		}
		p.Report(f)
	}
}

// isSameValue reports whether two values mean the same, as 1 and 1.0 do.
func isSameValue(a, b string) bool {
	a, b = jvm.Trim(a), jvm.Trim(b)
	if a == b {
		return true
	}
	x, errA := jvm.ParseDouble(a)
	y, errB := jvm.ParseDouble(b)
	return errA == nil && errB == nil && x == y || isBoolean(a) && strings.EqualFold(a, b)
}
