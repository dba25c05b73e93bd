package generate

import "strings"

// fairFault writes something odd into the allocation file, whatever the release. Hadoop takes much of it.
func (f *fairDraft) fairFault() {
	d := f.draft
	q, leaf, parent := f.anyOf((*element).isQueue), f.anyOf((*element).isLeaf), f.anyOf((*element).isParent)
	pick(d,
		func() {
			q.add(pick(d, "minResources", "maxResources", "maxResources", "maxChildResources"), f.oddAmount())
		},
		func() { q.add(pick(d, "minResources", "maxResources", "maxContainerAllocation"), f.oddAmount()) },
		func() { f.file.add("queueMaxResourcesDefault", f.oddAmount()) },
		func() {
			q.add(pick(d, "weight", "maxRunningApps", "maxAMShare", "minSharePreemptionTimeout", "fairSharePreemptionThreshold"),
				f.oddNumber())
		},
		func() {
			name := pick(d, "queueMaxAppsDefault", "userMaxAppsDefault", "queueMaxAMShareDefault", "fairSharePreemptionTimeout",
				"defaultFairSharePreemptionTimeout", "defaultFairSharePreemptionThreshold", "reservation-agent")
			f.file.add(name, f.oddNumber())
			if f.chance(30) {
				f.file.add(pick(d, name, "defaultFairSharePreemptionTimeout"), 3)
			}
		},
		func() { pick(d, q, parent).set(pick(d, "schedulingPolicy", "schedulingMode"), f.oddPolicy()) },
		func() {
			f.file.set(pick(d, "defaultQueueSchedulingPolicy", "defaultQueueSchedulingMode"), f.oddPolicy())
		},
		func() {
			q.add(pick(d, "aclSubmitApps", "aclAdministerApps", "aclListReservations"), pick(d, "", " ", "*", "<!-- none -->"))
		},
		func() {
			pick(d, parent, f.top).addQueue(pick(d, "a.b", " pad ", "", "root", "Root", "ROOT", "two words", "default", "etl"))
		},
		func() { f.file.addQueue(pick(d, "root", "Root", "stray")).add("weight", 2) },
		func() { f.top.addQueue("default").addQueue("below") },
		func() { parent.add("maxAMShare", "0.4") },
		func() { pick(d, leaf, leaf, parent).add("reservation", "") },
		func() {
			q.attributes = strings.TrimSuffix(q.attributes, ` type="parent"`) + pick(d, ` type="parent"`, ` type="leaf"`)
		},
		func() {
			pick(d, q, f.file).add(pick(d, "maxResource", "Weight", "minMaps", "xi:include", "queueMaxAppsDefault", "weight"), 3)
		},
		func() { q.add("queues", "").addQueue("wrapped") },
		func() { q.attributes = strings.Replace(q.attributes, "name=", "id=", 1) },
		func() {
			if f.chance(50) {
				f.file.name = pick(d, "configuration", "Allocations")
			} else {
				f.prolog = []string{pick(d, "<!DOCTYPE allocations>", "\n<?xml version=\"1.0\"?>", "<!-- a -- b -->",
					`<?xml version="1.0"?>`)}
			}
		},
		f.oddRules, f.oddRules,
	)()
}

func (f *fairDraft) oddAmount() string {
	return pick(f.draft, "16 gb, 4 vcores", "8192 MB, 4 VCORES", "8192  mb,  4  vcores", "8192.5 mb, 4.5 vcores", "8192 mb", "4 vcores",
		"-8192 mb, 4 vcores", "8192 mb, -1 vcores", "0 mb, 0 vcores", "8192 mb, 0 vcores", "8,192 mb, 4 vcores",
		"8192 mb, 4 vcores, 1 disks",
		"8192 mb; 4 vcores", "8192 mb, 4 vcores,", "8192mb4vcores", "8192 mb, 4 cores", "3000000000 mb, 4 vcores",
		"about 8192 mb, 4 vcores",
		"50%", "50 %", "150%", "0%", "-10%", "50% memory", "50% memory, 4 vcores", "50%, 50%", "50% mb, 50% vcores", "50.% Memory, 25% CPU",
		"memory-mb=8192", "vcores=4", "memory=8192, vcores=4", "memory-mb=8Gi, vcores=4", "memory-mb=50%, vcores=4", "vcores=50%",
		"memory-mb=8192, vcores=-1", "memory-mb=8192 vcores=4", "memory-mb=8192, vcores=4, yarn.io/gpu=1", "memory-mb=8192, vcores=4,",
		"memory-mb=8192 mb, vcores=4 vcores", "", " ", "8192", "${size}", "\n  8192 mb,\n  4 vcores\n")
}

func (f *fairDraft) oddNumber() string {
	return pick(f.draft, "", " ", "0", "-1", "-0.5", "2.0", "1.5", "1,5", "50%", "+3", " 4 ", "1e2", "2f", "0x10", "3000000", "ten", "${n}",
		"<![CDATA[5]]>", " <![CDATA[5]]>", "1<!-- or -->2", "<value>3</value>", "3<unit/>", "&#53;")
}

func (f *fairDraft) oddPolicy() string {
	return pick(f.draft, "fair", "drf", "drf", "fifo", "fifo", "FIFO", " Fair ", "capacity", "", "dominant",
		schedulerPackage+"fair.policies.FifoPolicy", schedulerPackage+"fair.policies.DominantResourceFairnessPolicy",
		schedulerPackage+"fair.policies.Missing")
}

// oddRules writes placement rules in any order and nesting.
func (f *fairDraft) oddRules() {
	d := f.draft
	policy := f.file.add("queuePlacementPolicy", pick(d, "", " "))
	anyRule := func(in *element) *element {
		return in.addRule(pick(d, "specified", "user", "primaryGroup", "secondaryGroupExistingQueue", "nestedUserQueue", "nestedUserQueue",
			"default", "default", "reject", pick(d, "user", "group", "", "Default")), pick(d, "", "", ` create="false"`, ` create=""`))
	}
	for range pick(d, 0, 1, 1, 2, 2, 3) {
		rule := anyRule(policy)
		if f.chance(10) || strings.Contains(rule.attributes, "nested") && f.chance(85) {
			anyRule(rule)
		}
		if f.chance(5) {
			rule.name = pick(d, "Rule", "policy")
		}
	}
}
