package schedulerinfo

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/xmlconf"
)

func parse(text string) (*capacity.State, error) {
	return Parse(xmlconf.DecodeText("reply", []byte(text)))
}

func TestDaemonsReply(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/incident/scheduler.json")
	if err != nil {
		t.Fatal(err)
	}
	state, err := parse(string(data))
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(state.Total.MemoryMB)
	for _, leaf := range state.Leaves {
		u := leaf.Users[0]
		got += fmt.Sprintf("; %s %d+%d %s %d %d %v",
			leaf.Path, leaf.Containers, leaf.PendingContainers, u.Name, u.Used.MemoryMB, u.Active, u.Asks)
	}
	if want := "65536; root.adhoc 49+42 bob 50176 1 true; root.prod.etl 8+0 ann 15360 1 false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOtherReplies(t *testing.T) {
	leaf := func(fields string) string {
		return `{"scheduler": {"schedulerInfo": {"queues": {"queue": {"queueName": "a", "numActiveApplications": 1, ` + fields + `}}}}}`
	}
	for text, want := range map[string]string{
		`{"nodes": {}}`:  "it lists no queue",
		`<html></html>`:  "it lists no queue",
		`{"scheduler": `: "reply:1: ",
		`{"scheduler": {"schedulerInfo": {"rootQueue": {}}}}`: "Fair Scheduler",
		leaf(`"numApplications": 1`):                          "root.a has no resourceUsagesByPartition",
		leaf(`"resourcesUsed": {"memory": 1}`):                "root.a holds containers and lists no user",
		leaf(`"numApplications": "x"`):                        "root.a has a numApplications that is not a whole number",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

// Whatever a reply holds, a simulation that starts from it keeps within the nodes.
func FuzzParse(f *testing.F) {
	f.Add(`{"scheduler":{"schedulerInfo":{"queues":{"queue":{"queueName":"a","numActiveApplications":1,"allocatedContainers":3,
"pendingContainers":2,"resources":{"resourceUsagesByPartition":{"used":{"memory":5120,"vCores":3},"pending":{"memory":4096}}},
"users":{"user":{"numActiveApplications":1,"numPendingApplications":1,"resources":{"resourceUsagesByPartition":
{"used":{"memory":5120,"vCores":3},"amUsed":{"memory":1024}}}}}}}}}}`)
	m, err := capacity.Resolve(capacity.Input{Release: "3.4.1", Nodes: []capacity.Nodes{{Count: 2}},
		Files: conftest.Files("root.queues=a", "root.a.capacity=100", "yarn.resourcemanager.scheduler.monitor.enable=true")})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		state, err := parse(text)
		if err != nil {
			return
		}
		if o, err := m.Simulate(capacity.Workload{State: state}); err == nil && o.Queues[0].Used.MemoryMB > o.Queues[0].Total.MemoryMB {
			t.Errorf("root holds %s", o.Queues[0].Used)
		}
	})
}
