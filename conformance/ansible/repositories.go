package main

import (
	"fmt"
	"strings"
)

// variables is how many variables compete for precedence: v0, v1 and so on.
const variables = 24

func hosts() []string { return []string{"boss", "node09", "node10"} }

// A repositoryBuilder gives each variable a value in some of the many places that can.
type repositoryBuilder struct {
	generator
	files map[string]string
}

func (g generator) repository() map[string]string {
	b := &repositoryBuilder{generator: g, files: map[string]string{}}
	b.inventory()
	for _, dir := range []string{"", "inventory/"} {
		for _, entity := range strings.Fields("group_vars/all group_vars/hadoop group_vars/workers group_vars/rack host_vars/node10") {
			for _, suffix := range strings.Fields(g.pick("", ".yml", ".yaml", ".json", "/a.yml /b/c.yml")) {
				b.files[dir+entity+suffix] = b.vars(dir + entity + suffix)
			}
		}
	}
	for i, role := range []string{"base", "yarn", "spark", "extra"} {
		b.role(role, []string{"base", "yarn"}[:min(i, 2)])
	}
	b.files["vars/play.yml"], b.files["vars/included.yml"] = b.vars("vars_files"), b.vars("include_vars")
	b.files["templates/site.j2"] = b.siteTemplate("playbook")
	b.files["templates/part.j2"] = "<!-- {{ v0 | default('') }} -->\n"
	b.files["ansible.cfg"] = "[defaults]\nhash_behaviour = " + g.pick("replace", "replace", "merge") + "\n"
	b.files["site.yml"] = b.play() + "- import_playbook: second.yml\n"
	b.files["second.yml"] = b.play() + "- {hosts: boss, gather_facts: false, tasks: [" + b.write() + "]}\n"
	return b.files
}

