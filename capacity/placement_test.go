package capacity

import (
	"slices"
	"strings"
	"testing"

	"caplint/internal/conftest"
	"caplint/xmlconf"
)

// placementTree has the leaves default, etl and team.alice; users creates its children from 3.1 on.
func placementTree(more ...string) []string {
	return slices.Concat([]string{
		"root.queues=default,etl,team,users", "root.default.capacity=25",
		"root.etl.capacity=25", "root.team.capacity=25", "root.users.capacity=25",
		"root.team.queues=alice", "root.team.alice.capacity=100",
		"root.users.auto-create-child-queue.enabled=true", "root.users.leaf-queue-template.capacity=50",
	}, more)
}

func placementModel(t testing.TB, hadoop string, pairs []string) *Model {
	t.Helper()
	m, err := Resolve(Input{Release: hadoop, Files: conftest.Files(pairs...),
		Nodes: []Nodes{{Count: 4, Size: Resource{MemoryMB: 8192, VCores: 8}}}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mapped(list string) string { return QueueMappingsKey + "=" + list }

func jsonRules(rules ...string) []string {
	text := strings.ReplaceAll(`{'rules': [{`+strings.Join(rules, "}, {")+"}]}", "'", `"`)
	return []string{MappingFormatKey + "=json", MappingJSONKey + "=" + text}
}

func refusalCodes(refusals []Refusal) string {
	var codes []string
	for _, r := range refusals {
		codes = append(codes, r.Code)
	}
	return strings.Join(codes, " ")
}

// A byRelease table gives the wanted result for each list of releases, such as "2.7 3.3".
type byRelease map[string]string

func (want byRelease) each(t *testing.T, name string, got func(t *testing.T, hadoop string) string) {
	for releases, result := range want {
		for hadoop := range strings.FieldsSeq(releases) {
			t.Run(name+"/"+hadoop, func(t *testing.T) {
				if got := got(t, hadoop); got != result {
					t.Errorf("got %q, want %q", got, result)
				}
			})
		}
	}
}

type placementStartCase struct {
	name  string
	pairs []string
	want  byRelease
}

func placementStartCases() []placementStartCase {
	const syntax, target, list, priority = "mapping-syntax", "mapping-target", "placement-rule-list", "priority-acl-syntax"
	one := func(pair string) []string { return []string{pair} }
	grant := func(text string) []string { return one("root.etl.acl_application_max_priority=" + text) }
	return []placementStartCase{
		{"two parts", one(mapped("u:alice")), byRelease{"2.5": "", "2.6 3.3 3.5": syntax}},
		{"empty parts drop out", one(mapped("u::alice: etl ,,")), byRelease{"2.7 3.3 3.5": ""}},
		{"upper-case prefix", one(mapped("U:alice:etl")), byRelease{"2.7 3.3 3.5": syntax}},
		{"line ends as separators", one(mapped("u:a:etl\nu:b:etl")), byRelease{"2.7": syntax, "2.10 3.3 3.5": ""}},
		{"missing queue", one(mapped("g:ops:batch")), byRelease{"2.6 2.10 3.2 3.3 3.5": target}},
		{"parent queue", one(mapped("g:ops:team")), byRelease{"2.6 3.2 3.3 3.5": target}},
		{"full path", one(mapped("g:ops:root.etl")), byRelease{"2.10 3.0": target, "3.1 3.3 3.5": ""}},
		{"short parent and leaf", one(mapped("g:ops:team.alice")), byRelease{"3.2 3.5": "", "2.10 3.3": target}},
		{"variable below a plain parent", one(mapped("u:%user:team.%user")), byRelease{"2.10 3.2 3.3": target, "3.4.1": ""}},
		{"variable below a leaf", one(mapped("u:%user:etl.%user")), byRelease{"3.3 3.5": target}},
		{"managed parent by path", one(mapped("u:%user:root.users.%user")), byRelease{"3.2": target, "3.3 3.5": ""}},
		{"group as parent", one(mapped("u:%user:%primary_group.%user")), byRelease{"3.2": target, "3.3 3.5": ""}},
		{"secondary group", one(mapped("u:%user:%secondary_group")), byRelease{"2.10 3.2": target, "3.3 3.5": ""}},
		{"application variable", []string{PlacementRulesKey + "=app-name", AppNameMappingsKey + "=%application:%application"},
			byRelease{"2.10 3.0": list, "3.1 3.3": target, "3.5": ""}},
		{"application list that is not enabled", one(AppNameMappingsKey + "=job:batch"), byRelease{"3.1 3.3": "", "3.4.1": target}},
		{"user list that is not enabled",
			[]string{PlacementRulesKey + "=app-name", mapped("u:a:batch")}, byRelease{"3.2 3.5": target, "3.3": ""}},
		{"rule twice", one(PlacementRulesKey + "=user-group,user-group"), byRelease{"2.8 2.10": "", "3.1 3.5": list}},
		{"rule after a space", one(PlacementRulesKey + "=user-group, app-name"), byRelease{"3.3 3.5": list}},
		{"rule by class", one(PlacementRulesKey + "=" + placementPackage + "UserGroupMappingPlacementRule"),
			byRelease{"2.9 3.5": list, "2.10 3.3": ""}},
		{"workflow priority", one(SchedulerPrefix + "workflow-priority-mappings=w:root.etl:high"),
			byRelease{"2.9 3.0": "", "2.10 3.1 3.5": syntax}},
		{"format in upper case", one(MappingFormatKey + "=JSON"), byRelease{"3.3": "", "3.4.1": syntax}},
		{"broken JSON", []string{MappingFormatKey + "=json", MappingJSONKey + `={"rules": [],}`}, byRelease{"3.5": syntax}},
		{"text after the JSON", []string{MappingFormatKey + "=json", MappingJSONKey + `={"rules": []} }`}, byRelease{"3.5": ""}},
		{"rules that are null", []string{MappingFormatKey + "=json", MappingJSONKey + `={"rules": null}`}, byRelease{"3.5": syntax}},
		{"scalars as strings", jsonRules(`'type':'user','matches':7,'policy':'user','create':'false','extra':[]`), byRelease{"3.5": ""}},
		{"every rule is checked", jsonRules(`'type':'group','matches':'*','policy':'user'`, `'type':'user','matches':'a','policy':'custom'`,
			`'type':'User','matches':'a','policy':'user'`), byRelease{"3.5": "mapping-syntax mapping-syntax mapping-syntax"}},
		{"list to match", jsonRules(`'type':'user','matches':['a'],'policy':'user'`), byRelease{"3.5": syntax}},
		{"missing parent", jsonRules(`'type':'user','matches':'*','policy':'user','parentQueue':'root.staff'`), byRelease{"3.5": target}},
		{"empty part", jsonRules(`'type':'user','matches':'*','policy':'user','parentQueue':'root.users.'`), byRelease{"3.5": target}},
		{"default queue is not checked",
			jsonRules(`'type':'user','matches':'*','policy':'setDefaultQueue','value':'none'`), byRelease{"3.5": ""}},
		{"priority without maximum", grant("[user=a default_priority=1]"), byRelease{"2.8": "", "2.9 3.5": priority}},
		{"priority without names", grant("[max_priority=1]"), byRelease{"2.10 3.5": priority}},
		{"priority with unknown part", grant("[users=a max_priority=1]"), byRelease{"3.3": priority}},
		{"priority with a comma", grant("[user=a max_priority=1, default_priority=1]"), byRelease{"3.3": priority}},
		{"priority without brackets", grant("user=a nonsense=1"), byRelease{"3.3": ""}},
	}
}

func TestPlacementAtStartUp(t *testing.T) {
	for _, c := range placementStartCases() {
		c.want.each(t, c.name, func(t *testing.T, hadoop string) string {
			return refusalCodes(placementModel(t, hadoop, placementTree(c.pairs...)).Refusals)
		})
	}
}

type placeCase struct {
	name  string
	pairs []string
	// job is USER:GROUP,GROUP:QUEUE:APPLICATION.
	job  string
	want byRelease
}

func placeCases() []placeCase {
	const missing, stopped, denied, rejected = "job-queue-missing", "job-queue-stopped", "job-acl-denied", "mapping-rejects-job"
	const override, acls = MappingOverrideKey + "=true", ACLEnableKey + "=true"
	of := func(pairs ...string) []string { return pairs }
	closed := func(pairs ...string) []string {
		return append(pairs, "root.acl_submit_applications= ", "root.acl_administer_queue= ")
	}
	twin := func(pairs ...string) []string {
		return append(pairs, "root.team.queues=alice,etl", "root.team.alice.capacity=50", "root.team.etl.capacity=50")
	}
	flexible := func(pairs ...string) []string {
		return append(pairs, "root.team.auto-queue-creation-v2.enabled=true", "root.team.alice.capacity=1w")
	}
	return []placeCase{
		{"by path", nil, "bob:staff:root.etl:", byRelease{"2.7 3.2": missing, "3.3 3.5": "root.etl"}},
		{"parent", nil, "bob:staff:team:", byRelease{"2.2 3.5": missing}},
		{"ambiguous", twin(), "bob:staff:etl:", byRelease{"3.3 3.5": missing}},
		{"stopped parent", of("root.team.state=STOPPED"), "bob:staff:alice:", byRelease{"2.7 2.10 3.5": stopped}},
		{"first match wins", of(mapped("g:ops:etl,u:bob:alice")), "bob:staff,ops::",
			byRelease{"2.5": "root.default", "2.6 2.10 3.3 3.5": "root.etl"}},
		{"own queue wins", of(mapped("u:bob:etl")), "bob:staff:alice:", byRelease{"2.7 3.3 3.5": "root.team.alice"}},
		{"override", of(mapped("u:bob:etl"), override), "bob:staff:alice:", byRelease{"2.7 3.3 3.5": "root.etl"}},
		{"user with no queue", of(mapped("u:%user:%user,u:bob:etl")),
			"bob:staff::", byRelease{"2.7 3.2": missing, "3.3 3.5": "root.default"}},
		{"primary group of one user", of(mapped("u:bob:%primary_group")),
			"bob:etl::", byRelease{"2.10 3.2": missing, "3.3 3.5": "root.etl"}},
		{"user of a group", of(mapped("g:ops:%user")), "alice:ops::", byRelease{"2.10": missing, "3.1 3.3 3.5": "root.team.alice"}},
		{"secondary group", of(mapped("u:%user:%secondary_group")), "bob:alice,ops,etl::", byRelease{"3.3 3.5": "root.etl"}},
		{"group as parent", of(mapped("u:%user:%primary_group.%user")), "bob:team::", byRelease{"3.3": rejected, "3.5": "root.default"}},
		{"path in a mapping", of(mapped("u:bob:root.etl")), "bob:staff::", byRelease{"3.1 3.2": missing, "3.3 3.5": "root.etl"}},
		{"path to an ambiguous name", twin(mapped("u:bob:root.team.etl")),
			"bob:staff::", byRelease{"3.3": missing, "3.5": "root.team.etl"}},
		{"created", of(mapped("u:%user:users.%user")), "bob:staff::", byRelease{"3.1 3.3 3.5": "root.users.bob"}},
		{"created name is taken", of(mapped("u:%user:users.%user")),
			"alice:staff::", byRelease{"3.2 3.3": "root.team.alice", "3.5": "root.users.alice"}},
		{"created name is ambiguous", twin(mapped("u:%user:users.%user")),
			"etl:staff::", byRelease{"3.3": missing, "3.5": "root.users.etl"}},
		{"created name in another case", of(mapped("u:%user:users.%user"), override),
			"bob:staff:Bob:", byRelease{"3.1 3.2 3.3": missing, "3.5": "root.users.bob"}},
		{"job names the last part of the path", of(mapped("u:bob:users.etl"), override),
			"bob:staff:etl:", byRelease{"3.5": "root.users.etl"}},
		{"dots in a user's name", of(mapped("u:%user:users.%user")),
			"b.ob:staff::", byRelease{"3.3": "root.users.b.ob", "3.5": "root.users.b_dot_ob"}},
		{"managed queue without a mapping", nil, "bob:staff:root.users.bob:", byRelease{"3.3 3.5": missing}},
		{"flexible queue without a mapping", flexible(), "bob:staff:root.team.x.y:", byRelease{"3.4.1": "root.team.x.y"}},
		{"new queue below a short name", flexible(), "bob:staff:team.x:", byRelease{"3.5": missing}},
		{"application name",
			of(PlacementRulesKey+"=app-name,user-group", AppNameMappingsKey+"=nightly:etl", mapped("u:bob:alice")), "bob:staff::nightly",
			byRelease{"3.2 3.5": "root.team.alice", "3.3": "root.etl"}},
		{"skip to the next rule", jsonRules(`'type':'user','matches':'*','policy':'user'`,
			`'type':'group','matches':'ops','policy':'custom','customPlacement':'etl'`),
			"bob:ops::", byRelease{"3.5": "root.etl"}},
		{"fallback rejects",
			jsonRules(`'type':'user','matches':'*','policy':'user','parentQueue':'users','create':false,'fallbackResult':'reject'`),
			"bob:ops::", byRelease{"3.5": rejected}},
		{"new default", jsonRules(`'type':'user','matches':'*','policy':'setDefaultQueue','value':'root.team.%user'`,
			`'type':'user','matches':'*','policy':'specified','fallbackResult':'placeDefault'`),
			"alice:ops::", byRelease{"3.5": "root.team.alice"}},
		{"two new levels", flexible(jsonRules(`'type':'user','matches':'*','policy':'primaryGroupUser','parentQueue':'root.team'`)...),
			"bob:ops::", byRelease{"3.5": "root.team.ops.bob"}},
		{"star is a name for applications", jsonRules(`'type':'application','matches':'*','policy':'reject'`),
			"bob:ops::job", byRelease{"3.5": "root.default"}},
		{"ACLs without the switch", closed(), "bob:staff:etl:", byRelease{"2.4 2.7 2.8": denied, "2.9 3.5": "root.etl"}},
		{"open through root", of(acls, "root.acl_submit_applications= ", "root.etl.acl_submit_applications=alice"),
			"bob:staff:etl:", byRelease{"2.7 3.5": "root.etl"}},
		{"group of a parent", closed(acls, "root.team.acl_administer_queue= ops"),
			"bob:staff,ops:alice:", byRelease{"2.7 3.5": "root.team.alice"}},
		{"space after a comma", closed(acls, "root.etl.acl_submit_applications=alice, bob"),
			"bob:staff:etl:", byRelease{"2.7 3.5": denied}},
		{"star for the groups", closed(acls, "root.etl.acl_submit_applications=alice *"),
			"bob:staff:etl:", byRelease{"2.4": denied, "2.5 3.5": "root.etl"}},
		{"ACL of a template",
			closed(acls, mapped("u:%user:users.%user"), "root.users.leaf-queue-template.acl_submit_applications=bob"), "bob:staff::",
			byRelease{"3.3": denied, "3.5": "root.users.bob"}},
		{"no priority granted",
			of(acls, "root.etl.acl_application_max_priority=[group=staff max_priority=0 default_priority=0]"), "bob:staff:etl:",
			byRelease{"2.8": "root.etl", "2.10 3.5": denied}},
		{"no default priority", of(acls, "root.etl.acl_application_max_priority=[user=bob max_priority=0]"),
			"bob:staff:etl:", byRelease{"2.10 3.5": denied}},
	}
}

func placeOutcome(m *Model, job string) (string, Placement) {
	f := strings.Split(job, ":")
	p, _ := m.Place(Submission{User: f[0], Groups: strings.Split(f[1], ","), Queue: f[2], Application: f[3]})
	switch {
	case p.Refusal != nil:
		return p.Refusal.Code, p
	case p.Queue == nil:
		return "unknown", p
	}
	return p.Queue.Path, p
}

func TestPlace(t *testing.T) {
	for _, c := range placeCases() {
		c.want.each(t, c.name, func(t *testing.T, hadoop string) string {
			got, _ := placeOutcome(placementModel(t, hadoop, placementTree(c.pairs...)), c.job)
			return got
		})
	}
}

func TestPlaceCitesTheLineOfTheMapping(t *testing.T) {
	m := placementModel(t, "3.3", append([]string{mapped("u:a:etl,\nu:bob:etl")}, placementTree()...))
	if _, p := placeOutcome(m, "bob:staff::"); !strings.Contains(p.Steps[0], "u:bob:etl (capacity-scheduler.xml:3)") {
		t.Errorf("steps: %q", p.Steps)
	}
}

func TestPlaceWithoutUserSkipsMappingsAndACLs(t *testing.T) {
	m := placementModel(t, "2.7", placementTree(mapped("u:%user:etl"), "root.acl_submit_applications= ", "root.acl_administer_queue= "))
	if p, _ := m.Place(Submission{}); p.Refusal != nil || p.Queue.Path != "root.default" {
		t.Errorf("got %+v", p)
	}
}

func TestForeignPlacementRuleIsUnknown(t *testing.T) {
	m := placementModel(t, "3.3", placementTree(PlacementRulesKey+"=com.example.Rule"))
	if got, _ := placeOutcome(m, "bob:staff::"); got != "unknown" || m.Starts != Yes {
		t.Errorf("got %s, starts %v", got, m.Starts)
	}
}

func TestJSONRulesInAFile(t *testing.T) {
	files := Files(conftest.Files(placementTree(MappingFormatKey+"=json", MappingJSONFileKey+"=/etc/hadoop/rules.json")...))
	m, _ := Resolve(Input{Release: "3.5", Files: files})
	if got, _ := placeOutcome(m, "bob:staff::"); got != "unknown" || m.Starts != Unknown {
		t.Errorf("without the file: got %s, starts %v", got, m.Starts)
	}
	files[MappingRulesJSON] = &xmlconf.Document{Source: &xmlconf.Source{Path: "rules.json",
		Text: "{\"rules\": [\n" + `{"type": "user", "matches": "bob", "policy": "custom", "customPlacement": "etl"}]}`}}
	m, _ = Resolve(Input{Release: "3.5", Files: files})
	if got, p := placeOutcome(m, "bob:staff::"); got != "root.etl" || !strings.Contains(p.Steps[0], "rule 1 (rules.json:2)") {
		t.Errorf("with the file: got %s, steps %q", got, p.Steps)
	}
}

// FuzzPlacement feeds a text to one of the parsers of mappings and ACLs, and places a job by what it accepts.
func FuzzPlacement(f *testing.F) {
	seeds := [][2]string{
		{QueueMappingsKey, "u:%user:users.%user,g:ops:etl"},
		{AppNameMappingsKey, "%application:root.users.%application"},
		{MappingJSONKey,
			`{"rules":[{"type":"user","matches":"*","policy":"custom","customPlacement":"root.%secondary_group.%user","create":1}]}`},
		{PlacementRulesKey, "app-name,com.example.Rule"},
		{SchedulerPrefix + "root." + SubmitACL, "alice,bob ops"},
		{SchedulerPrefix + "root.etl." + PriorityACL, "[user=a group=ops max_priority=2 default_priority=1]"},
	}
	releases := []string{"3.2", "3.3", "3.5"}
	for i := range len(seeds) * len(releases) {
		f.Add(uint8(i), seeds[i%len(seeds)][1], "etl")
	}
	tree := conftest.Files(placementTree(ACLEnableKey+"=true", MappingOverrideKey+"=true", PlacementRulesKey+"=user-group,app-name")...)
	f.Fuzz(func(t *testing.T, choice uint8, text, queue string) {
		key, hadoop := seeds[int(choice)%len(seeds)][0], releases[int(choice)/len(seeds)%len(releases)]
		overrides := map[string]string{key: text}
		if key == MappingJSONKey {
			overrides[MappingFormatKey] = "json"
		}
		m, err := Resolve(Input{Release: hadoop, Files: tree, Overrides: overrides})
		if err != nil {
			t.Fatal(err)
		}
		p, _ := m.Place(Submission{User: "bob", Groups: []string{"ops", "etl"}, Queue: queue, Application: queue})
		if p.Refusal == nil && p.Queue != nil && !p.Queue.Leaf {
			t.Errorf("%s=%q on %s: placed in the parent %s", key, text, hadoop, p.Queue.Path)
		}
	})
}
