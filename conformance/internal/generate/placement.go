package generate

import (
	"encoding/json"
	"strings"

	"caplint/conformance/internal/question"
)

var (
	users        = []string{"alice", "bob", "carol", "dave", "etl", "e.smith"}
	groups       = []string{"dev", "ops", "etl", "staff", "ml"}
	applications = []string{"report", "batch", "adhoc", "job"}
)

func (d *draft) placement() {
	d.cluster(3)
	d.tree(65)
	if d.chance(85) {
		d.mappings()
	}
	if d.chance(45) {
		d.acls()
	}
	if d.chance(6) {
		pick(d, mappingFaults...)(d)
	}
	for _, i := range d.Perm(len(users))[:3] {
		s := question.Submission{User: users[i], Queue: "default", Application: pick(d, applications...)}
		for _, g := range d.Perm(len(groups))[:d.between(1, 3)] {
			s.Groups = append(s.Groups, groups[g])
		}
		if d.chance(55) {
			creator := d.anyCreator()
			s.Queue = pick(d, d.refer(d.anyLeaf()), d.refer(d.anyLeaf()), d.refer(d.anyLeaf()), d.refer(d.anyQueue()), "missing",
				creator.path()+".fresh", d.refer(creator)+".fresh", creator.path()+".team.fresh")
		}
		d.Submissions = append(d.Submissions, s)
	}
	d.root.write(d.Files)
}

// refer names a queue, by its path where the release takes one.
func (d *draft) refer(q *queue) string {
	if d.repeatedNames && d.chance(60) || d.chance(3) {
		return q.path()
	}
	return q.name
}

func (d *draft) mappings() {
	if d.chance(35) {
		d.scheduler("queue-mappings-override.enable", true)
	}
	if d.weights && d.chance(50) {
		d.jsonRules(d.jsonRule)
		return
	}
	var rules []string
	for range d.between(1, 3) {
		rules = append(rules, d.legacyRule())
	}
	d.scheduler("queue-mappings", strings.Join(rules, pick(d, ",", ",", ", ")))
	if d.managedParents && d.chance(12) {
		d.yarn("yarn.scheduler.queue-placement-rules", pick(d, "app-name", "user-group,app-name", "app-name,user-group"))
		d.Files.Set(schedulerFile, "yarn.scheduler.queue-placement-rules.app-name",
			pick(d, pick(d, applications...)+":"+d.refer(d.anyLeaf()), "%application:%application",
				"report:"+d.refer(d.anyCreator())+".%application"))
	}
}

func (d *draft) legacyRule() string {
	source := pick(d, "u:"+pick(d, users...), "u:"+pick(d, users...), "g:"+pick(d, groups...), "g:"+pick(d, groups...), "u:%user")
	if creator := d.anyCreator(); creator.creates && d.chance(50) {
		return source + ":" + d.refer(creator) + "." + pick(d, "%user", "%user", "%user", "%primary_group", "made")
	}
	if source == "u:%user" {
		return source + ":" + pick(d, "%user", "%user", "%primary_group", "%primary_group", "%secondary_group", "%primary_group.%user",
			"%secondary_group.%user", d.refer(d.anyParent())+".%user", d.refer(d.anyLeaf()))
	}
	leaf := d.anyLeaf()
	if d.chance(5) {
		return source + ":" + pick(d, "%user", leaf.parent.name+"."+leaf.name)
	}
	return source + ":" + d.refer(leaf)
}

func (d *draft) jsonRules(rule func() map[string]any) {
	var rules []map[string]any
	for range d.between(1, 3) {
		rules = append(rules, rule())
	}
	text, _ := json.Marshal(map[string]any{"rules": rules}) // Strings and booleans cannot fail.
	d.scheduler("mapping-rule-format", "json")
	d.scheduler("mapping-rule-json", string(text))
}

func (d *draft) jsonRule() map[string]any {
	rule := pick(d,
		map[string]any{"type": "user", "matches": "*"},
		map[string]any{"type": "user", "matches": "*"},
		map[string]any{"type": "user", "matches": pick(d, users...)},
		map[string]any{"type": "group", "matches": pick(d, groups...)},
		map[string]any{"type": "application", "matches": pick(d, applications...)})
	policy := pick(d, "specified", "specified", "reject", "defaultQueue", "user", "user", "primaryGroup", "secondaryGroup",
		"primaryGroupUser", "secondaryGroupUser", "applicationName", "setDefaultQueue", "custom", "custom")
	rule["policy"] = policy
	parent := d.anyCreator()
	if !parent.creates {
		parent = parent.parent
	}
	switch policy {
	case "specified", "reject", "defaultQueue":
	case "setDefaultQueue":
		rule["value"] = d.refer(d.anyLeaf())
	case "custom":
		rule["customPlacement"] = pick(d, d.refer(d.anyLeaf()), parent.path()+".%user",
			parent.path()+".%primary_group.%user", parent.path()+".%specified", "%default")
	default:
		if d.chance(75) {
			rule["parentQueue"] = d.refer(parent)
		}
	}
	if d.chance(50) {
		rule["fallbackResult"] = pick(d, "skip", "reject", "placeDefault")
	}
	if d.chance(30) {
		rule["create"] = d.chance(50)
	}
	return rule
}

func (d *draft) acls() {
	acl := func() string {
		return pick(d, " ", "*", pick(d, users...), pick(d, users...)+","+pick(d, users...), " "+pick(d, groups...),
			pick(d, users...)+" "+pick(d, groups...)+","+pick(d, groups...), pick(d, users...)+", "+pick(d, users...))
	}
	if d.chance(88) {
		d.yarn("yarn.acl.enable", true)
	}
	if d.chance(50) {
		d.yarn("yarn.admin.acl", pick(d, "yarn", "yarn", "alice", " ops"))
	}
	for _, key := range []string{"acl_submit_applications", "acl_administer_queue"} {
		if d.chance(88) {
			d.root.set(key, pick(d, " ", " ", " ", "yarn", acl()))
		}
		for _, q := range d.root.all()[1:] {
			if d.chance(45) {
				q.set(key, acl())
			}
			if q.creates && d.chance(40) {
				template := pick(d, "leaf-queue-template.", "auto-queue-creation-v2.template.", "auto-queue-creation-v2.leaf-template.")
				q.set(template+key, acl())
			}
		}
	}
}
