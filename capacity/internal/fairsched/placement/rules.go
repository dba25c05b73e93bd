// Package placement reads the Fair Scheduler's placement rules, and follows them and the ACLs for a submission.
package placement

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// The names of the rules.
const (
	Specified      = "specified"
	User           = "user"
	PrimaryGroup   = "primaryGroup"
	SecondaryGroup = "secondaryGroupExistingQueue"
	NestedUser     = "nestedUserQueue"
	Default        = "default"
	Reject         = "reject"
)

// The keys that stand for rules where the allocation file has none.
const (
	UndeclaredPoolsKey = "yarn.scheduler.fair.allow-undeclared-pools"
	UserAsDefaultKey   = "yarn.scheduler.fair.user-as-default-queue"
)

// A Rule is one of the Fair Scheduler's placement rules.
type Rule struct {
	// Name is as in the file, such as "specified" or "nestedUserQueue".
	Name   string
	Create bool
	// Queue is the path of a default rule's queue.
	Queue string
	// Parent is the nested rule that finds the parent queue, or nil.
	Parent *Rule
	// Setting is the rule's element, or the key in yarn-site.xml that it comes from.
	Setting conf.Setting
}

type reader struct {
	*cluster.Cluster
	log *refusal.Log
}

// Read returns the rules in force (QueuePlacementPolicy), or nil if they are refused or unknown. The element may be nil.
func Read(c *cluster.Cluster, policy *xmlconf.Element, log *refusal.Log) []Rule {
	r := &reader{c, log}
	if policy == nil {
		return r.fromSiteFiles()
	}
	before := len(log.Refusals)
	var rules []Rule
	var elements []*xmlconf.Element
	for _, e := range policy.Children {
		if !c.Has(release.FairPlacesFirst) || strings.EqualFold(e.Name, "rule") {
			rules, elements = append(rules, r.rule(e, false)), append(elements, e)
		}
	}
	switch {
	case len(rules) == 0 && c.Has(release.FairPlacesFirst) && !policy.Empty:
		return r.fromSiteFiles()
	case len(rules) == 0:
		hadoop := "java.lang.ArrayIndexOutOfBoundsException: -1"
		if c.Has(release.FairPlacesFirst) {
			hadoop = "Empty configuration for QueuePlacementPolicy is not allowed"
		}
		r.refuse(policy, "the placement policy has no rule", hadoop, "Add rules, or remove the element.")
	case len(log.Refusals) == before:
		r.checkOrder(rules, elements)
	}
	if len(log.Refusals) > before {
		return nil
	}
	return rules
}

func (r *reader) refuse(e *xmlconf.Element, message, hadoop, remedy string) {
	r.log.Refuse(allocfile.Refusal(r.Set, ruleid.FairPlacementInvalid, e, message, hadoop, remedy))
}

func (r *reader) fromSiteFiles() []Rule {
	undeclared, byUser := r.Conf(conf.ResourceManager).Get(UndeclaredPoolsKey), r.Conf(conf.ResourceManager).Get(UserAsDefaultKey)
	if !undeclared.Known() || !byUser.Known() {
		return nil
	}
	create := undeclared.Bool(true)
	rules := []Rule{{Name: Specified, Create: create, Setting: undeclared}}
	if byUser.Bool(true) {
		rules = append(rules, Rule{Name: User, Create: create, Setting: byUser})
	}
	if !byUser.Bool(true) || !create {
		rules = append(rules, Rule{Name: Default, Create: true, Queue: tree.DefaultQueue, Setting: byUser})
	}
	return rules
}

func (r *reader) rule(e *xmlconf.Element, nested bool) Rule {
	names := []string{Specified, User, PrimaryGroup, SecondaryGroup, NestedUser, Default, Reject}
	rule := Rule{Name: e.AttributeValue("name"), Create: true, Setting: r.ElementSetting(e)}
	if create := e.Attribute("create"); create != nil && (create.Value != "" || !r.Has(release.FairPlacesFirst)) {
		rule.Create = strings.EqualFold(create.Value, "true")
	}
	switch known := "Name one of " + strings.Join(names, ", ") + "."; {
	case rule.Name == "":
		r.refuse(e, "the placement rule has no name", "No name provided for a rule element", known)
	case !slices.Contains(names, rule.Name):
		r.refuse(e, fmt.Sprintf("there is no placement rule %q", rule.Name), "No rule class found for "+rule.Name, known)
	case !nested || !r.Has(release.FairPlacesFirst):
		r.readParent(&rule, e)
	}
	if rule.Name == Default {
		rule.Queue = tree.DefaultQueue
		if name := e.AttributeValue("queue"); name != "" && (isValidName(r.Release, name) || !r.Has(release.FairPlacesFirst)) {
			rule.Queue = withRoot(r.Release, name)
		}
	}
	return rule
}

