package capacity

import (
	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/capsched/placement"
	"caplint/capacity/internal/submission"
)

// The suffixes of a queue's ACL keys, and the switch for them.
const (
	SubmitACL     = acl.Submit
	AdministerACL = acl.Administer
	PriorityACL   = acl.Priority
	ACLEnableKey  = acl.EnableKey
)

// An ACL is a list of users and groups as Hadoop reads it.
type ACL = acl.ACL

// A PriorityGrant is one [user=... group=... max_priority=... default_priority=...] of a priority ACL.
type PriorityGrant = acl.PriorityGrant

// A Submission is what placement rules and ACLs know of an application.
type Submission = submission.Submission

// A Placement is where a submission lands, and whether its user may submit there.
type Placement = submission.Placement

// The keys of JSON mapping rules.
const (
	MappingFormatKey   = placement.MappingFormatKey
	MappingJSONKey     = placement.MappingJSONKey
	MappingJSONFileKey = placement.MappingJSONFileKey
)

// The keys that hold mappings.
const (
	QueueMappingsKey   = placement.QueueMappingsKey
	PlacementRulesKey  = placement.PlacementRulesKey
	AppNameMappingsKey = placement.AppNameMappingsKey
	MappingOverrideKey = placement.MappingOverrideKey
)

// A MappingKind is what a mapping matches on.
type MappingKind = placement.MappingKind

// The kinds of mapping.
const (
	UserMapping        = placement.UserMapping
	GroupMapping       = placement.GroupMapping
	ApplicationMapping = placement.ApplicationMapping
)

// A Mapping is one entry of a mapping list, or one JSON rule.
type Mapping = placement.Mapping

// A MappingList is one of the placement rules that the scheduler asks in turn.
type MappingList = placement.MappingList

// Place follows the placement rules and ACLs for a submission. The Model returned is m, or a copy
// in which the auto-created queue exists.
func (m *Model) Place(s Submission) (Placement, *Model) {
	placed, after := m.master.Scheduler.Place(s)
	if after == m.master.Scheduler {
		return placed, m
	}
	grown := *m.master
	grown.Scheduler = after
	return placed, newModel(&grown)
}

// MappingLists returns the placement rules in force, in their order. Known is false if some could not be read.
func (m *Model) MappingLists() (lists []MappingList, known bool) {
	if s := m.master.Capacity(); s != nil {
		return s.Rules.MappingLists()
	}
	return nil, true
}

// ParseACL mirrors AccessControlList: the users end at the first space, and the groups follow.
func (m *Model) ParseACL(s Setting) ACL { return acl.Parse(m.master.Set, s) }

// QueueACL returns the queue's own SubmitACL or AdministerACL. Unset, it admits everyone on root and no one elsewhere.
func (m *Model) QueueACL(q *Queue, suffix string) ACL {
	return acl.OfQueue(m.master.Set, q, suffix)
}

// ChecksSubmitACLs reports whether queue ACLs decide who may submit.
func (m *Model) ChecksSubmitACLs() bool { return acl.ChecksSubmit(m.master.Set) }

// PriorityGrants returns the grants in a leaf's priority ACL, or why Hadoop cannot parse it.
func (m *Model) PriorityGrants(q *Queue) ([]PriorityGrant, *Refusal) {
	return acl.PriorityGrants(m.master.Set, q)
}
