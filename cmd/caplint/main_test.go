package main

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"caplint/internal/conftest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts and the docs")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"caplint": main})
}

// TestScripts runs the real binary on each script in testdata/script.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "../../testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "site": site, "json": jsonField},
	})
}

// exits N COMMAND... runs a command and wants that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// site FILE KEY=VALUE... writes a site file with the first property on line 2. A key that starts
// with "root." gets the capacity scheduler's prefix.
func site(ts *testscript.TestScript, _ bool, args []string) {
	var pairs []string
	for _, pair := range args[1:] {
		if strings.HasPrefix(pair, "root.") {
			pair = "yarn.scheduler.capacity." + pair
		}
		pairs = append(pairs, pair)
	}
	path := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	ts.Check(os.WriteFile(path, []byte(conftest.XML(pairs...)), 0o666))
}

// json PATH WANT compares a field of the JSON on stdout, such as queues/1/guaranteed, with compact JSON.
func jsonField(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], "/") {
		found := false
		switch container := value.(type) {
		case map[string]any:
			value, found = container[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(container) {
				value, found = container[i], true
			}
		}
		if !found {
			ts.Fatalf("no %q in %s", step, args[0])
		}
	}
	got, err := json.Marshal(value)
	ts.Check(err)
	if string(got) != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
	}
}
