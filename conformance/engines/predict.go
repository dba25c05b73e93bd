package main

import (
	"cmp"
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/input/properties"
	"caplint/xmlconf"
)

const (
	// hadoop is the release that Hive is tried on, and that stands behind Spark in the model.
	hadoop     = "3.3.6"
	refusedKey = "refused"
	// The one environment variable that generated values name.
	givenVariable, givenValue = "OVERHEAD", "700m"
)

// files holds each file's key=value pairs.
type files map[string][]string

// An answer has the reason for a refusal, or else the job's queue and the size of each kind of container.
type answer map[string]string

// texts writes the files, with those that every configuration shares.
func (f files) texts() map[string]string {
	texts := map[string]string{
		capacity.ResourceTypes: conftest.XML("yarn.resource-types=yarn.io/gpu,disk", "yarn.resource-types.disk.units=M"),
		capacity.CapacityScheduler: conftest.XML(capacity.SchedulerPrefix+"root.queues=default",
			capacity.SchedulerPrefix+"root.default.capacity=100",
			capacity.SchedulerPrefix+"resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"),
	}
	for name, pairs := range f {
		texts[name] = conftest.XML(pairs...)
		if name == capacity.SparkDefaults {
			texts[name] = strings.Join(pairs, "\n") + "\n"
		}
	}
	return texts
}

func resolve(release string, f files) (*capacity.Model, error) {
	size := capacity.Resource{MemoryMB: 1 << 20, VCores: 64}.With("yarn.io/gpu", 64).With("disk", 1<<50)
	in := capacity.Input{
		Release: hadoop, Files: capacity.Files{}, Env: map[string]string{givenVariable: givenValue},
		Nodes: []capacity.Nodes{{Count: 1, Size: size}},
	}
	for name, text := range f.texts() {
		in.Files[name] = xmlconf.Parse(name, []byte(text), xmlconf.Options{})
		if name == capacity.SparkDefaults {
			in.Files[name], in.Spark = properties.ParseSparkDefaults(name, []byte(text)), release
		}
	}
	return capacity.Resolve(in)
}

// predict gives the model's answer, in the harness's words.
func predict(release string, f files) answer {
	m, err := resolve(release, f)
	if err != nil {
		return answer{"error": err.Error()}
	}
	if release == hive {
		return predictHive(m)
	}
	job, _ := m.ConfiguredJob(capacity.Spark) // The release runs Spark.
	a := answer{"queue": cmp.Or(job.AM.Queue.Value, "default")}
	for name, r := range map[string]capacity.Request{"am": job.AM, "executor": job.Task} {
		packings, _ := m.Pack(r, "") // Only a queue's name can make it fail.
		switch {
		case packings[0].Refusal != nil:
			return answer{refusedKey: packings[0].Refusal.Message}
		case r.Unmanaged:
			a[name] = "unmanaged"
		case r.Size != nil:
			a[name] = fmt.Sprintf("%d,%d,%d,%d", r.Size.MemoryMB, r.Size.VCores, r.Size.Get("yarn.io/gpu"), r.Size.Get("disk"))
		}
	}
	return a
}

func predictHive(m *capacity.Model) answer {
	hiveJob, _ := m.ConfiguredJob(capacity.Hive) // The generated engine is tez.
	tezJob, _ := m.ConfiguredJob(capacity.Tez)
	a := answer{"queue": hiveJob.AM.Queue.Value}
	for name, r := range map[string]capacity.Request{
		"hive-am": hiveJob.AM, "hive-task": hiveJob.Task, "tez-am": tezJob.AM, "tez-task": tezJob.Task,
	} {
		switch {
		case r.Refusal != nil && r.Refusal.Code == "hive-container-unsized":
			a[name] = "negative"
		case r.Refusal != nil:
			return answer{refusedKey: r.Refusal.Message}
		case r.HeapMB == nil:
			a[name] = fmt.Sprintf("%d,%d,none", r.Size.MemoryMB, r.Size.VCores)
		default:
			a[name] = fmt.Sprintf("%d,%d,%d", r.Size.MemoryMB, r.Size.VCores, *r.HeapMB)
		}
	}
	return a
}
