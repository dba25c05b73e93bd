package discovery

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"caplint/internal/input/sitefile"
	"caplint/xmlconf"
)

// maxLookedAt bounds how much of a file the search looks at, since a repository may hold data as JSON.
const maxLookedAt = 4 << 20

// mayEmbed goes by a file's name.
func mayEmbed(name string) bool {
	rendered, isTemplate := sitefile.CutTemplateSuffix(name)
	switch filepath.Ext(rendered) {
	case ".yaml", ".yml", ".json", ".env", ".blueprint":
		return true
	case "":
		return isTemplate
	}
	return name == "conf.xml" || name == "scheduler-conf.xml" || strings.HasPrefix(name, ".env.")
}

// withHadoopSettings returns the files whose text has the marks of an embedded configuration.
func withHadoopSettings(files []Place) (marked []Place) {
	has := make([]bool, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(files), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			var head bytes.Buffer
			for i := int(next.Add(1) - 1); i < len(files); i = int(next.Add(1) - 1) {
				has[i] = readHead(files[i].Path, &head) == nil && hasMarks(xmlconf.DecodeText("", head.Bytes()).Text)
			}
		})
	}
	workers.Wait()
	for i, file := range files {
		if has[i] {
			marked = append(marked, file)
		}
	}
	return marked
}

func readHead(path string, head *bytes.Buffer) error {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	head.Reset()
	_, err = head.ReadFrom(io.LimitReader(file, maxLookedAt))
	return err
}

// hasMarks looks for a Docker variable, or for a site file's name together with a word of some format that embeds one.
// A playbook or a script may name the files, and holds none.
func hasMarks(text string) bool {
	hasAny := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
	}
	switch {
	case hasAny("-SITE", "-SCHEDULER", "_CONF_", "_XML_", "env_file", "-site.xml_"):
		return true
	case !hasAny("-site", "-scheduler", "spark-defaults", "<allocations"):
		return hasAny("yarn.scheduler.capacity.root.queues") && hasAny("<property>", `"property"`)
	}
	return hasAny("core-site", "yarn-site", "mapred-site", "tez-site", "hive-site", "capacity-scheduler", "spark-defaults", "<allocations") &&
		hasAny("ConfigMap", "lassification", `"properties"`, `"configurations"`, "<property", "<allocations")
}
