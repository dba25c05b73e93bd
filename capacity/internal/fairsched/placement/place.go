package placement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// AnyUser and AnyGroup stand in a queue's path where no user is given.
const (
	AnyUser  = "USER"
	AnyGroup = "GROUP"
)

// A placer takes one submission through the rules.
type placer struct {
	*submission.Attempt
	tree *tree.Tree
	// passedUser is set once a rule has been passed over that another user might have matched.
	passedUser bool
	rejected   bool
}

// Place finds a submission's queue. It also returns the tree, which has grown if the queue had to be created.
// With no user, a job that names a queue which exists goes there, whatever the rules and ACLs.
func Place(t *tree.Tree, rules []Rule, s submission.Submission) (submission.Placement, *tree.Tree) {
	p, path := route(t, rules, s)
	if path == "" {
		return p.Placement, t
	}
	if t.AtPath(path) == nil {
		p.Step("%s is not declared, so it is created for the job with the file's defaults.", path)
		p.tree, _ = t.WithLeaves(path) // route has found no obstacle.
		p.Placement.Created = true
	}
	p.Placement.Queue = p.tree.AtPath(path)
	if p.User != "" {
		p.checkAccess()
	}
	return p.Placement, p.tree
}

// Route is Place up to the path of the leaf, which it does not create. The path is "" if the job is refused or its queue is unknown.
func Route(t *tree.Tree, rules []Rule, s submission.Submission) (string, *refusal.Refusal) {
	p, path := route(t, rules, s)
	return path, p.Placement.Refusal
}

func route(t *tree.Tree, rules []Rule, s submission.Submission) (*placer, string) {
	p := &placer{Attempt: submission.NewAttempt(s), tree: t}
	path, rule := p.findPath(rules)
	if path == "" || !p.canEnter(path, rule) {
		return p, ""
	}
	return p, path
}

// Hint says in a sentence that a job did not land in the queue that its name seems to mean. It is "" if it did.
func Hint(before *tree.Tree, asked string, landed *queue.Queue) string {
	p := &placer{Attempt: submission.NewAttempt(submission.Submission{Queue: asked}), tree: before}
	if meant := p.didYouMean(); meant != "" && landed != nil {
		if landed.Dynamic {
			return fmt.Sprintf("There is no queue %s, so %s is created for the job%s", asked, landed.Path, meant)
		}
		return fmt.Sprintf("There is no queue %s, so the job lands in %s%s", tree.WithRoot(asked), landed.Path, meant)
	}
	return ""
}

// findPath returns "" if the job is refused or its queue is unknown. The setting is the rule that decided.
func (p *placer) findPath(rules []Rule) (string, conf.Setting) {
	if q := p.named(); q != nil && p.User == "" && p.Queue != submission.DefaultQueue {
		return q.Path, conf.Setting{}
	}
	if rules == nil || p.tree.File.Incomplete {
		p.Step("The queue is unknown: the placement rules or the queues could not be read.")
		return "", conf.Setting{}
	}
	checksName := p.tree.Has(release.FairRefusesDots) && !p.tree.Has(release.FairPlacesFirst)
	if checksName && strings.Trim(p.Queue, ".") != p.Queue {
		p.refuseName(p.Queue)
		return "", conf.Setting{}
	}
	var last *Rule
	for i := range rules {
		last = &rules[i]
		if path := p.follow(last); path != "" {
			p.Step("The placement rule %s (%s) puts the job in %s.", last.Name, last.Setting.Where(), path)
			return path, last.Setting
		}
		if p.rejected || p.Placement.Refusal != nil {
			break
		}
	}
	switch {
	case p.Placement.Refusal != nil:
	case p.passedUser:
		p.Step("The queue depends on who submits the job. Name the user and the groups.")
	default:
		p.Refuse(refusal.Refusal{
			Code: ruleid.MappingRejectsJob, Setting: last.Setting, Hadoop: "Application rejected by queue placement policy",
			Message: fmt.Sprintf("no placement rule takes a job that asks for the queue %s%s", p.Queue, p.didYouMean()),
			Remedy:  `Name a queue that the file declares, or end the rules with <rule name="default"/>.`,
		})
	}
	return "", conf.Setting{}
}

// named returns the queue that the job asks for, if it exists. Hadoop puts root before a name, and looks nowhere else.
func (p *placer) named() *queue.Queue { return p.tree.AtPath(tree.WithRoot(p.Queue)) }

