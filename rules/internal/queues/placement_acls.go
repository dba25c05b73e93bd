package queues

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
)

// configuredACLs yields the queue ACLs that the user set, and whose values are known.
func configuredACLs(m *capacity.Model) iter.Seq2[*capacity.Queue, capacity.ACL] {
	return func(yield func(*capacity.Queue, capacity.ACL) bool) {
		for _, q := range m.Queues {
			for _, suffix := range []string{capacity.SubmitACL, capacity.AdministerACL} {
				if acl := m.QueueACL(q, suffix); acl.Setting.IsSet() && acl.Setting.Known() && !yield(q, acl) {
					return
				}
			}
		}
	}
}

func isSubmitACL(acl capacity.ACL) bool {
	return strings.HasSuffix(acl.Setting.Key, capacity.SubmitACL)
}

func aclSwitch(m *capacity.Model) capacity.Setting {
	return m.Conf(capacity.ResourceManager).Get(capacity.ACLEnableKey)
}

// inForce reports whether Hadoop checks an ACL of this kind at all.
func inForce(m *capacity.Model, acl capacity.ACL) bool {
	return aclSwitch(m).Bool(false) || isSubmitACL(acl) && m.ChecksSubmitACLs()
}

func checkACLSpelling(p *lint.Pass) {
	m := p.Model
	for _, acl := range configuredACLs(m) {
		if f, misread := misreadACL(acl); misread {
			p.Report(f)
		}
	}
	checkEmptyRootACLs(p)
	for _, q := range m.Queues {
		grants, _ := m.PriorityGrants(q)
		for _, g := range grants {
			if g.GroupFirst {
				p.Report(lint.Finding{Setting: q.Setting(capacity.PriorityACL), Subject: g.Text,
					Message: fmt.Sprintf("in %s the groups are read as users: Hadoop takes the first list for users, whatever it is called",
						g.Text),
					Remedy: "Put a user= list first, if only with the name of the cluster's administrator."})
			}
		}
	}
}

func misreadACL(acl capacity.ACL) (lint.Finding, bool) {
	f := lint.Finding{
		Setting: acl.Setting, Remedy: "Write USER,USER GROUP,GROUP on one line: commas within a list, and one space between the two lists.",
	}
	users, groups, _ := strings.Cut(acl.Setting.Value, " ")
	names := slices.Concat(acl.Users, acl.Groups)
	spaced := slices.IndexFunc(names, func(name string) bool { return strings.ContainsAny(name, " \t\r\n;") })
	switch {
	case acl.Everyone:
		if len(strings.Fields(strings.ReplaceAll(acl.Setting.Value, "*", ""))) == 0 {
			return f, false
		}
		f.Message = fmt.Sprintf("the ACL %q admits everyone: a * for the users or the groups outweighs the names", acl.Setting.Value)
		f.Remedy = "Remove the *, or the names."
	case strings.HasSuffix(users, ",") && len(acl.Groups) > 0:
		f.Message = fmt.Sprintf("the ACL reads %s as a group, not a user: the users end at the first space", acl.Groups[0])
		f.Changes = []capacity.Change{{Setting: acl.Setting, Value: tightenCommas(acl.Setting.Value)}}
	case len(acl.Users) == 0 && len(acl.Groups) > 0 && strings.Contains(users, "\n"):
		f.Message = fmt.Sprintf("the ACL reads %s as a group, not a user: the indentation before it ends the users", acl.Groups[0])
		f.Changes = []capacity.Change{{Setting: acl.Setting, Value: tightenCommas(groups)}}
	case slices.Contains(names, "*"):
		f.Message = "the ACL reads * as a name: it means everyone only where it stands alone"
		f.Remedy = "Write * alone, or remove it."
	case spaced >= 0:
		f.Message = fmt.Sprintf("the ACL reads %q as one name", names[spaced])
		if len(strings.Fields(names[spaced])) == 2 && len(acl.Users) == 0 && strings.Count(acl.Setting.Value, " ") == 2 {
			f.Severity = lint.Info // A directory's group, such as "Domain Users", looks like this.
		}
	default:
		return f, false
	}
	return f, true
}

func tightenCommas(list string) string {
	parts := strings.Split(list, ",")
	for i, part := range parts {
		parts[i] = strings.Join(strings.Fields(part), " ")
	}
	return strings.Join(parts, ",")
}

// checkEmptyRootACLs finds <value></value> where a space was needed. Below root both mean no one.
func checkEmptyRootACLs(p *lint.Pass) {
	m := p.Model
	doc := m.Input.Files[capacity.CapacityScheduler]
	if doc == nil || len(m.Queues) == 0 {
		return
	}
	root := m.Queues[0]
	keys := []string{root.Key(capacity.SubmitACL), root.Key(capacity.AdministerACL)}
	for i := range doc.Properties {
		property := &doc.Properties[i]
		if property.HasValue || !slices.Contains(keys, property.Name) {
			continue
		}
		if s := m.Conf(capacity.QueueScheduler).Get(property.Name); !s.Exists() {
			p.Report(lint.Finding{Setting: s, Span: property.NameSpan,
				Message: "an empty ACL on root admits everyone: Hadoop skips the property, and the default is *",
				Remedy:  "To admit no one, make the value a single space."})
		}
	}
}

