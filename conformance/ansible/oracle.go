package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
)

// A playbookTool is the real ansible-playbook.
type playbookTool struct{ program string }

// A template is rendered with the variables in templateVars. Ansible is nil where that fails.
type template struct {
	Text    string
	Ansible *string
}

// A repository has its files by path, and in Ansible those that site.yml wrote, by host and name.
type repository struct {
	Files, Ansible map[string]string
}

func (t playbookTool) answer(seed uint64, templates, repositories int) (all recording, err error) {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	for range templates {
		all.Templates = append(all.Templates, template{Text: g.template()})
	}
	if err := t.render(all.Templates); err != nil {
		return all, err
	}
	for i := range repositories {
		r := repository{Files: generator{rand.New(rand.NewPCG(seed, uint64(i+1)))}.repository()}
		if r.Ansible, err = t.deploy(r.Files); err != nil {
			return all, fmt.Errorf("repository %d: %w", i, err)
		}
		all.Repositories = append(all.Repositories, r)
	}
	return all, nil
}

func writeFiles(files map[string]string) (dir string, err error) {
	if dir, err = os.MkdirTemp("", "caplint-ansible"); err != nil {
		return "", err
	}
	for path, text := range files {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// play runs site.yml, with every host's connection made local.
func (t playbookTool) play(dir, inventory string) error {
	cmd := exec.Command(t.program, "site.yml", "-i", inventory, "--forks", "1", "-e", "ansible_connection=local",
		"-e", "ansible_python_interpreter={{ansible_playbook_python}}", "-e", "out="+filepath.Join(dir, "out"))
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "ANSIBLE_PIPELINING=1", "ANSIBLE_HOME="+filepath.Join(dir, ".home"),
		"ANSIBLE_REMOTE_TMP="+filepath.Join(dir, ".remote"), "LC_ALL=C.UTF-8")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s in %s: %w\n%s", t.program, dir, err, out[max(0, len(out)-2000):])
	}
	return nil
}

func (t playbookTool) render(templates []template) error {
	if len(templates) == 0 {
		return nil
	}
	files := map[string]string{"vars.yml": templateVars, "out/.keep": "", "site.yml": fmt.Sprintf(`
- hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  tasks:
    - debug: {msg: "{{ lookup('template', item ~ '.j2') }}"}
      loop: "{{ range(%d) | list }}"
      ignore_errors: true
      register: answers
    - copy:
        content: "[{%% for r in answers.results %%}{{ (none if r.failed else r.msg) | to_json }}{{ ',' if not loop.last }}{%% endfor %%}]"
        dest: "{{ out }}/answers.json"
`, len(templates))}
	for i, one := range templates {
		files[fmt.Sprintf("templates/%d.j2", i)] = one.Text
	}
	dir, err := writeFiles(files)
	if err == nil {
		err = t.play(dir, "localhost,")
	}
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	data, err := os.ReadFile(filepath.Join(dir, "out", "answers.json"))
	if err != nil {
		return err
	}
	var answers []*string
	if err := json.Unmarshal(data, &answers); err != nil {
		return err
	}
	for i, answer := range answers {
		templates[i].Ansible = answer
	}
	return nil
}

func (t playbookTool) deploy(files map[string]string) (written map[string]string, err error) {
	dir, err := writeFiles(files)
	for _, host := range hosts() {
		if err == nil {
			err = os.MkdirAll(filepath.Join(dir, "out", host), 0o755)
		}
	}
	if err == nil {
		err = t.play(dir, "inventory")
	}
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	written = map[string]string{}
	paths, err := filepath.Glob(filepath.Join(dir, "out", "*", "*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		written[filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path)] = string(data)
	}
	return written, err
}
