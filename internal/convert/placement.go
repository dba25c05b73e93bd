package convert

import (
	"encoding/json"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// The Fair Scheduler's placement rules.
const (
	ruleSpecified      = "specified"
	ruleUser           = "user"
	ruleNestedUser     = "nestedUserQueue"
	rulePrimaryGroup   = "primaryGroup"
	ruleSecondaryGroup = "secondaryGroupExistingQueue"
	ruleDefault        = "default"
	ruleReject         = "reject"
)

const overrideKey = "queue-mappings-override.enable"

func (c *converter) convertPlacement() {
	for _, q := range c.queues {
		if q.fair.Leaf || len(q.children) > 0 {
			continue
		}
		q.creates = c.target.Has(release.ManagedParents)
		if !q.creates {
			c.lose(declarationOf(q.fair), "%s becomes a leaf: creating queues needs Hadoop 3.1", q.path)
		}
	}
	if c.target.Has(release.MappingRuleEngine) {
		c.writeJSONRules(c.fair.FairRules())
	} else {
		c.writeMappings(c.fair.FairRules())
	}
}

// A jsonRule is one of mapping-rule-json's.
type jsonRule struct {
	Type     string `json:"type"`
	Matches  string `json:"matches"`
	Policy   string `json:"policy"`
	Custom   string `json:"customPlacement,omitempty"`
	Create   bool   `json:"create"`
	Fallback string `json:"fallbackResult"`
}

func (c *converter) writeJSONRules(rules []capacity.FairRule) {
	var lines []string
	add := func(policy, custom string, create bool) {
		line, _ := json.Marshal(jsonRule{"user", "*", policy, custom, create, "skip"}) // Strings and a boolean always encode.
		lines = append(lines, "\n      "+string(line))
	}
	placesAll := false
	for _, rule := range rules {
		if rule.Name == ruleReject || placesAll {
			break
		}
		creates := c.letCreate(rule)
		if !c.canPlace(rule, creates) {
			continue
		}
		if rule.Name == ruleSecondaryGroup && release.Named(c.fair.Release).Has(release.FairTriesPrimaryGroup) {
			add("custom", "root.%primary_group", false)
		}
		if rule.Parent != nil && rule.Parent.Name == ruleSpecified {
			add("custom", "%specified.%user", creates)
		}
		if rule.Name == ruleSpecified {
			// The Fair Scheduler puts root before a name that lacks it.
			add("custom", "root.%specified", false)
			add("specified", "", creates)
			if !creates {
				continue
			}
		}
		add("custom", c.pathOf(rule), creates)
		placesAll = rule.Name == ruleDefault
	}
	if !placesAll {
		// A job that no rule places would go to the queue that it names.
		add("reject", "", false)
	}
	c.set("mapping-rule-format", "json")
	c.set("mapping-rule-json", `{"rules": [`+strings.Join(lines, ",")+"\n    ]}")
	c.set(overrideKey, true)
	c.note("Where a rule finds a parent queue, the next rule is now tried. The Fair Scheduler refused such a job.")
	for _, rule := range rules {
		if rule.Parent != nil && rule.Create && !rule.Parent.Create && c.root.creates {
			c.lose(rule.Setting, "this rule creates a missing parent too, since root creates queues for another rule")
		}
	}
}

// canPlace is false for a rule whose fixed queue is missing or of the wrong kind. No job ran through it,
// and the Capacity Scheduler would not start on it.
func (c *converter) canPlace(rule capacity.FairRule, creates bool) bool {
	named, wantsLeaf := rule, rule.Parent == nil
	if !wantsLeaf {
		named = *rule.Parent
	}
	if named.Name != ruleDefault {
		return true
	}
	if q := c.find(named.Queue); q != nil {
		return q.takesJobs() == wantsLeaf
	}
	return creates
}

// pathOf returns the queue that a rule gives, with the Capacity Scheduler's variables.
func (c *converter) pathOf(rule capacity.FairRule) string {
	parent := "root"
	if rule.Parent != nil {
		parent = c.pathOf(*rule.Parent)
	}
	switch rule.Name {
	case ruleSpecified:
		return parent + ".%specified"
	case rulePrimaryGroup:
		return parent + ".%primary_group"
	case ruleSecondaryGroup:
		return parent + ".%secondary_group"
	case ruleDefault:
		if q := c.find(rule.Queue); q != nil {
			return q.path
		}
		return rule.Queue
	}
	return parent + ".%user"
}

// letCreate marks the parents below which the rule may create a queue, and reports whether there are any.
func (c *converter) letCreate(rule capacity.FairRule) (creates bool) {
	if !rule.Create || rule.Name == ruleSecondaryGroup || rule.Name == ruleDefault && c.find(rule.Queue) != nil {
		return false
	}
	path := c.pathOf(rule)
	parent := path[:strings.LastIndexByte(path, '.')]
	// The deepest queue that is there, whoever submits.
	fixed, _, varies := strings.Cut(parent, ".%")
	for _, q := range c.queues {
		byName := rule.Name == ruleSpecified || varies && q.parent != nil && q.parent.path == fixed
		createsParent := rule.Parent == nil || rule.Parent.Create
		above := q.path == fixed && (!varies || createsParent)
		missing := !varies && createsParent && strings.HasPrefix(parent, q.path+".") && !q.hasPathTo(parent)
		if !q.fair.Leaf && (byName || above || missing) {
			q.creates, creates = true, true
		}
	}
	return creates
}

// hasPathTo reports whether one of the queue's children is the path, or above it.
func (q *queue) hasPathTo(path string) bool {
	return slices.ContainsFunc(q.children, func(child *queue) bool { return strings.HasPrefix(path+".", child.path+".") })
}
