package convert

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// writeMappings is for releases before 3.4. A mapping there cannot pass a job on, so each queue that a rule could
// find gets a mapping of its own.
func (c *converter) writeMappings(rules []capacity.FairRule) {
	var mappings []string
	specified := slices.IndexFunc(rules, func(r capacity.FairRule) bool { return r.Name == ruleSpecified })
	if specified > 0 {
		c.lose(rules[specified].Setting, "a job that names a queue goes there, before any other rule is tried")
	}
	for _, rule := range rules {
		mappings = append(mappings, c.mappingsOf(rule)...)
	}
	if specified >= 0 && len(mappings) > 0 && mappings[len(mappings)-1] == "u:%user:"+c.nameInMapping(c.find("root.default")) {
		mappings = mappings[:len(mappings)-1]
	}
	if len(mappings) > 0 {
		c.set("queue-mappings", strings.Join(mappings, ","))
		c.set(overrideKey, specified < 0)
	}
	if !c.target.Has(release.SubmissionByPath) {
		c.note("Before Hadoop 3.3, a job names its queue by the last part of the path alone.")
	}
}

func (c *converter) mappingsOf(rule capacity.FairRule) []string {
	const noCreation = "this rule creates no queue, and passes the job on: creating one beside listed queues needs Hadoop 3.4"
	switch rule.Name {
	case ruleReject:
		c.lose(rule.Setting, "a job that no mapping takes goes to the queue default: rejecting it needs Hadoop 3.4")
		return nil
	case ruleSpecified:
		if rule.Create {
			c.lose(rule.Setting, "a job that names a missing queue is refused: creating it needs Hadoop 3.4")
		}
		return nil
	case ruleDefault:
		if q := c.find(rule.Queue); q != nil && q.takesJobs() {
			return []string{"u:%user:" + c.nameInMapping(q)}
		}
		c.lose(rule.Setting, noCreation)
		return nil
	}
	if rule.Parent != nil && rule.Parent.Name != ruleDefault {
		return c.mappingsByGroup(rule)
	}
	parent, kind := c.root, "g:"
	if rule.Parent != nil {
		parent = c.find(rule.Parent.Queue)
	}
	if rule.Name == ruleUser || rule.Name == ruleNestedUser {
		kind = "u:"
	} else {
		c.lose(rule.Setting, "a mapping matches any of the user's groups, primary or not")
	}
	switch {
	case parent != nil && parent.creates && rule.Create && kind == "u:":
		return []string{"u:%user:" + parent.name + ".%user"}
	case rule.Create && rule.Name != ruleSecondaryGroup:
		c.lose(rule.Setting, noCreation)
	}
	return c.mappingsByName(kind, parent)
}

// mappingsByName sends each user or group to the parent's leaf of that name.
func (c *converter) mappingsByName(kind string, parent *queue) (mappings []string) {
	if parent == nil {
		return nil
	}
	for _, q := range parent.children {
		if q.takesJobs() && q.fair.Name != "default" && !strings.ContainsAny(q.fair.Name, ",:% ") {
			mappings = append(mappings, kind+strings.ReplaceAll(q.fair.Name, "_dot_", ".")+":"+c.nameInMapping(q))
		}
	}
	return mappings
}

// mappingsByGroup is for a user's queue below the group's, which only a parent that creates queues can have.
func (c *converter) mappingsByGroup(rule capacity.FairRule) (mappings []string) {
	c.lose(rule.Setting, "a nested rule is kept only for groups whose parent has no listed queues; all of it needs Hadoop 3.4")
	byGroup := rule.Parent.Name == rulePrimaryGroup || rule.Parent.Name == ruleSecondaryGroup
	for _, q := range c.root.children {
		if byGroup && q.creates && q.name == q.fair.Name {
			mappings = append(mappings, "g:"+q.name+":"+q.name+".%user")
		}
	}
	return mappings
}

func (c *converter) nameInMapping(q *queue) string {
	switch {
	case q == nil:
		return ""
	case c.target.Has(release.SubmissionByPath):
		return q.path
	}
	return q.name
}
