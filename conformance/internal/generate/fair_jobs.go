package generate

import (
	"fmt"
	"slices"
	"strings"

	"caplint/conformance/internal/question"
)

// jobQueue names a declared leaf or, now and then, one that has to be created.
func (f *fairDraft) jobQueue() string {
	if f.chance(12) {
		return pick(f.draft, append(f.file.find((*element).isParent), f.top)...).path + ".newcomer"
	}
	return f.anyOf((*element).isLeaf).path
}

func (f *fairDraft) masterSize() question.Size {
	size := f.draft.size(2)
	size.VCores = pick[int64](f.draft, 1, 1, 1, 1, 2)
	return size
}

func (f *fairDraft) heartbeatSettings() {
	if f.chance(25) {
		f.yarn("yarn.scheduler.fair.assignmultiple", true)
		if f.chance(40) {
			f.yarn("yarn.scheduler.fair.dynamic.max.assign", false)
			f.yarn("yarn.scheduler.fair.max.assign", pick(f.draft, -1, 2, 3))
		}
	}
	if f.chance(8) {
		f.yarn("yarn.scheduler.fair.sizebasedweight", true)
	}
	if f.chance(10) {
		f.yarn("yarn.scheduler.fair.reservable-nodes", pick(f.draft, "0", "0.5", "1"))
		// Reservations are counted by host name, and all the harness's nodes are on one.
		f.yarn("yarn.scheduler.include-port-in-node-name", true)
	}
}

func (f *fairDraft) fairJob() {
	d := f.draft
	f.heartbeatSettings()
	if f.chance(10) {
		f.anyOf((*element).isLeaf).set(pick(d, "maxResources", "maxContainerAllocation"), pick(d, "memory-mb=16384", "16384 mb, 0 vcores"))
	}
	if f.chance(5) {
		f.anyOf((*element).isLeaf).set("schedulingPolicy", "drf")
	}
	job := &question.Job{Queue: f.jobQueue(), AM: f.masterSize(), Task: f.taskSize()}
	for range pick(d, 0, 0, 0, 0, 1, 2) {
		name := pick(d, job.Queue, f.anyOf((*element).isLeaf).path)
		if !slices.ContainsFunc(job.Running, func(r question.Running) bool { return r.Queue == name }) {
			job.Running = append(job.Running, question.Running{Queue: name, Count: f.between(1, 6)})
		}
	}
	slices.SortFunc(job.Running, func(a, b question.Running) int { return strings.Compare(a.Queue, b.Queue) })
	f.Job = job
}

func (f *fairDraft) fairJobs() {
	f.heartbeatSettings()
	f.Together = f.chance(60)
	for range f.between(2, 6) {
		f.Jobs = append(f.Jobs, question.BusyJob{
			Queue: f.jobQueue(), User: fmt.Sprint("u", f.IntN(4)), AM: f.masterSize(), Task: f.taskSize(),
			Containers: pick(f.draft, 2, 5, 10, 30, 1000, 1000),
		})
	}
}

// placementRules writes a list that Hadoop mostly takes, or sets the keys that stand for one.
func (f *fairDraft) placementRules() {
	d := f.draft
	if f.chance(25) {
		f.yarn("yarn.scheduler.fair.allow-undeclared-pools", f.chance(50))
		f.yarn("yarn.scheduler.fair.user-as-default-queue", f.chance(50))
		return
	}
	const existing = ` create="false"`
	policy := f.file.add("queuePlacementPolicy", "")
	defaultQueue := func() string {
		return pick(d, "", fmt.Sprintf(` queue="%s"`, strings.TrimPrefix(f.anyOf((*element).isQueue).path, pick(d, "", "root."))))
	}
	for range f.between(0, 3) {
		switch name := pick(d, "specified", "specified", "user", "primaryGroup", "secondaryGroupExistingQueue", "nestedUserQueue"); name {
		case "user", "primaryGroup":
			policy.addRule(name, existing)
		case "nestedUserQueue":
			nested := policy.addRule(name, pick(d, "", "", existing))
			parent := pick(d, "primaryGroup", "secondaryGroupExistingQueue", "default", "specified")
			nested.addRule(parent, pick(d, "", existing, existing)+defaultQueue())
		default:
			policy.addRule(name, pick(d, "", existing))
		}
	}
	policy.addRule(pick(d, "default", "default", "reject", "user", "primaryGroup"), defaultQueue())
}

func (f *fairDraft) fairSubmissions() {
	d := f.draft
	f.placementRules()
	if f.top != f.file && f.chance(50) {
		f.top.set("aclSubmitApps", pick(d, " ", "alice", " ops"))
		f.maybe(f.top, 85, "aclAdministerApps", pick(d, " ", "yarn", " ml"))
	}
	for _, q := range f.file.find(func(e *element) bool { return e.isQueue() && e != f.top }) {
		f.maybe(q, 40, pick(d, "aclSubmitApps", "aclSubmitApps", "aclAdministerApps"),
			pick(d, "*", " ", "alice,bob", "bob eng", " eng,ops", "alice, bob", "\n  alice\n", "j.doe ", " *"))
	}
	if f.chance(50) {
		f.yarn("yarn.acl.enable", true)
	}
	for _, user := range []string{"alice", "bob", "j.doe"} {
		groups := []string{"eng", "ops", "users", "ml", "data.sci"}
		f.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		path := f.anyOf((*element).isQueue).path
		queue := pick(d, "default", "default", "default", f.jobQueue(), f.jobQueue(), strings.TrimPrefix(f.jobQueue(), "root."), path,
			path[strings.LastIndexByte(path, '.')+1:], pick(d, "new", "new.leaf", path+".below", "root"))
		f.Submissions = append(f.Submissions, question.Submission{User: user, Groups: groups[:f.between(1, 3)], Queue: queue})
	}
}
