package convert

import (
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

func (c *converter) convertACLs() {
	for _, q := range c.queues {
		if q.fair == nil {
			continue
		}
		for _, suffix := range [...]string{capacity.SubmitACL, capacity.AdministerACL} {
			if acl := c.fair.QueueACL(q.fair, suffix); acl.Setting.IsSet() {
				q.set(suffix, aclText(acl))
			}
		}
	}
	const switchKey = "yarn.acl.enable"
	open := c.fair.QueueACL(c.root.fair, capacity.SubmitACL).Everyone || c.fair.QueueACL(c.root.fair, capacity.AdministerACL).Everyone
	if !open && c.target.Has(release.SubmitACLSwitch) && !c.siteSetting(switchKey).Bool(false) {
		c.setSite(switchKey, "true")
		c.note("%s is turned on: the Fair Scheduler checks queue ACLs without it, and the Capacity Scheduler does not.", switchKey)
	}
}

func aclText(acl capacity.ACL) string {
	switch {
	case acl.Everyone:
		return "*"
	case len(acl.Users) > 0 && len(acl.Groups) == 0:
		return strings.Join(acl.Users, ",")
	}
	return strings.Join(acl.Users, ",") + " " + strings.Join(acl.Groups, ",")
}
