package rules

import (
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
	"caplint/rules/internal/queues"
)

func TestPlacementRules(t *testing.T) {
	const mappings, submit = capacity.QueueMappingsKey + "=", "root.etl.acl_submit_applications="
	rules := func(text string) []string {
		return []string{
			capacity.MappingFormatKey + "=json", capacity.MappingJSONKey + `={"rules":[` + strings.ReplaceAll(text, "'", `"`) + "]}",
		}
	}
	guarded := func(pairs ...string) []string {
		return append([]string{"yarn.acl.enable=true", "yarn.admin.acl=yarn", "root.acl_submit_applications= ",
			"root.acl_administer_queue= "}, pairs...)
	}
	for _, c := range []struct {
		name, hadoop string
		pairs        []string
		want         string
	}{
		{"one user twice", "2.7", []string{mappings + "u:a:etl,g:a:etl,u:a:default"}, "warning mapping-never-matches"},
		{"star as a user", "3.3", []string{mappings + "u:*:etl"}, "warning mapping-never-matches"},
		{"rule after one that may skip", "3.5",
			rules("{'type':'user','matches':'*','policy':'user'},{'type':'user','matches':'a','policy':'reject'}"), ""},
		{"rule after one that cannot fail", "3.5",
			rules("{'type':'user','matches':'*','policy':'custom','customPlacement':'etl'}," +
				"{'type':'user','matches':'a','policy':'reject'}"),
			"warning mapping-never-matches"},
		{"variable that is not replaced", "3.3", []string{mappings + "u:a:%user"}, "warning mapping-misses-queue"},
		{"variable that is replaced", "3.5", []string{mappings + "u:a:%user"}, ""},
		{"missing default of a rule", "3.5", rules("{'type':'user','matches':'*','policy':'setDefaultQueue','value':'none','comment':''}"),
			"warning mapping-misses-queue"},
		{"application names not enabled", "3.2", []string{capacity.AppNameMappingsKey + "=job:etl"}, "warning mapping-ignored"},
		{"list beside JSON", "3.5", append(rules(""), mappings+"u:a:etl"), "warning mapping-ignored"},
		{"path before 3.3", "3.2", []string{"mapreduce.job.queuename=root.etl"}, "error job-queue-missing"},
		{"Tez's queue", "3.3", []string{"tez.queue.name=none"}, "error job-queue-missing"},
		{"queue that mappings override", "3.3",
			[]string{"mapreduce.job.queuename=none", mappings + "u:%user:etl", capacity.MappingOverrideKey + "=true"}, ""},
		{"default stopped on purpose", "3.3", []string{"root.default.state=STOPPED"}, "info default-queue-unusable"},
		{"default stopped through root", "3.3", []string{"root.state=STOPPED", "mapreduce.framework.name=yarn"},
			"warning default-queue-unusable"},
		{"indented ACL", "3.3", guarded(submit + "\n    alice\n  "), "warning acl-misread"},
		{"two spaces", "3.3", guarded(submit + "alice ops dev"), "warning acl-misread"},
		{"star in a list", "3.3", guarded(submit + "alice,*"), "warning acl-misread"},
		{"star for the groups", "3.3", guarded(submit + "alice *"), "warning acl-misread"},
		{"groups alone, spaced", "3.3", guarded(submit + " ops, dev"), ""},
		{"empty ACL on root", "3.3", []string{"yarn.acl.enable=true", "root.acl_submit_applications=", submit + "alice"},
			"warning acl-misread"},
		{"groups first in a priority ACL", "3.3",
			guarded("root.etl.acl_application_max_priority=[group=ops max_priority=1 default_priority=0]"), "warning acl-misread"},
		{"open through the queue's own administrators", "3.3",
			guarded(submit+"alice", "root.etl.acl_administer_queue=*"), "warning acl-left-open"},
		{"open without the switch, where none is needed", "2.7", []string{submit + "alice"}, "warning acl-left-open"},
		{"everyone is an administrator", "3.3", guarded("yarn.admin.acl=*"), "warning acl-left-open"},
		{"no yarn-site.xml to look at", "3.3", []string{submit + "alice"}, "info acl-not-enabled"},
	} {
		pairs := slices.Concat([]string{"root.queues=default,etl", "root.default.capacity=50", "root.etl.capacity=50"}, c.pairs)
		m, err := capacity.Resolve(capacity.Input{Release: c.hadoop, Files: conftest.Files(pairs...)})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range lint.Run(m, linked(queues.PlacementRules())) {
			got = append(got, f.Severity.String()+" "+f.Rule)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
