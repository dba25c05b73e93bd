package embedded

import "testing"

// The answers for Compose are those of docker compose config.
func TestExpand(t *testing.T) {
	type answer struct {
		plain, variable string
		refused         bool
	}
	for _, c := range []struct {
		by    expansion
		value string
		want  answer
	}{
		{compose, "$${a.b}", answer{plain: "${a.b}"}},
		{compose, "a$ b $1 $", answer{plain: "a$ b $1 $"}},
		{compose, "$(X)", answer{plain: "$(X)"}},
		{compose, "$NAME-x", answer{"$NAME-x", "NAME", false}},
		{compose, "${lower:-2048}", answer{"${lower:-2048}", "lower", false}},
		{compose, "$$$X", answer{"$$$X", "X", false}},
		{compose, "${yarn.a}", answer{"${yarn.a}", "", true}},
		{anyEnvFile, "${yarn.a}", answer{plain: "${yarn.a}"}},
		{quoted, "$$X $X", answer{plain: "$$X $X"}},
		{kubernetes, "$$(X) $X", answer{plain: "$(X) $X"}},
		{kubernetes, "$(X)", answer{"$(X)", "X", false}},
		{otherTool, "$$ ${yarn.a}", answer{plain: "$$ ${yarn.a}"}},
	} {
		var got answer
		if got.plain, got.variable, got.refused = c.by.expand(c.value); got != c.want {
			t.Errorf("%d on %q: got %+v, want %+v", c.by, c.value, got, c.want)
		}
	}
}

func TestSettingOfVariable(t *testing.T) {
	for variable, want := range map[string]string{
		"YARN-SITE.XML_yarn.a_b":                        "yarn-site.xml yarn.a_b",
		"yarn-site_xml.yarn.a":                          "yarn-site.xml yarn.a",
		"YARN-SITE.XML!XML_yarn.a":                      "yarn-site.xml yarn.a",
		"YARN_CONF_yarn_a___b__c":                       "yarn-site.xml yarn.a-b_c",
		"MAPRED_SITE_XML_mapreduce_jobhistory_done_dir": "mapred-site.xml mapreduce.jobhistory.done-dir",
		"YARN_SITE.XML_yarn.a":                          " ",
		"yarn-site.xml.j2":                              " ",
		"YARN_CONF_DIR":                                 " ",
		"YARN_SITE_XML_PATH":                            " ",
	} {
		if file, key := settingOfVariable(variable); file+" "+key != want {
			t.Errorf("%s: got %q and %q, want %q", variable, file, key, want)
		}
	}
}
