package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// The suffixes of a queue's ACL keys, and the switch for them.
const (
	SubmitACL     = "acl_submit_applications"
	AdministerACL = "acl_administer_queue"
	PriorityACL   = "acl_application_max_priority"
	ACLEnableKey  = "yarn.acl.enable"
)

// An ACL is a list of users and groups as Hadoop reads it.
type ACL struct {
	Everyone      bool
	Users, Groups []string
	Setting       Setting
}

// ParseACL mirrors AccessControlList: the users end at the first space, and the groups follow.
func (m *Model) ParseACL(s Setting) ACL {
	acl := ACL{Setting: s}
	users, groups, _ := strings.Cut(s.Value, " ")
	wild := func(part string) bool { return jvm.Trim(part) == "*" }
	if acl.Everyone = wild(s.Value) || m.release.Has(release.ACLPartWildcard) && (wild(users) || wild(groups)); !acl.Everyone {
		acl.Users, acl.Groups = distinctEntries(s, users), distinctEntries(s, groups)
	}
	return acl
}

// QueueACL returns the queue's own SubmitACL or AdministerACL. Unset, it admits everyone on root and no one elsewhere.
func (m *Model) QueueACL(q *Queue, suffix string) ACL {
	s := q.Setting(suffix)
	// An auto-created queue has its template's ACLs from 3.4 on. Until it exists, its own keys are not read.
	if q.Dynamic && (s.Key == q.Key(suffix) || !m.release.Has(release.MappingRuleEngine)) {
		s = Setting{Key: q.Key(suffix)}
	}
	if s.Origin == Unset {
		return ACL{Everyone: q.Parent == nil, Setting: s}
	}
	return m.ParseACL(s)
}

// ChecksSubmitACLs reports whether queue ACLs decide who may submit.
func (m *Model) ChecksSubmitACLs() bool {
	return !m.release.Has(release.SubmitACLSwitch) || m.Conf(ResourceManager).Get(ACLEnableKey).Bool(false)
}

// admits returns "" if the user is not let in, or else on what ground.
func (a ACL) admits(user string, groups []string) string {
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

// checkAccess mirrors ConfiguredYarnAuthorizer.checkPermission: either ACL of the queue or of any ancestor is enough.
func (r *placer) checkAccess(q *Queue, name string) {
	if !r.m.ChecksSubmitACLs() {
		r.step("ACLs are not checked: %s is off (%s).", ACLEnableKey, r.m.Conf(ResourceManager).Get(ACLEnableKey).Where())
		return
	}
	if s := r.m.Conf(ResourceManager).Get("yarn.authorization-provider"); s.IsSet() && !strings.Contains(s.Value, ".ConfiguredYarnAuthorizer") {
		r.step("Access is taken to be granted: %s (%s) decides it, not the ACLs alone.", s.Key, s.Where())
		return
	}
	refusal := Refusal{Code: ruleid.JobACLDenied, Setting: q.Setting(SubmitACL), Message: fmt.Sprintf("%s may not submit to %s", r.User, q.Path),
		Remedy: fmt.Sprintf("Add %s, or one of the user's groups after a space, to %s.", r.User, q.Key(SubmitACL)),
		Hadoop: fmt.Sprintf("User %s does not have permission to submit the application to queue %s", r.User, name)}
	if !r.m.release.Has(release.SubmitACLSwitch) {
		refusal.Hadoop = fmt.Sprintf("User %s cannot submit applications to queue %s", r.User, q.Path)
	}
	if r.aclsAdmit(q) {
		r.checkPriority(q)
		return
	}
	r.step("Neither %s nor %s of %s or a queue above it has %s or the groups %s.", SubmitACL, AdministerACL, q.Path, r.User, strings.Join(r.Groups, ", "))
	r.refuse(refusal)
}

func (r *placer) aclsAdmit(q *Queue) bool {
	var unknown Setting
	for _, suffix := range []string{SubmitACL, AdministerACL} {
		for at := q; at != nil; at = at.Parent {
			acl := r.m.QueueACL(at, suffix)
			if !acl.Setting.Known() {
				unknown = acl.Setting
			} else if who := acl.admits(r.User, r.Groups); who != "" {
				r.step("%s may submit: %s of %s (%s) admits %s.", r.User, suffix, at.Path, acl.Setting.Where(), who)
				return true
			}
		}
	}
	if unknown.Key != "" {
		r.step("Whether %s may submit is unknown: the value of %s is not known.", r.User, unknown.Key)
		r.Placement.Queue = nil
	}
	return unknown.Key != ""
}
