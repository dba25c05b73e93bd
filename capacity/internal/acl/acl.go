// Package acl reads the lists of users and groups that may submit to a queue, and with what priority.
package acl

import (
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// The suffixes of a queue's ACL keys, and the switch for them.
const (
	Submit     = "acl_submit_applications"
	Administer = "acl_administer_queue"
	Priority   = "acl_application_max_priority"
	EnableKey  = "yarn.acl.enable"
)

// An ACL is a list of users and groups as Hadoop reads it.
type ACL struct {
	Everyone      bool
	Users, Groups []string
	Setting       conf.Setting
}

// Parse mirrors AccessControlList: the users end at the first space, and the groups follow.
func Parse(set *conf.Set, s conf.Setting) ACL {
	acl := ACL{Setting: s}
	users, groups, _ := strings.Cut(s.Value, " ")
	wild := func(part string) bool { return jvm.Trim(part) == "*" }
	acl.Everyone = wild(s.Value) || set.Has(release.ACLPartWildcard) && (wild(users) || wild(groups))
	if !acl.Everyone {
		acl.Users, acl.Groups = conf.DistinctEntries(s, users), conf.DistinctEntries(s, groups)
	}
	return acl
}

// OfQueue returns the queue's own Submit or Administer. Unset, it admits everyone on root and no one elsewhere.
func OfQueue(set *conf.Set, q *queue.Queue, suffix string) ACL {
	s := settingOf(set, q, suffix)
	if s.Origin == conf.Unset {
		return ACL{Everyone: q.Parent == nil, Setting: s}
	}
	return Parse(set, s)
}

func settingOf(set *conf.Set, q *queue.Queue, suffix string) conf.Setting {
	switch {
	case q.Fair != nil && suffix == Submit:
		return q.Fair.Setting(queue.FairSubmitACL)
	case q.Fair != nil:
		return q.Fair.Setting(queue.FairAdministerACL)
	}
	s := q.Setting(suffix)
	// An auto-created queue has its template's ACLs from 3.4 on. Until it exists, its own keys are not read.
	if q.Dynamic && (s.Key == q.Key(suffix) || !set.Has(release.MappingRuleEngine)) {
		s = conf.Setting{Key: q.Key(suffix)}
	}
	return s
}

// ChecksSubmit reports whether queue ACLs decide who may submit. The Fair Scheduler's always do.
func ChecksSubmit(set *conf.Set) bool {
	master := set.Conf(conf.ResourceManager)
	return !set.Has(release.SubmitACLSwitch) || master.Get(EnableKey).Bool(false) || set.AllocationsAlone() ||
		strings.HasSuffix(master.Get("yarn.resourcemanager.scheduler.class").Value, ".FairScheduler")
}

// Admits returns "" if the user is not let in, or else on what ground.
func Admits(a ACL, user string, groups []string) string {
	switch {
	case a.Everyone:
		return "everyone"
	case slices.Contains(a.Users, user):
		return "the user " + user
	}
	for _, group := range groups {
		if slices.Contains(a.Groups, group) {
			return "the group " + group
		}
	}
	return ""
}