// vars returns a few variables, each with the name of the place for its value, as a flow mapping.
func (b *repositoryBuilder) vars(place string) string {
	var entries []string
	for _, i := range b.Perm(variables)[:3] {
		value := fmt.Sprintf("%q", place)
		switch b.IntN(8) {
		case 0:
			value = fmt.Sprintf(`"%s of {{ v%d | default('nothing') }}"`, place, i+1+b.IntN(3))
		case 1, 2:
			value = fmt.Sprintf(`{%q: 1, "last": %s}`, place, value)
		}
		entries = append(entries, fmt.Sprintf(`"v%d": %s`, i, value))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func (b *repositoryBuilder) inventory() {
	priority := b.pick("1", "10")
	if b.IntN(2) == 0 {
		b.files["inventory/hosts.yml"] = fmt.Sprintf(`all:
  vars: %s
  children:
    hadoop:
      vars: %s
      children:
        workers: {hosts: {"node[09:10]": %s}, vars: %s}
        masters: {hosts: {"boss:22": }}
        rack: {hosts: {node10: %s, boss: }, vars: {ansible_group_priority: %s}}
rack:
  vars: %s
`, b.vars("all"), b.vars("hadoop"), b.vars("range"), b.vars("workers"), b.vars("node10"), priority, b.vars("rack"))
		return
	}
	typed := func() string {
		return fmt.Sprintf("v%d=%s", b.IntN(variables), b.pick("4096", "010", "1.50", "-3", "True", "true", "yes", "None", `"8"`, `"'8'"`,
			"8g", "[1,2]", "1,2", `"{'a':1}"`, "10.0.0.1", "64 # cores", "8g # heap", `"a b"`, "", "0x10", "1e3", "{{inventory_hostname}}"))
	}
	b.files["inventory/a.ini"] = fmt.Sprintf("[masters]\nboss:22 %s\n; note\n[workers] # two\nnode[09:10] %s\n[workers:vars]\n%s\n%s\n",
		typed(), typed(), typed(), typed())
	b.files["inventory/b"] = fmt.Sprintf("[hadoop:children]\nworkers\nmasters\nrack\n[workers]\n[masters]\n[rack]\nnode10 %s\nboss\n"+
		"[rack:vars]\nansible_group_priority = %s\n%s\n%s\n[all:vars]\n%s\n[hadoop:vars]\n%s\n",
		typed(), priority, typed(), typed(), typed(), typed())
}

func (b *repositoryBuilder) siteTemplate(origin string) string {
	text := "<configuration> <!-- " + origin + " {{ inventory_hostname }} {{ group_names }} {{ groups.hadoop }} {{ groups.all }} -->\n" +
		"{% include 'part.j2' %}\n\n<!-- {{ hostvars.node10.v1 | default('') }} -->\n"
	for i := range variables {
		text += fmt.Sprintf("<property><name>v%d</name><value>{{ [v%[1]d | default('unset')] }}</value></property>\n", i)
	}
	return text + "</configuration>\n"
}

func (b *repositoryBuilder) role(name string, earlier []string) {
	dir := "roles/" + name + "/"
	for _, kind := range []string{"defaults", "vars"} {
		b.files[dir+kind+b.pick("/main.yml", "/main.yaml", "/main/x.yml")] = b.vars(name + " " + kind)
	}
	if b.IntN(2) == 0 {
		b.files[dir+"templates/site.j2"], b.files[dir+"vars/included.yml"] = b.siteTemplate(name), b.vars(name+" include_vars")
	}
	if len(earlier) > 0 && b.IntN(2) == 0 {
		b.files[dir+"meta/main.yml"] = "dependencies: [" + b.roleEntry(b.pick(earlier...)) + "]\n"
	}
	b.files[dir+"tasks/main.yml"] = b.tasks(dir+"tasks/", earlier, 1)
}

func (b *repositoryBuilder) roleEntry(name string) string {
	return b.pick(name, name, "{role: "+name+", vars: "+b.vars(name+" entry vars")+"}", "{role: "+name+b.when()+"}",
		"{role: "+name+", "+b.vars(name + " params")[1:])
}

func (b *repositoryBuilder) play() string {
	var roles []string
	for _, i := range b.Perm(3)[:b.IntN(3)] {
		roles = append(roles, b.roleEntry([]string{"base", "yarn", "spark"}[i]))
	}
	return fmt.Sprintf("- hosts: %q\n  gather_facts: false\n  vars: %s\n  vars_files: [vars/play.yml]\n  roles: [%s]\n  %s: %s\n",
		b.pick("all", "hadoop", "workers", "hadoop:!masters", "rack:&workers", "boss,workers[0]", "node*", "workers[1:]"),
		b.vars("play"), strings.Join(roles, ", "), b.pick("pre_tasks", "tasks", "post_tasks"), b.tasks("", []string{"extra", "yarn"}, 2))
}

func (b *repositoryBuilder) when() string {
	return b.pick("", "", "", `, when: "'workers' in group_names"`, `, when: [true, "inventory_hostname != groups.workers[0]"]`,
		fmt.Sprintf(", when: v%d is defined", b.IntN(variables)), fmt.Sprintf(", when: v%d is not defined", b.IntN(variables)))
}

func (b *repositoryBuilder) write() string {
	name := b.pick("yarn-site", "mapred-site", "tez-site", "hive-site")
	return b.pick(
		`{template: {src: site.j2, dest: "{{ out }}/{{ inventory_hostname }}/`+name+`.xml"}, vars: `+b.vars("task")+"}",
		`{template: "src=site.j2 dest={{ out }}/{{ inventory_hostname }}/{{ item }}.xml", with_items: [[`+name+"]]}",
		`{ansible.builtin.template: {src: "{{ f.value }}", dest: "{{ out }}/{{ inventory_hostname }}/{{ f.key }}.xml"}, `+
			"with_dict: {"+name+": site.j2}, loop_control: {loop_var: f}}")
}

func (b *repositoryBuilder) tasks(dir string, roles []string, depth int) string {
	var tasks []string
	for range 1 + b.IntN(2) {
		var task string
		switch kind := b.IntN(4 + 3*min(depth, 1)); {
		case kind <= 1:
			task = strings.TrimSuffix(b.write()[1:], "}")
		case kind == 2:
			task = b.pick("set_fact: "+b.vars("set_fact"), fmt.Sprintf("set_fact: v%d=%s", b.IntN(variables), b.pick("yes", "12", "False")),
				`set_fact: {v2: "{{ [v2 | default(0), step] }}"}, loop: [1, 2], loop_control: {loop_var: step}`)
		case kind == 3:
			task = b.pick("include_vars: included.yml", "include_vars: {file: included.yml, name: v3}")
		case kind == 4:
			task = "block: " + b.tasks(dir, roles, depth-1) + ", vars: " + b.vars("block")
		case kind == 5 || len(roles) == 0:
			name, module := fmt.Sprintf("part%d.yml", b.Uint32()), b.pick("include_tasks", "import_tasks")
			b.files[dir+name] = b.tasks(dir, roles, depth-1)
			task = module + ": " + name + ", vars: " + b.vars(module)
		default:
			module := b.pick("include_role", "import_role")
			task = module + ": {name: " + b.pick(roles...) + b.pick("", "", ", public: true") + "}, vars: " + b.vars(module)
		}
		tasks = append(tasks, "{"+task+b.when()+"}")
	}
	return "[" + strings.Join(tasks, ", ") + "]"
}
