package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A PriorityGrant is one [user=... group=... max_priority=... default_priority=...] of a priority ACL.
type PriorityGrant struct {
	Text string
	// ACL takes the first list as users and the second as groups, whatever they are called. GroupFirst is set where that misleads.
	ACL        ACL
	GroupFirst bool
	Max        int32
	// Default is nil if the grant gives none.
	Default *int32
}

// PriorityGrants mirrors AppPriorityACLConfigurationParser.getPriorityAcl for a leaf.
func (m *Model) PriorityGrants(q *Queue) ([]PriorityGrant, *Refusal) {
	if !q.Leaf || !m.release.Has(release.PriorityACLs) {
		return nil, nil
	}
	s := q.Setting(PriorityACL)
	if !s.Known() {
		return nil, nil
	}
	var grants []PriorityGrant
	for rest := s.Value; strings.Contains(rest, "["); {
		var text string
		_, rest, _ = strings.Cut(rest, "[")
		text, rest, _ = strings.Cut(rest, "]")
		if text = jvm.Trim(text); text == "" {
			continue
		}
		grant, problem, hadoop := m.parsePriorityGrant(s, text)
		if problem != "" {
			return nil, &Refusal{Code: ruleid.PriorityACLSyntax, Setting: s, Hadoop: hadoop, Message: fmt.Sprintf("the priority ACL [%s] of %s %s", text, q.Path, problem),
				Remedy: "Write [user=NAMES group=NAMES max_priority=N default_priority=N], with one space between the parts and none inside them."}
		}
		grant.ACL.Setting = s
		grants = append(grants, grant)
	}
	return grants, nil
}

func (m *Model) parsePriorityGrant(s Setting, text string) (grant PriorityGrant, problem, hadoop string) {
	grant.Text = "[" + text + "]"
	var lists []string
	hasMax := false
	for pair := range strings.SplitSeq(text, " ") {
		parts := jvm.Split(pair, "=")
		if len(parts) < 2 {
			continue
		}
		switch key := strings.ToUpper(jvm.Trim(parts[0])); key {
		case "USER", "GROUP":
			grant.GroupFirst = grant.GroupFirst || key == "GROUP" && len(lists) == 0 && jvm.Trim(parts[1]) != "*"
			lists = append(lists, jvm.Trim(parts[1]))
		case "MAX_PRIORITY", "DEFAULT_PRIORITY":
			n, err := jvm.ParseInt(parts[1])
			if err != nil {
				return grant, fmt.Sprintf("has %q as a priority", parts[1]), err.Error()
			}
			if key == "MAX_PRIORITY" {
				grant.Max, hasMax = n, true
			} else {
				grant.Default = new(max(n, 0))
			}
		default:
			return grant, fmt.Sprintf("has the unknown part %q", parts[0]), "No enum constant AppPriorityACLKeyType." + key
		}
	}
	switch {
	case !hasMax:
		return grant, "has no max_priority", "java.lang.NullPointerException"
	case len(lists) == 0:
		return grant, "names no user or group", "java.lang.IndexOutOfBoundsException"
	}
	s.Value = jvm.Trim(strings.Join(lists[:min(len(lists), 2)], " "))
	grant.ACL = m.ParseACL(s)
	return grant, "", ""
}

func (m *Model) checkPriorityACLs() {
	for _, q := range m.Queues {
		if !q.Leaf || !m.release.Has(release.PriorityACLs) || !m.readable(q.Setting(PriorityACL), StopsStart) {
			continue
		}
		if _, refusal := m.PriorityGrants(q); refusal != nil {
			m.refuse(*refusal)
		}
	}
}

// checkPriority mirrors CapacityScheduler.checkAndGetApplicationPriority for a job that asks for no priority.
func (r *placer) checkPriority(q *Queue) {
	grants, _ := r.m.PriorityGrants(q)
	if len(grants) == 0 || q.Dynamic {
		return
	}
	s := grants[0].ACL.Setting
	ceiling, _ := r.m.Conf(ResourceManager).Get("yarn.cluster.max-application-priority").Int(0)
	grants = slices.DeleteFunc(grants, func(g PriorityGrant) bool { return g.ACL.admits(r.User, r.Groups) == "" })
	refusal := Refusal{Code: ruleid.JobACLDenied, Setting: s, Hadoop: fmt.Sprintf("User %s does not have permission to submit/update the application for its priority", r.User)}
	if len(grants) == 0 {
		refusal.Message = fmt.Sprintf("the priority ACL of %s grants %s no priority at all", q.Path, r.User)
		refusal.Remedy = "Add a grant for everyone else, such as [user=* max_priority=0 default_priority=0]."
		r.refuse(refusal)
		return
	}
	limit := func(g PriorityGrant) int32 { return min(g.Max, int32(ceiling)) }
	slices.SortStableFunc(grants, func(a, b PriorityGrant) int { return cmp.Compare(limit(b), limit(a)) })
	switch lowest := grants[len(grants)-1]; {
	case lowest.Default == nil:
		refusal.Message = fmt.Sprintf("the priority ACL %s of %s has no default for a job that asks for no priority", lowest.Text, q.Path)
		refusal.Remedy, refusal.Hadoop = "Add default_priority=0 to it.", "java.lang.NullPointerException"
		r.refuse(refusal)
	case min(*lowest.Default, int32(ceiling)) > limit(grants[0]):
		refusal.Message = fmt.Sprintf("the priority ACL %s of %s has a default above its maximum", lowest.Text, q.Path)
		refusal.Remedy = "Lower default_priority to max_priority or less."
		r.refuse(refusal)
	default:
		r.step("The priority ACL %s (%s) gives the job priority %d.", lowest.Text, s.Where(), min(*lowest.Default, int32(ceiling)))
	}
}
