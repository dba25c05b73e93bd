package ansible_test

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"caplint/capacity"
	"caplint/internal/input/ansible"
	"caplint/internal/release"
)

type files map[string]string

type memory struct{ fstest.MapFS }

func (m memory) Read(path string) ([]byte, error) { return m.ReadFile(filepath.ToSlash(path)) }

func (m memory) ReadDir(dir string) ([]fs.DirEntry, error) {
	return m.MapFS.ReadDir(filepath.ToSlash(dir))
}

const (
	memoryKey  = "yarn.nodemanager.resource.memory-mb"
	maximumKey = "yarn.scheduler.maximum-allocation-mb"
	writeSite  = "- template: {src: yarn-site.xml.j2, dest: /conf/yarn-site.xml}\n"
	encrypted  = "$ANSIBLE_VAULT;1.1;AES256\n3733\n"
)

// The files that the cases change most.
const (
	tasks    = "roles/yarn/tasks/main.yml"
	template = "roles/yarn/templates/yarn-site.xml.j2"
)

func property(name, value string) string {
	return "<property><name>" + name + "</name><value>" + value + "</value></property>"
}

func site(body string) string { return "<configuration>" + body + "</configuration>" }

// read deploys a small repository with some files changed, of which an empty one is removed.
func read(changed files) (configs []ansible.Config, err error) {
	all := files{
		"hosts":                        "[masters]\nboss\n[workers]\nnode[1:3]\n",
		"site.yml":                     "- {hosts: all, roles: [yarn]}",
		"roles/yarn/defaults/main.yml": "mb: 8\nmax: 4",
		tasks:                          writeSite,
		template:                       site(property(memoryKey, "{{ mb }}") + property(maximumKey, "{{ max | default(2) }}")),
	}
	maps.Copy(all, changed)
	disk := memory{fstest.MapFS{}}
	for name, text := range all {
		if text != "" {
			disk.MapFS[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	clusters, err := ansible.Deploy(".", disk, ansible.Options{})
	for _, c := range clusters {
		config, err := c.Read(release.Newest)
		if err != nil {
			return nil, err
		}
		configs = append(configs, config)
	}
	return configs, err
}

// values lists those of yarn-site.xml, with ?NEEDS for one that is unknown and +NEEDS if there may be more.
func values(f capacity.Files) (words []string) {
	d := f[capacity.YarnSite]
	for _, p := range d.Properties {
		if p.Needs != "" {
			p.Value = "?" + strings.Fields(p.Needs)[0]
		}
		words = append(words, p.Value)
	}
	if d.Needs != "" {
		words = append(words, "+"+strings.Fields(d.Needs)[0])
	}
	return words
}

// summary gives for each config the values, and the workers after an x.
func summary(configs []ansible.Config) string {
	var words []string
	for _, c := range configs {
		words = append(append(words, values(c.Files)...), fmt.Sprint("x", c.Workers))
		for _, n := range c.Nodes {
			words = append(words, fmt.Sprintf("%dx%s", n.Count, values(n.Files)[0]))
		}
	}
	return strings.Join(words, " ")
}

func TestRightOrUnknown(t *testing.T) {
	const setOnDebian = "- {set_fact: {mb: 9}, when: ansible_os_family == 'Debian'}\n"
	for _, c := range []struct {
		name    string
		changed files
		want    string
	}{
		{"plain", nil, "8 4 x3"},
		{"each daemon reads its own host's file", files{"group_vars/masters": "mb: 1\nmax: 6", "group_vars/workers": "mb: 16"}, "16 6 x3"},
		{"workers of two sizes", files{"host_vars/node2.yml": "mb: 32"}, "?one 4 x0 2x8 1x32"},
		{"masters that differ", files{"hosts": "[masters]\na max=1\nb max=2\n[workers]\nc"}, "8 ?one x1"},
		{"groups that tell nothing", files{"hosts": "[big]\na mb=1\n[small]\nb"}, "?one 4 x0"},
		{"another program's workers", files{"hosts": "[spark_workers]\na\nb\n[yarn_workers]\nc"}, "8 4 x1"},
		{"two clusters in one inventory", files{"hosts": "[a_master]\na\n[a_worker]\nb\n[b_master]\nc\n[b_worker]\nd"}, "8 4 x0"},
		{"a workers file", files{tasks: writeSite + `- copy: {content: "{{ groups.all | join(' ') }}", dest: /conf/workers}`}, "8 4 x4"},
		{"thousands of hosts",
			files{"hosts": "[workers]\nn[1:5000] rack=1", tasks: writeSite + "  when: inventory_hostname != 'x'"}, "8 4 x5000"},
		{"no inventory", files{"hosts": "", "group_vars/all": "mb: 5", "group_vars/prod": "max: 7"}, "5 ?an x0"},
		{"a dynamic inventory", files{"hosts": "#!/bin/sh\necho"}, "8 4 x0"},
		{"two inventories", files{"hosts": "", "inventory/a": "[workers]\nx mb=1", "inventory/b": "[workers]\ny\nz"}, "1 4 x1 8 4 x2"},
		{"one inventory in two files", files{"hosts": "", "inventory/a": "[workers]\nx", "inventory/b": "[all:vars]\nmb=3"}, "3 4 x1"},
		{"no playbook", files{"site.yml": ""}, "8 4 x3"},
		{"a role alone that sets nothing",
			files{"site.yml": "", "hosts": "", template: site("{% if all is defined %}{{ all }}{% endif %}")}, "+the x0"},
		{"no tasks", files{tasks: ""}, "8 4 x3"},
		{"a loop that is not followed",
			files{tasks: "- {template: 'src={{ item.src }} dest=/conf/{{ item.path }}', with_filetree: .}"}, "8 4 x3"},
		{"a task that does not run", files{tasks: writeSite + "  when: false"}, ""},
		{"playbooks that differ", files{"site.yml": "", "a.yml": "- {hosts: all, roles: [yarn]}",
			"b.yml": "- {hosts: all, roles: [yarn], vars: {max: 1}}"}, "8 ?one x3"},
		{"site.yml is the whole", files{"b.yml": "- {hosts: all, roles: [yarn], vars: {max: 1}}"}, "8 4 x3"},
		{"a fact decides a variable", files{tasks: setOnDebian + writeSite}, "?ansible_os_family 4 x3"},
		{"a fact decides both tasks", files{tasks: setOnDebian + writeSite + "  when: ansible_os_family == 'Debian'"}, "9 4 x3"},
		{"a fact names a file", files{tasks: "- include_vars: '{{ ansible_os_family }}.yml'\n" + writeSite,
			"roles/yarn/vars/Debian.yml": "max: 1"}, "8 ?ansible_os_family x3"},
		{"the first file found", files{tasks: "- {include_vars: '{{ item }}', with_first_found: [no.yml, a.yml, b.yml]}\n" + writeSite,
			"roles/yarn/vars/a.yml": "max: 1", "roles/yarn/vars/b.yml": "max: 2"}, "8 1 x3"},
		{"a glob", files{tasks: "- template: {src: '{{ item }}', dest: \"/conf/{{ item | basename | replace('.j2', '') }}\"}\n" +
			"  vars: {mb: 7}\n  with_fileglob: '{{ role_path }}/templates/*.j2'"}, "7 4 x3"},
		{"a file that is not in the repository",
			files{tasks: "- include_vars: secret.yml\n" + writeSite, "roles/yarn/defaults/main.yml": "mb: 8"},
			"8 ?max x3"},
		{"group_by", files{tasks: "- group_by: key={{ ansible_os_family }}\n" + writeSite, "group_vars/Debian": "mb: 1"}, "?the 4 x3"},
		{"the play ends", files{tasks: writeSite + "- meta: end_host\n" + writeSite + "  vars: {mb: 1}"}, "8 4 x3"},
		{"the play may end",
			files{tasks: writeSite + "- {meta: end_host, when: ansible_x}\n" + writeSite + "  vars: {mb: 1}"}, "?one 4 x3"},
		{"force is off", files{tasks: writeSite + writeSite + "  vars: {mb: 1}\n  args: {force: no}"}, "8 4 x3"},
		{"nested loops", files{tasks: writeSite + "  vars: {mb: '{{ item.0 * item.1 }}'}\n  with_nested: [[1, 2], [3]]"}, "6 4 x3"},
		{"localhost", files{"site.yml": "- {hosts: localhost, roles: [yarn], vars: {mb: '{{ groups.workers | length }}'}}"}, "3 4 x0"},
		{"a number in quotes", files{"group_vars/all": "gb: '8'\nmb: '{{ gb - 1 }}'"}, "?a 4 x3"},
		{"a result", files{tasks: "- {command: free, register: mb}\n" + writeSite}, "?mb 4 x3"},
		{"an encrypted value", files{"group_vars/all": "max: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  37"}, "8 ?max x3"},
		{"an encrypted file", files{"group_vars/all": encrypted, "roles/yarn/defaults/main.yml": "mb: 8"}, "8 ?max x3"},
		{"a block is added",
			files{tasks: writeSite + "- blockinfile: {path: /conf/yarn-site.xml, block: " + maximumKey + "}"}, "8 ?what +what x3"},
		{"sed", files{tasks: writeSite + "- shell: sed -i s/8/9/ /conf/yarn-site.xml"}, ""},
		{"branches",
			files{template: site("{% if ansible_x %}" + property(memoryKey, "1") + "{% endif %}" + property(maximumKey, "{{ max }}"))},
			"?ansible_x 4 x3"},
		{"unknown properties", files{template: site(property(memoryKey, "{{ mb }}") + "{{ more }}")}, "8 +more x3"},
		{"an include", files{
			tasks: writeSite + "- template: {src: yarn-site.xml.j2, dest: /conf/part.xml}\n  vars: {part: 1}",

			template: site(`{% if part is defined %}` + property(memoryKey, "{{ mb }}") +
				`{% else %}<include href="part.xml"/>{% endif %}`),
		}, "8 x3"},
		{"a tag that is not supported",
			files{template: site(property(memoryKey, "1") + property(maximumKey, "{% block a %}{{ max }}{% endblock %}"))},
			"1 ?the x3"},
		{"a role that includes itself", files{tasks: writeSite + "- include_role: name=yarn"}, "8 4 x3"},
	} {
		configs, err := read(c.changed)
		if got := summary(configs); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestAllocationFile(t *testing.T) {
	configs, err := read(files{
		tasks:    writeSite + "- template: {src: queues.j2, dest: /conf/queues.xml}",
		template: site(property("yarn.scheduler.fair.allocation.file", "/conf/queues.xml")),
		"roles/yarn/templates/queues.j2": `<allocations><queue name="a"><weight>{{ max }}</weight>` +
			"<maxRunningApps>{{ apps }}</maxRunningApps></queue></allocations>",
	})
	if err != nil {
		t.Fatal(err)
	}
	settings := configs[0].Files[capacity.FairAllocations].Root.Children[0].Children
	if at := settings[0].ValueSpan.Position(); settings[0].Value != "4" || at.Line != 2 || settings[1].Needs != "apps" {
		t.Errorf("got the weight %q at %v, and a limit that needs %q", settings[0].Value, at, settings[1].Needs)
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	for want, changed := range map[string]files{
		"line 2: the range in n[1:x]":           {"hosts": "[workers]\nn[1:x]"},
		"among its own children":                {"hosts": "[a:children]\nb\n[b:children]\na"},
		"more than the 500000 hosts":            {"hosts": "[workers]\n" + strings.Repeat("n[1:9]\n", 60000)},
		"no task leaves it on a host":           {"roles/yarn/templates/tez-site.xml.j2": site("")},
		"the role is not in the repository":     {"site.yml": "- {hosts: all, roles: [yarn, acme.spark]}"},
		"line 2 writes mapred-site.xml, and ca": {tasks: writeSite + "- replace: path=/conf/mapred-site.xml regexp=a"},
	} {
		configs, err := read(changed)
		saysSo := func(s capacity.SkippedFile) bool { return strings.Contains(s.Reason, want) }
		if err != nil || !slices.ContainsFunc(configs[0].Skipped, saysSo) {
			t.Errorf("got %v, %v; want a file that is skipped for %q", configs, err, want)
		}
	}
}

func TestEndlessPlaybookIsRefused(t *testing.T) {
	_, err := read(files{tasks: writeSite + strings.Repeat("- include_tasks: main.yml\n", 2)})
	if err == nil || !strings.Contains(err.Error(), "million steps") {
		t.Errorf("got %v", err)
	}
}

func FuzzDeploy(f *testing.F) {
	f.Add("[workers]\nn[01:03]:22 mb='[1, 2]' # a\n[workers:vars]\nmax = 1.5\n[all:children]\nworkers", "all:!n01:workers[0:1]",
		"- template: src={{ item }}.j2 dest='/c/{{ item }}'\n  with_items: [yarn-site.xml]", "# caplint:ignore a\nmb: 0x10",
		property("a", "{{ mb }}"))
	f.Add("all: {hosts: {a: {mb: 1}}, children: {b: }}", "~a", writeSite+"- {block: [{set_fact: a=1}], when: x}", "<<: {mb: [a]}",
		"{% for a in mb %}{{ a }}"+property("{{ b }}", "c")+"{% endfor %}")
	f.Fuzz(func(t *testing.T, hosts, pattern, taskList, vars, body string) {
		configs, _ := read(files{
			"hosts": hosts, "site.yml": fmt.Sprintf("- {hosts: %q, roles: [yarn]}", pattern),
			tasks: taskList, "group_vars/all": vars, template: site(body),
		})
		for _, c := range configs {
			for _, d := range c.Files {
				for _, p := range d.Properties {
					if s := p.ValueSpan; s.Start > s.End || s.End > len(s.Source.Text) || filepath.IsAbs(s.Source.Path) {
						t.Errorf("%s is placed at %d to %d of %s", p.Name, s.Start, s.End, s.Source.Path)
					}
				}
			}
		}
	})
}
