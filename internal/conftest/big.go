package conftest

import (
	"fmt"
	"strings"
)

// WriteBig writes a valid config directory with at least the given number of queues, ten to a parent,
// and that many misspelt keys besides.
func WriteBig(dir string, queues, misspelt int) error {
	const prefix = schedulerPrefix
	scheduler := []string{prefix + "maximum-applications=10000000"}
	paths := []string{"root"}
	for parent := 0; len(paths) <= queues; parent++ {
		names := make([]string, 10)
		for i := range names {
			names[i] = fmt.Sprint("q", len(paths)+i)
		}
		scheduler = append(scheduler, prefix+paths[parent]+".queues="+strings.Join(names, ","))
		for _, name := range names {
			path := paths[parent] + "." + name
			paths = append(paths, path)
			for _, setting := range []string{
				"capacity=10", "maximum-capacity=100", "state=RUNNING", "priority=1", "maximum-allocation-mb=8192",
			} {
				scheduler = append(scheduler, prefix+path+"."+setting)
			}
		}
	}
	site := []string{"yarn.nodemanager.resource.memory-mb=245760", "yarn.nodemanager.resource.cpu-vcores=64"}
	for i := range misspelt {
		if i%2 == 0 {
			site = append(site, fmt.Sprintf("yarn.nodemanager.vmem-pmem-rat%do=4", i))
		} else {
			scheduler = append(scheduler, fmt.Sprintf("%s%s.user-limit-fact%dr=2", prefix, paths[i%len(paths)], i/len(paths)))
		}
	}
	// An element to a line, as people write them.
	spread := strings.NewReplacer("<name>", "\n    <name>", "<value>", "\n    <value>", "</property>", "\n  </property>")
	text := func(pairs ...string) string { return "<?xml version=\"1.0\"?>\n" + spread.Replace(XML(pairs...)) }
	return writeSites(dir, map[string]string{
		"capacity-scheduler.xml": text(scheduler...),
		"yarn-site.xml":          text(site...),
		"mapred-site.xml":        text("mapreduce.map.memory.mb=2048", "mapreduce.reduce.memory.mb=4096"),
	})
}
