package secret

import (
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/xmlconf"
)

func TestKey(t *testing.T) {
	for key, want := range map[string]bool{
		"ssl.server.keystore.password": true, "javax.jdo.option.ConnectionPassword": true, "fs.s3a.secret.key": true,
		"fs.s3n.awsSecretAccessKey": true, "fs.azure.account.key.me.blob.core.windows.net": true, "hadoop.zk.auth": true,
		"CORE_CONF_fs_s3a_secret_key": true, "spark.authenticate.secret": true, "fs.adl.oauth2.refresh.token": true,
		"ha.zookeeper.auth": true, "fs.s3a.session.token": true, "fs.gs.auth.service.account.private.key.id": true,
		"spark.kafka.sasl.jaas.config": true, "db_password_prod": true, "fs.azure.account.oauth2.client.secret.me.dfs": true,
		"hadoop.security.auth": false, "hadoop.security.authorization": false, "spark.authenticate.secret.file": false,
		"hadoop.security.credential.provider.path": false, "yarn.resourcemanager.keytab": false, "hadoop.ssl.password.file": false,
		"yarn.resourcemanager.delegation.token.max-lifetime": false, "yarn.scheduler.capacity.root.secret.capacity": false,
	} {
		if Key(key) != want {
			t.Errorf("Key(%q) is not %v", key, want)
		}
	}
}

func TestInline(t *testing.T) {
	for text, want := range map[string]string{
		"-Xmx1g -Dtrust.password=abc -ea":     "-Xmx1g -Dtrust.password=" + Mask + " -ea",
		`-Dpassword="a b" -ea`:                `-Dpassword="` + Mask + `" -ea`,
		"jdbc:mysql://me:abc@db/x":            "jdbc:mysql://me:" + Mask + "@db/x",
		"JAVA_OPTS=-Ddb.password=abc":         "JAVA_OPTS=-Ddb.password=" + Mask,
		"jdbc:oracle:thin:scott/abc@h:1521:x": "jdbc:oracle:thin:scott/" + Mask + "@h:1521:x",
		"s3a://AK:a/b@c@bucket/x":             "s3a://AK:" + Mask + "@bucket/x",
		"https://abc@git/x abfs://c@a/x":      "https://" + Mask + "@git/x abfs://c@a/x",
		"hdfs://a:8020/user/kim@REALM":        "hdfs://a:8020/user/kim@REALM",
		"https://a/b?sv=1&sig=abc":            "https://a/b?sv=1&sig=" + Mask,
		"DB_PASS=a,b,HOME=/x":                 "DB_PASS=" + Mask + ",HOME=/x",
		"run --password abc --user me":        "run --password " + Mask + " --user me",
		`{"token": "a b", "n": 1}`:            `{"token": "` + Mask + `", "n": 1}`,
		"digest:me:abc":                       "digest:me:" + Mask,
		"unexpected token: x at hdfs://a:1":   "unexpected token: x at hdfs://a:1",
	} {
		if got := Inline(text); got != want {
			t.Errorf("Inline(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzMaskingKeepsLines(f *testing.F) {
	f.Add("<name>a.password</name>\n<value>x\ny</value>\npassword: z\n")
	f.Fuzz(func(t *testing.T, text string) {
		masked := hide(text, 0, len(text), merged(scanText(text, span{0, len(text)}, nil)))
		if strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Errorf("%q became %q", text, masked)
		}
	})
}

func FuzzMasker(f *testing.F) {
	f.Add(`<configuration><property><name>pwd</name><value>${b}</value></property><property name="c" value="x://a:b@c"/>`)
	f.Add("digest:")
	f.Add("<!DOCTYPE a [<!ENTITY e 'x'>]><configuration><property><name>token</name><value>&e; --pass x digest:a:b</value></property>")
	f.Fuzz(func(t *testing.T, text string) {
		d := xmlconf.Parse("", []byte(text), xmlconf.Options{})
		m := NewMasker(capacity.Input{Files: capacity.Files{"": d}, Overrides: map[string]string{"b": text, text: "x"}})
		shown := m.Excerpt(xmlconf.Span{Source: d.Source, End: len(d.Source.Text)})
		if strings.Count(shown, "\n") != strings.Count(d.Source.Text, "\n") {
			t.Errorf("%q became %q", text, shown)
		}
		if value := m.Value(capacity.Setting{Key: "a.password", Value: text}); text != "" && value != Mask {
			t.Errorf("the password %q is shown as %q", text, value)
		}
	})
}

func TestFilterMasksAcrossWrites(t *testing.T) {
	m := NewMasker(capacity.Input{Overrides: map[string]string{"a.password": "one startColumn hunter22", "b.password": "2048"}})
	var out strings.Builder
	filter := NewFilter(&out, func() []*Masker { return []*Masker{m} })
	for _, piece := range []string{"  \"startColumn\": 2048,\none hun", "ter22 startColumn"} {
		if _, err := filter.Write([]byte(piece)); err != nil {
			t.Fatal(err)
		}
	}
	if want := "  \"startColumn\": 2048,\none " + Mask + " " + Mask; filter.Flush() != nil || out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