// didYouMean ends a sentence with the queue that a name may have been meant for, or is "".
func (p *placer) didYouMean() string {
	if p.Queue == submission.DefaultQueue || p.named() != nil {
		return ""
	}
	if deeper := p.tree.Named(p.Queue); len(deeper) > 0 {
		return "; did you mean " + deeper[0].Path + "?"
	}
	return submission.DidYouMean(p.tree.Tree, p.Queue)
}

// follow returns the path that a rule gives, or "" if it passes the job on or rejects it.
func (p *placer) follow(rule *Rule) string {
	parent := allocfile.Root
	if rule.Parent != nil {
		parent = p.follow(rule.Parent)
		if parent == "" || p.isLeaf(parent) {
			p.rejected = p.rejected && rule.Create
			return ""
		}
	}
	path := p.pathBy(rule, parent)
	if path != "" && (rule.Create || p.isConfigured(path)) {
		return path
	}
	p.passedUser = p.passedUser || p.User == "" && rule.Name != Specified && rule.Name != Default && rule.Name != Reject
	return ""
}

func (p *placer) pathBy(rule *Rule, parent string) string {
	groups := p.Groups
	if len(groups) == 0 {
		groups = []string{AnyGroup}
	}
	switch rule.Name {
	case Specified:
		if p.tree.Has(release.FairPlacesFirst) && !isValidName(p.tree.Release, p.Queue) {
			p.refuseName(p.Queue)
		} else if p.Queue != submission.DefaultQueue {
			return withRoot(p.tree.Release, p.Queue)
		}
	case Default:
		return rule.Queue
	case User, NestedUser:
		return p.child(rule, parent, cmp.Or(p.User, AnyUser))
	case PrimaryGroup:
		return p.child(rule, parent, groups[0])
	case SecondaryGroup:
		if !p.tree.Has(release.FairTriesPrimaryGroup) {
			groups = groups[1:]
		}
		if i := slices.IndexFunc(groups, func(group string) bool { return p.isConfigured(p.child(rule, parent, group)) }); i >= 0 {
			return p.child(rule, parent, groups[i])
		}
	case Reject:
		p.rejected = true
	}
	return ""
}

// child returns the path of the queue that is named after a user or a group.
func (p *placer) child(rule *Rule, parent, name string) string {
	if p.tree.Has(release.FairRefusesDots) {
		name = strings.ReplaceAll(allocfile.TrimName(p.tree.Release, name), ".", "_dot_")
	}
	if rule.Parent == nil {
		return withRoot(p.tree.Release, name)
	}
	return parent + "." + name
}

// isConfigured asks the file before 3.3, and from then the queues (FSPlacementRule.configuredQueue).
func (p *placer) isConfigured(path string) bool {
	if !p.tree.Has(release.FairPlacesFirst) {
		return p.tree.File.Queues[path] != nil
	}
	q := p.tree.AtPath(path)
	return q != nil && !q.Dynamic
}

func (p *placer) isLeaf(path string) bool {
	if !p.tree.Has(release.FairPlacesFirst) {
		return slices.Contains(p.tree.File.Leaves, path)
	}
	q := p.tree.AtPath(path)
	return q != nil && q.Leaf
}

func (p *placer) refuseName(name string) {
	p.Refuse(refusal.Refusal{
		Code: ruleid.JobQueueMissing, Message: fmt.Sprintf("%q cannot name a queue", name), Hadoop: "illegal queue name",
		Remedy: "Leave no part of the path empty, and put no space around one.",
	})
}

// canEnter reports whether the path is that of a leaf, or of one that can be created (QueueManager.getLeafQueue).
func (p *placer) canEnter(path string, rule conf.Setting) bool {
	refused := refusal.Refusal{Code: ruleid.JobQueueMissing, Setting: rule, Hadoop: path + " is not a leaf queue"}
	isIllegal := func(name string) bool { return name == "" || name != allocfile.TrimName(p.tree.Release, name) }
	switch q := p.tree.AtPath(path); {
	case q != nil && q.Leaf:
		return true
	case q != nil:
		refused.Message, refused.Remedy = path+" is a parent, and jobs run in leaves", "Name a queue below it."
	case slices.ContainsFunc(strings.Split(path, "."), isIllegal):
		p.refuseName(path)
		return false
	default:
		obstacle := p.tree.ObstacleTo(path)
		if obstacle == nil {
			return true
		}
		refused.Message = fmt.Sprintf("%s cannot be created: %s", path, obstacle.Reason())
		refused.Remedy = "Name a leaf that exists. caplint queues lists them."
	}
	p.Refuse(refused)
	return false
}
