package cli

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"caplint/internal/conftest"
)

// secretRuns are the ways to run each command on a config, which is PATH. A command that reads none has an empty list.
var secretRuns = map[string][]string{
	"lint":       {"PATH --info", "PATH --diff --unsafe-fixes --info", "PATH --baseline out/baseline --update-baseline"},
	"queues":     {"PATH --wide"},
	"containers": {"PATH --explain"},
	"fit":        {"PATH --explain", "PATH --engine spark"},
	"diff":       {"clean PATH --info", "PATH clean --info"},
	"config":     {"PATH"},
	"recommend":  {"PATH", "PATH --node-memory 64g --node-cores 16"},
	"report":     {"PATH --info"},
	"simulate":   {"PATH --job default --job default,engine=spark"},
	"edit":       {"PATH --add etl=10", "PATH --set default=3w"},
	"convert":    {"PATH --out out/converted"},
	"rules":      {},
	"explain":    {},
}

// secretSettings hold a secret at each @.
var secretSettings = []string{
	"hadoop.security.group.mapping.ldap.bind.password=@", "ha.zookeeper.auth=digest:me:@", "fs.s3a.session.token=@",
	"javax.jdo.option.ConnectionPassword=a&@;<b", "spark.authenticate.secret=one @", "fs.azure.account.key.me.blob.core.windows.net=@==",
	"mapreduce.map.java.opts=-Xmx8g -Ddb.password=a&@;x", `spark.executor.extraJavaOptions=-Xmx8g -Dtrust.password="a @"`,
	"mapreduce.map.env=URL=jdbc:oracle:thin:scott/@%40h:1521:x", "fs.defaultFS=s3a://AKIA:a/@%40bucket",
	"javax.jdo.option.ConnectionURL=jdbc:mysql://db/hive?user=me&password=@", "yarn.app.mapreduce.am.env=A=1,DB_TOKEN=@,HOME=/x",
	"yarn.scheduler.minimum-allocation-mb=${db.password}\ndb.password=@", "mapreduce.map.cpu.vcores=${b}\nb=${db.password}\ndb.password=@",
	"ssl.server.keystore.password=${other}\nother=@",
}

// faults draw findings and fixes to the lines around the secret.
var faults = []string{
	"mapreduce.map.memory.mb=2048", "yarn.nodemanager.vmem-pmem-rato=4", "mapred.job.reduce.memory.mb=1500",
	"yarn.nodemanager.resource.cpu-vcores=many",
}

// A carrier writes settings as one kind of input, and returns the file's path and its text.
type carrier func(settings []string) (path, text string)

func siteFile(name string, layout ...string) carrier {
	return func(settings []string) (string, string) {
		return "conf/" + name, strings.NewReplacer(layout...).Replace(conftest.XML(settings...))
	}
}

func eachSetting(settings []string, separator string, write func(key, value string) string) string {
	var items []string
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		items = append(items, write(key, value))
	}
	return strings.Join(items, separator)
}

// playbook renders the variable settings, a list of one-key maps.
var playbook = map[string]string{
	"play/site.yml":                    "- hosts: all\n  roles: [hadoop]\n",
	"play/hosts":                       "[all]\nmaster\n",
	"play/roles/hadoop/tasks/main.yml": "- template: {src: yarn-site.xml.j2, dest: /etc/hadoop/conf/yarn-site.xml}\n",
	"play/roles/hadoop/templates/yarn-site.xml.j2": "<configuration>\n{% for pair in settings %}{% for key, value in pair.items() %}" +
		"<property><name>{{ key }}</name><value>{{ value }}</value></property>\n{% endfor %}{% endfor %}</configuration>\n",
}

func variablesFile(separator string) carrier {
	return func(settings []string) (string, string) {
		pairs := eachSetting(settings, separator, func(key, value string) string {
			return fmt.Sprintf("{%s: '%s'}", key, value)
		})
		return "play/group_vars/all.yml", "settings: [" + pairs + "]"
	}
}

