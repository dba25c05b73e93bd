package acl

import (
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
)

// Authorizer returns the setting that names another authorizer, such as Ranger's, with which the ACLs do not decide alone.
func Authorizer(set *conf.Set) (s conf.Setting, replaced bool) {
	s = set.Conf(conf.ResourceManager).Get("yarn.authorization-provider")
	return s, s.IsSet() && !strings.Contains(s.Value, ".ConfiguredYarnAuthorizer")
}

// Submitters joins both ACLs of the queue and of all above it, since any one of them lets a user in.
// The result's Setting is the one that admits everyone, or that leaves the answer unknown.
func Submitters(set *conf.Set, q *queue.Queue) (all ACL, known bool) {
	if enable := set.Conf(conf.ResourceManager).Get(EnableKey); !ChecksSubmit(set) {
		return ACL{Everyone: enable.Known(), Setting: enable}, enable.Known()
	}
	if s, replaced := Authorizer(set); replaced {
		return ACL{Setting: s}, false
	}
	known = true
	for _, suffix := range []string{Submit, Administer} {
		for at := q; at != nil; at = at.Parent {
			switch list := OfQueue(set, at, suffix); {
			case !list.Setting.Known():
				all.Setting, known = list.Setting, false
			case list.Everyone:
				return list, true
			default:
				all.Users, all.Groups = append(all.Users, list.Users...), append(all.Groups, list.Groups...)
			}
		}
	}
	slices.Sort(all.Users)
	slices.Sort(all.Groups)
	all.Users, all.Groups = slices.Compact(all.Users), slices.Compact(all.Groups)
	return all, known
}

// String gives "anyone", "no one" or "ann, bob, group etl".
func (a ACL) String() string {
	names := slices.Clone(a.Users)
	for _, group := range a.Groups {
		names = append(names, "group "+group)
	}
	switch {
	case a.Everyone:
		return "anyone"
	case len(names) == 0:
		return "no one"
	}
	return strings.Join(names, ", ")
}
