package placement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// checkAccess mirrors ConfiguredYarnAuthorizer.checkPermission: either ACL of the queue or of any ancestor is enough.
func (r *placer) checkAccess(q *queue.Queue, name string) {
	if !acl.ChecksSubmit(r.rules.Set) {
		r.Step("ACLs are not checked: %s is off (%s).", acl.EnableKey, r.rules.Conf(conf.ResourceManager).Get(acl.EnableKey).Where())
		return
	}
	if s, replaced := acl.Authorizer(r.rules.Set); replaced {
		r.Step("Access is taken to be granted: %s (%s) decides it, not the ACLs alone.", s.Key, s.Where())
		return
	}
	refused := refusal.Refusal{Code: ruleid.JobACLDenied, Setting: q.Setting(acl.Submit),
		Message: fmt.Sprintf("%s may not submit to %s", r.User, q.Path),
		Remedy:  fmt.Sprintf("Add %s, or one of the user's groups after a space, to %s.", r.User, q.Key(acl.Submit)),
		Hadoop:  fmt.Sprintf("User %s does not have permission to submit the application to queue %s", r.User, name)}
	if !r.rules.Has(release.SubmitACLSwitch) {
		refused.Hadoop = fmt.Sprintf("User %s cannot submit applications to queue %s", r.User, q.Path)
	}
	if r.aclsAdmit(q) {
		r.checkPriority(q)
		return
	}
	r.Step("Neither %s nor %s of %s or a queue above it has %s or the groups %s.",
		acl.Submit, acl.Administer, q.Path, r.User, strings.Join(r.Groups, ", "))
	r.Refuse(refused)
}

func (r *placer) aclsAdmit(q *queue.Queue) bool {
	var unknown conf.Setting
	for _, suffix := range []string{acl.Submit, acl.Administer} {
		for at := q; at != nil; at = at.Parent {
			list := acl.OfQueue(r.rules.Set, at, suffix)
			if !list.Setting.Known() {
				unknown = list.Setting
			} else if who := acl.Admits(list, r.User, r.Groups); who != "" {
				r.Step("%s may submit: %s of %s (%s) admits %s.", r.User, suffix, at.Path, list.Setting.Where(), who)
				return true
			}
		}
	}
	if unknown.Key != "" {
		r.Step("Whether %s may submit is unknown: the value of %s is not known.", r.User, unknown.Key)
		r.Placement.Queue = nil
	}
	return unknown.Key != ""
}

// checkPriority mirrors CapacityScheduler.checkAndGetApplicationPriority for a job that asks for no priority.
func (r *placer) checkPriority(q *queue.Queue) {
	grants, _ := acl.PriorityGrants(r.rules.Set, q)
	if len(grants) == 0 || q.Dynamic {
		return
	}
	s := grants[0].ACL.Setting
	ceiling, _ := r.rules.Conf(conf.ResourceManager).Get("yarn.cluster.max-application-priority").Int(0)
	grants = slices.DeleteFunc(grants, func(g acl.PriorityGrant) bool { return acl.Admits(g.ACL, r.User, r.Groups) == "" })
	refused := refusal.Refusal{Code: ruleid.JobACLDenied, Setting: s,
		Hadoop: fmt.Sprintf("User %s does not have permission to submit/update the application for its priority", r.User)}
	if len(grants) == 0 {
		refused.Message = fmt.Sprintf("the priority ACL of %s grants %s no priority at all", q.Path, r.User)
		refused.Remedy = "Add a grant for everyone else, such as [user=* max_priority=0 default_priority=0]."
		r.Refuse(refused)
		return
	}
	limit := func(g acl.PriorityGrant) int32 { return min(g.Max, int32(ceiling)) }
	slices.SortStableFunc(grants, func(a, b acl.PriorityGrant) int { return cmp.Compare(limit(b), limit(a)) })
	switch lowest := grants[len(grants)-1]; {
	case lowest.Default == nil:
		refused.Message = fmt.Sprintf("the priority ACL %s of %s has no default for a job that asks for no priority", lowest.Text, q.Path)
		refused.Remedy, refused.Hadoop = "Add default_priority=0 to it.", "java.lang.NullPointerException"
		r.Refuse(refused)
	case min(*lowest.Default, int32(ceiling)) > limit(grants[0]):
		refused.Message = fmt.Sprintf("the priority ACL %s of %s has a default above its maximum", lowest.Text, q.Path)
		refused.Remedy = "Lower default_priority to max_priority or less."
		r.Refuse(refused)
	default:
		r.Step("The priority ACL %s (%s) gives the job priority %d.", lowest.Text, s.Where(), min(*lowest.Default, int32(ceiling)))
	}
}

func (rr *ruleReader) checkPriorityACLs() {
	for _, q := range rr.tree.Queues {
		if !q.Leaf || !rr.Has(release.PriorityACLs) || !rr.log.Readable(q.Setting(acl.Priority), refusal.StopsStart) {
			continue
		}
		if _, r := acl.PriorityGrants(rr.Set, q); r != nil {
			rr.log.Refuse(*r)
		}
	}
}