var carriers = []carrier{
	siteFile("yarn-site.xml"), siteFile("core-site.xml", "\n", ""), siteFile("mapred-site.xml", "\n", ""),
	siteFile("hive-site.xml", "><", ">\n<"), siteFile("mapred-site.xml", "><", ">\r\n    <"),
	siteFile("yarn-site.xml", "</name>", "</name>\n<description>what it is</description>\n"),
	siteFile("mapred-site.xml", "<value>", "<value>\n", "</value>", "\n</value>"),
	func(settings []string) (string, string) {
		return "conf/spark-defaults.conf", eachSetting(settings, "\n", func(key, value string) string { return key + " " + value })
	},
	func(settings []string) (string, string) {
		return "hadoop.env", eachSetting(settings, "\n", func(key, value string) string {
			return "YARN_CONF_" + strings.NewReplacer(".", "_", "-", "___").Replace(key) + "=" + value
		})
	},
	func(settings []string) (string, string) {
		return "map.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: hadoop}\ndata:\n  yarn-site.xml: |\n    " +
			strings.ReplaceAll(conftest.XML(settings...), "\n", "\n    ")
	},
	func(settings []string) (string, string) {
		return "map.json", `{"kind": "ConfigMap", "data": {"yarn-site.xml": ` + strconv.Quote(conftest.XML(settings...)) + "}}"
	},
	func(settings []string) (string, string) {
		pairs := eachSetting(settings, ", ", func(key, value string) string { return fmt.Sprintf("%q: %q", key, value) })
		return "emr.json", `[{"Classification": "yarn-site", "Properties": {` + pairs + "}}]"
	},
	variablesFile(",\n  "), variablesFile(", "),
}

// damaged makes a slip in or near the secret. It leaves the keys whole, since nothing else tells that there is a secret.
func damaged(random *rand.Rand, text, secret string) string {
	at := strings.Index(text, secret)
	switch random.IntN(6) {
	case 0:
		return text
	case 1:
		return text[:min(at+len(secret)+random.IntN(12), len(text))]
	case 2:
		tags := []string{"<name>", "</name>", "<value>", "</value>", "<property>", "</property>"}
		tag, with := tags[random.IntN(len(tags))], []string{"", "<vlaue>", "</vlaue>", "<", "</property>", "<value>"}[random.IntN(6)]
		if found := strings.LastIndex(text[:min(at+60, len(text))], tag); found >= 0 {
			return text[:found] + with + text[found+len(tag):]
		}
	}
	slips := [][2]string{
		{"<", ""}, {"<", ">"}, {"</", ">"}, {"&", ""}, {"&", ";"}, {"&#", ";"}, {`\u`, ""}, {`\`, ""}, {"<!--", ""}, {"<![CDATA[", ""},
		{"\x01", ""}, {"", "<"}, {"", "&"}, {"", `"`}, {"", `\uZZ`}, {"", "]]>"}, {"<b>", "</b>"}, {"<a ", "/>"},
		{"", "{{ x }}"}, {"<?", ""},
	}
	slip := slips[random.IntN(len(slips))]
	return text[:at] + slip[0] + secret + slip[1] + text[at+len(secret):]
}

func formatsOf(cmd *cobra.Command) []string {
	complete, _ := cmd.GetFlagCompletionFunc("format")
	formats, _ := complete(cmd, nil, "")
	return formats
}

// outputsOf runs every command on the path in every format, and returns all that each run printed or wrote.
func outputsOf(t *testing.T, path string) map[string]string {
	t.Helper()
	outputs := map[string]string{}
	for _, cmd := range NewCommand().Commands() {
		runs, listed := secretRuns[cmd.Name()]
		if !listed {
			t.Fatalf("secretRuns does not say how to run %s", cmd.Name())
		}
		for _, run := range runs {
			run = cmd.Name() + " " + strings.ReplaceAll(run, "PATH", path)
			args := strings.Fields(run + " --hadoop 3.3.6 --nodes 2")
			for _, format := range formatsOf(cmd) {
				args = append(args, "--output", format+"=out/"+format)
			}
			if err := errors.Join(os.RemoveAll("out"), os.Mkdir("out", 0o755)); err != nil {
				t.Fatal(err)
			}
			var printed bytes.Buffer
			Run(args, nil, &printed, &printed)
			if strings.Contains(printed.String(), "unknown flag") {
				t.Fatalf("%s: %s", run, &printed)
			}
			outputs[run] = printed.String()
			files, _ := filepath.Glob("out/*")
			for _, file := range files {
				data, _ := os.ReadFile(file) // A directory holds configs, in which secrets have to stay.
				outputs[run+" > "+filepath.Base(file)] = string(data)
			}
		}
	}
	return outputs
}

func enterCleanConfig(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "clean/yarn-site.xml", conftest.XML())
}