// readParent reads the nested rule: before 3.3 the first within nestedUserQueue, and from then the last within any rule.
func (r *reader) readParent(rule *Rule, e *xmlconf.Element) {
	var nested *xmlconf.Element
	for _, child := range e.Children {
		if r.Has(release.FairPlacesFirst) && strings.EqualFold(child.Name, "rule") ||
			rule.Name == NestedUser && child.Name == "rule" && nested == nil {
			nested = child
		}
	}
	if nested == nil {
		if rule.Name == NestedUser {
			hadoop := "No nested rule specified in <nestedUserQueue> rule"
			if r.Has(release.FairPlacesFirst) {
				hadoop = "Rule 'nestedUserQueue' must have a parent rule set"
			}
			r.refuse(e, "nestedUserQueue has no rule within it to find the parent queue", hadoop,
				`Put one in it, such as <rule name="primaryGroup"/>.`)
		}
		return
	}
	rule.Parent = new(r.rule(nested, true))
	if !r.Has(release.FairPlacesFirst) {
		return
	}
	misplaced := fmt.Sprintf("Hadoop %s takes no %s rule within %s", r.Release, rule.Parent.Name, rule.Name)
	switch parent := rule.Parent.Name; {
	case parent == Reject || parent == NestedUser:
		r.refuse(nested, misplaced, fmt.Sprintf("Rule '%s' is not allowed as a parent rule for any rule", parent), "Use another rule here.")
	case rule.Name == Specified || rule.Name == Default || rule.Name == Reject:
		r.refuse(nested, misplaced, "Parent rule should not be configured", "Close the outer rule before this one.")
	case parent == rule.Name || parent == User && rule.Name == NestedUser:
		r.refuse(nested, misplaced, "Parent rule may not be the same type as the child rule", "Use another rule here.")
	}
}

// isTerminal reports whether Hadoop takes it that the rule settles every job.
func (r *reader) isTerminal(rule *Rule) bool {
	switch {
	case rule.Name == Specified || rule.Name == SecondaryGroup:
		return false
	case rule.Name == Reject:
		return true
	case r.Has(release.FairPlacesFirst):
		return rule.Create && (rule.Parent == nil || r.isTerminal(rule.Parent))
	}
	return rule.Name == Default || rule.Create && rule.Name != NestedUser
}

func (r *reader) checkOrder(rules []Rule, elements []*xmlconf.Element) {
	last := len(rules) - 1
	switch i := slices.IndexFunc(rules, func(rule Rule) bool { return r.isTerminal(&rule) }); {
	case i < 0:
		r.refuse(elements[last], fmt.Sprintf("a job can get past the last placement rule, %s, with no queue", rules[last].Name),
			"Could get past last queue placement rule without assigning",
			`End the list with <rule name="default"/> or <rule name="reject"/>.`)
	case i < last:
		number := i
		if r.Has(release.FairPlacesFirst) {
			number++
		}
		r.refuse(elements[i], fmt.Sprintf("the rule %s settles every job, so the rules after it can never be reached", rules[i].Name),
			fmt.Sprintf("Rules after rule %d in queue placement policy can never be reached", number),
			`Move it to the end, remove the rules after it, or give it create="false" where it has a choice.`)
	}
}

// isValidName is FairQueuePlacementUtils.isValidQueueName.
func isValidName(r release.Release, name string) bool {
	return name == allocfile.TrimName(r, name) && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".")
}

// withRoot gives a name its path. The older rules take root itself for the name of a child.
func withRoot(r release.Release, name string) string {
	if name == allocfile.Root && !r.Has(release.FairPlacesFirst) {
		return "root.root"
	}
	return tree.WithRoot(name)
}
