package joblist

import (
	"fmt"
	"strings"
	"testing"

	"caplint/xmlconf"
)

func parse(text string) string {
	list, err := Parse(xmlconf.DecodeText("jobs.yaml", []byte(text)))
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(list)
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"- queue: a\n  memory: 4g\n":                     "{[{jobs.yaml:1 [{jobs.yaml:1 queue a} {jobs.yaml:2 memory 4g}]}] false}",
		"\ufefftogether: True\r\njobs: [{queue: a}]\r\n": "{[{jobs.yaml:2 [{jobs.yaml:2 queue a}]}] true}",
		"# nothing\n":                     "jobs.yaml: it lists no job",
		"job:\n- queue: a\n":              `jobs.yaml:1: unknown key "job"`,
		"jobs:\n  queue: a\n":             "jobs.yaml:2: expected a list of jobs",
		"jobs:\n- a\n":                    "jobs.yaml:2: expected a job's keys",
		"jobs:\n- queue: a\n  memory:\n":  "jobs.yaml:3: memory: expected one value",
		"together: 1\njobs: [{queue: a}]": "jobs.yaml:1: together: expected true or false",
	} {
		if got := parse(text); !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestParseFlag(t *testing.T) {
	for text, want := range map[string]string{
		"a, memory = 4g": "queue=a memory=4g ", "containers=3": "containers=3 ",
		"": "error", "a,": "error", "a,b": "error", "a,user=": "error",
	} {
		job, err := ParseFlag("--job", text)
		got := ""
		for _, field := range job.Fields {
			got += field.Key + "=" + field.Value + " "
		}
		if err != nil {
			got = "error"
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("together: true\njobs:\n- &a {queue: a, memory: 4g}\n- *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		if got := parse(text); !strings.Contains(got, "jobs.yaml") {
			t.Errorf("%s does not name the file", got)
		}
	})
}
