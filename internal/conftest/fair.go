package conftest

import (
	"fmt"
	"strings"
)

// FairScheduler is the line of yarn-site.xml that selects the Fair Scheduler.
const FairScheduler = "yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"

// WriteBigFair is WriteBig for the Fair Scheduler: the same tree, with as many settings on each queue.
func WriteBigFair(dir string, queues int) error {
	const settings = "<weight>2</weight>\n<minResources>1 mb, 0 vcores</minResources>\n" +
		"<maxResources>2457600 mb, 640 vcores</maxResources>\n" +
		"<maxRunningApps>100</maxRunningApps>\n<maxContainerAllocation>8192 mb, 4 vcores</maxContainerAllocation>\n"
	var file strings.Builder
	var writeChildren func(parent int)
	writeChildren = func(parent int) {
		for i := 10*parent + 1; 10*parent < queues && i <= 10*parent+10; i++ {
			fmt.Fprintf(&file, "<queue name=\"q%d\">\n%s", i, settings)
			writeChildren(i)
			file.WriteString("</queue>\n")
		}
	}
	writeChildren(0)
	return writeSites(dir, map[string]string{
		"fair-scheduler.xml": "<?xml version=\"1.0\"?>\n<allocations>\n" + file.String() + "</allocations>\n",
		"yarn-site.xml":      XML(FairScheduler, "yarn.nodemanager.resource.memory-mb=245760", "yarn.nodemanager.resource.cpu-vcores=64"),
		"mapred-site.xml":    XML("mapreduce.map.memory.mb=2048", "mapreduce.reduce.memory.mb=4096"),
	})
}
