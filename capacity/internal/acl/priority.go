package acl

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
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
func PriorityGrants(set *conf.Set, q *queue.Queue) ([]PriorityGrant, *refusal.Refusal) {
	if !q.Leaf || !set.Has(release.PriorityACLs) {
		return nil, nil
	}
	s := q.Setting(Priority)
	if !s.Known() {
		return nil, nil
	}
	var grants []PriorityGrant
	for rest := s.Value; strings.Contains(rest, "["); {
		var text string
		_, rest, _ = strings.Cut(rest, "[")
		text, rest, _ = strings.Cut(rest, "]")
		text = jvm.Trim(text)
		if text == "" {
			continue
		}
		grant, problem, hadoop := parsePriorityGrant(set, s, text)
		if problem != "" {
			return nil, &refusal.Refusal{Code: ruleid.PriorityACLSyntax, Setting: s,
				Hadoop: hadoop, Message: fmt.Sprintf("the priority ACL [%s] of %s %s", text, q.Path, problem),
				Remedy: "Write [user=NAMES group=NAMES max_priority=N default_priority=N], " +
					"with one space between the parts and none inside them."}
		}
		grant.ACL.Setting = s
		grants = append(grants, grant)
	}
	return grants, nil
}

func parsePriorityGrant(set *conf.Set, s conf.Setting, text string) (grant PriorityGrant, problem, hadoop string) {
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
	grant.ACL = Parse(set, s)
	return grant, "", ""
}