// unlessYarnSiteIsMissing demotes a finding about a file that may well exist, and was not given to us.
func unlessYarnSiteIsMissing(m *capacity.Model) lint.Severity {
	if m.Input.Files[capacity.YarnSite] == nil {
		return lint.Info
	}
	return lint.Warning
}

func checkACLsEnabled(p *lint.Pass) {
	m := p.Model
	var inactive []capacity.Setting
	for _, acl := range configuredACLs(m) {
		if !acl.Everyone && !inForce(m, acl) {
			inactive = append(inactive, acl.Setting)
		}
	}
	if len(inactive) == 0 || !aclSwitch(m).Known() {
		return
	}
	what := "queue ACLs restrict nothing"
	if m.ChecksSubmitACLs() {
		what = "anyone may administer any queue"
	}
	p.Report(lint.Finding{Severity: unlessYarnSiteIsMissing(m), Setting: aclSwitch(m), Related: inactive[:min(len(inactive), 3)],
		Message: fmt.Sprintf("%s, because %s is off", what, capacity.ACLEnableKey),
		Remedy:  "Set it to true in yarn-site.xml and restart the ResourceManager, or remove the ACLs."})
}

func checkACLsLeftOpen(p *lint.Pass) {
	m := p.Model
	type openQueue struct {
		open       []capacity.ACL
		restricted capacity.ACL
		queue      *capacity.Queue
		others     int
	}
	var openQueues []*openQueue
	byQueue := map[*capacity.Queue]*openQueue{}
	var administered *capacity.ACL
	for q, acl := range configuredACLs(m) {
		if acl.Everyone || !inForce(m, acl) {
			continue
		}
		at, open := topmostOpenACLs(m, q, isSubmitACL(acl))
		o := byQueue[at]
		switch {
		case at == nil && !isSubmitACL(acl):
			administered = &acl
		case at == nil:
		case o == nil:
			byQueue[at] = &openQueue{open: open, restricted: acl, queue: q}
			openQueues = append(openQueues, byQueue[at])
		case o.queue != q:
			o.others++
		}
	}
	for _, o := range openQueues {
		if p.Flagged(o.open[0].Setting.Key) {
			continue
		}
		verb, more := "administer", ""
		if isSubmitACL(o.restricted) {
			verb = "submit to"
		}
		if o.others > 0 {
			more = " and other restricted queues"
		}
		f := lint.Finding{Setting: o.open[0].Setting, Related: []capacity.Setting{o.restricted.Setting},
			Remedy: "Any one ACL of a queue or of a queue above it is enough to get in. Restrict this one too; " +
				"a single space admits no one."}
		names := shortACLName(o.open[0])
		for _, open := range o.open[1:] {
			f.Related, names = append(f.Related, open.Setting), names+" and "+shortACLName(open)
		}
		f.Message = fmt.Sprintf("anyone may %s %s%s, through %s", verb, o.queue.Path, more, names)
		p.Report(f)
	}
	admins := m.Conf(capacity.ResourceManager).Get("yarn.admin.acl")
	if administered != nil && len(openQueues) == 0 && m.ParseACL(admins).Everyone {
		p.Report(lint.Finding{Severity: unlessYarnSiteIsMissing(m), Setting: admins, Related: []capacity.Setting{administered.Setting},
			Remedy:  "Set it to the cluster's administrators.",
			Message: "anyone may kill any job, whatever the queues' ACLs say, because yarn.admin.acl makes everyone an administrator"})
	}
}

// topmostOpenACLs returns the highest queue at or above q with an ACL that admits everyone. Who may administer may also submit.
func topmostOpenACLs(m *capacity.Model, q *capacity.Queue, toSubmit bool) (top *capacity.Queue, open []capacity.ACL) {
	suffixes := []string{capacity.SubmitACL, capacity.AdministerACL}
	if !toSubmit {
		suffixes = suffixes[1:]
	}
	for at := q; at != nil; at = at.Parent {
		for _, suffix := range suffixes {
			if acl := m.QueueACL(at, suffix); acl.Everyone {
				if top != at {
					top, open = at, nil
				}
				open = append(open, acl)
			}
		}
	}
	return top, open
}

func shortACLName(acl capacity.ACL) string {
	name := strings.TrimPrefix(acl.Setting.Key, capacity.SchedulerPrefix)
	if !acl.Setting.IsSet() {
		return name + " (* by default)"
	}
	return name
}

func checkPriorityDefaults(p *lint.Pass) {
	m := p.Model
	if !aclSwitch(m).Bool(false) {
		return
	}
	for _, q := range m.Queues {
		grants, _ := m.PriorityGrants(q)
		i := slices.IndexFunc(grants, func(g capacity.PriorityGrant) bool { return g.Default == nil })
		if i >= 0 {
			p.Report(lint.Finding{Setting: q.Setting(capacity.PriorityACL), Remedy: "Add default_priority=0 to each grant.",
				Message: fmt.Sprintf("%s has no default_priority, so its users' jobs fail on submission unless they ask for a priority",
					grants[i].Text)})
		}
	}
}
