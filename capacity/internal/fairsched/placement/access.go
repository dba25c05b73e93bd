package placement

import (
	"fmt"

	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/ruleid"
)

// checkAccess mirrors FairScheduler.addApplication, which does not ask whether ACLs are enabled.
func (p *placer) checkAccess() {
	leaf := p.Placement.Queue
	if s, replaced := acl.Authorizer(p.tree.Set); replaced {
		p.Step("Whether %s may submit is not checked: %s (%s) decides.", p.User, s.Key, s.Where())
		return
	}
	var nearest, unknown conf.Setting
	for q := leaf; q != nil; q = q.Parent {
		for _, suffix := range []string{acl.Submit, acl.Administer} {
			list := acl.OfQueue(p.tree.Set, q, suffix)
			if !list.Setting.Known() {
				unknown = list.Setting
			} else if ground := acl.Admits(list, p.User, p.Groups); ground != "" {
				p.Step("%s may submit: %s of %s (%s) admits %s.", p.User, list.Setting.Key, q.Path, list.Setting.Where(), ground)
				return
			}
			if !nearest.Exists() {
				nearest = list.Setting
			}
		}
	}
	if unknown.Key != "" {
		p.Placement.Queue = nil
		p.Step("Whether %s may submit to %s is unknown: %s (%s) has no known value.", p.User, leaf.Path, unknown.Key, unknown.Where())
		return
	}
	p.Refuse(refusal.Refusal{
		Code: ruleid.JobACLDenied, Setting: nearest,
		Hadoop:  fmt.Sprintf("User %s cannot submit applications to queue %s", p.User, leaf.Path),
		Message: fmt.Sprintf("no ACL of %s or of a queue above it admits %s", leaf.Path, p.User),
		Remedy:  "Add the user or a group to the queue's aclSubmitApps. It applies whatever yarn.acl.enable says.",
	})
}
