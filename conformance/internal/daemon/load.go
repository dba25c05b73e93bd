package daemon

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

// A Loaded is what a daemon says while jobs run on it.
type Loaded struct {
	// JSON and XML are its replies to /ws/v1/cluster/scheduler before the last job arrives.
	JSON string `json:"json"`
	XML  string `json:"xml"`
	// Held counts each job's containers in the end, its ApplicationMaster among them.
	Held []int `json:"held"`
}

// Load starts a daemon on the question's files, and runs its jobs there one after another. Its nodes have no labels.
func Load(tools oracle.Tools, release string, q question.Question) (loaded Loaded, err error) {
	d, err := start(tools, release, q)
	if err != nil {
		return loaded, err
	}
	defer func() { err = errors.Join(err, d.stop()) }()
	if err := d.until(func(reply) error { return nil }); err != nil {
		return loaded, err
	}
	if err := d.play(tools, release, "Load", question.Question{Nodes: q.Nodes, Jobs: q.Jobs}); err != nil {
		return loaded, err
	}
	read := func(name string) []byte {
		data, failure := os.ReadFile(filepath.Join(d.dir, name))
		err = errors.Join(err, failure)
		return data
	}
	loaded.JSON, loaded.XML = string(read("scheduler.json")), string(read("scheduler.xml"))
	held := read("held.json")
	return loaded, errors.Join(err, json.Unmarshal(held, &loaded.Held))
}