// TestNoOutputShowsASecret plants a secret, damages the file, and runs everything.
func TestNoOutputShowsASecret(t *testing.T) {
	enterCleanConfig(t)
	for path, text := range playbook {
		writeFile(t, path, text)
	}
	for round := range rounds(40) {
		random := rand.New(rand.NewPCG(2, uint64(round)))
		// The filter under all output knows the first wherever it stands. The second could be a word of ours.
		secret := []string{"Zqx7Secret9", "zqxjkw"}[round%2]
		planted := strings.NewReplacer("@", secret, "%40", "@").Replace(secretSettings[random.IntN(len(secretSettings))])
		// A key that is set twice draws a finding to the secret itself.
		settings := append(strings.Split(strings.Repeat("\n"+planted, 1+random.IntN(2)), "\n")[1:], faults...)
		random.Shuffle(len(settings), func(i, j int) { settings[i], settings[j] = settings[j], settings[i] })
		file, text := carriers[random.IntN(len(carriers))](settings)
		if !strings.Contains(planted, "other") {
			text = damaged(random, text, secret)
		}
		if err := os.RemoveAll("conf"); err != nil {
			t.Fatal(err)
		}
		writeFile(t, "conf/yarn-site.xml", conftest.XML())
		writeFile(t, file, text)
		for run, output := range outputsOf(t, strings.Split(file, "/")[0]) {
			if at := strings.Index(output, secret[1:5]); at >= 0 {
				t.Errorf("round %d: %s shows %q of\n%s", round, run, output[max(at-120, 0):min(at+60, len(output))], text)
				break
			}
		}
	}
}

// TestEditAndConvertShowNoSecret has the secret beside the lines that they change, in a config that they take.
func TestEditAndConvertShowNoSecret(t *testing.T) {
	enterCleanConfig(t)
	const fair = "yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"
	for _, setting := range secretSettings {
		planted := strings.Split(strings.NewReplacer("@", "zqxjkw", "%40", "@").Replace(setting), "\n")
		if strings.Contains(setting, "allocation-mb=") {
			continue // It does not start.
		}
		queues := append(planted, "yarn.scheduler.capacity.root.queues=default", "yarn.scheduler.capacity.root.default.capacity=100")
		writeFile(t, "capacity/capacity-scheduler.xml", strings.ReplaceAll(conftest.XML(queues...), "\n", ""))
		writeFile(t, "fair/yarn-site.xml", conftest.XML(append(planted, fair)...))
		writeFile(t, "fair/fair-scheduler.xml", "<allocations/>")
		for _, run := range []string{"edit capacity --add etl=10", "convert fair --nodes 2"} {
			for _, format := range []string{"text", "json", "markdown"} {
				var printed bytes.Buffer
				status := Run(strings.Fields(run+" --format "+format), nil, &printed, &printed)
				if status != exitFine || strings.Contains(printed.String(), "zqxjkw") {
					t.Errorf("with %s, %s exits %d with\n%s", setting, run, status, &printed)
				}
			}
		}
	}
}

func TestASecretInANameIsMasked(t *testing.T) {
	enterCleanConfig(t)
	for _, name := range []string{"db.password=zqxjkw", "fs.s3a.secret.key zqxjkw", "yarn.db.password: zqxjkw"} {
		property := "<property><name>" + name + "</name><value>1</value></property>"
		writeFile(t, "conf/yarn-site.xml", "<configuration>"+property+strings.Replace(property, ">1<", ">2<", 1)+"</configuration>")
		for run, output := range outputsOf(t, "conf") {
			if strings.Contains(output, "zqxjkw") {
				t.Errorf("%s shows %s", run, name)
			}
		}
	}
}

func TestAPlainPasswordMasksNothingElse(t *testing.T) {
	enterCleanConfig(t)
	outputsWith := func(password string) map[string]string {
		writeFile(t, "conf/yarn-site.xml", conftest.XML(append([]string{"db.password=" + password}, faults[:2]...)...))
		return outputsOf(t, "conf")
	}
	want := outputsWith("Zqx7Secret9")
	for _, password := range []string{"1", "2048", "true", "null", "yarn", "default", "severity", "testcase", `"`, "startColumn"} {
		for run, output := range outputsWith(password) {
			if output != want[run] {
				t.Errorf("with the password %s, %s differs", password, run)
			}
		}
	}
	for run, output := range want {
		isJSON, isXML := strings.HasPrefix(output, "{"), strings.HasPrefix(output, "<?xml")
		if isJSON && !json.Valid([]byte(output)) || isXML && !isWellFormed(output) {
			t.Errorf("%s is malformed", run)
		}
	}
}

func isWellFormed(text string) bool {
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}
