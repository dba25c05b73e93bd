package conftest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const schedulerPrefix = "yarn.scheduler.capacity."

func writeSites(dir string, texts map[string]string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// WriteOneLine writes a capacity-scheduler.xml with no line end, in which each of the queues has a misspelt key.
func WriteOneLine(dir string, queues int) error {
	var names, pairs []string
	for i := range queues {
		names = append(names, fmt.Sprint("q", i))
		path := schedulerPrefix + "root." + names[i]
		pairs = append(pairs, path+".capacity=1w", path+".user-limit-facter=2")
	}
	text := XML(append(pairs, schedulerPrefix+"root.queues="+strings.Join(names, ","))...)
	return writeSites(dir, map[string]string{"capacity-scheduler.xml": strings.ReplaceAll(text, "\n", "")})
}

// WriteLabelled writes two queues that share each of the labels, the first of which gets the given percentage.
func WriteLabelled(dir string, labels, percent int) error {
	pairs := []string{schedulerPrefix + "root.queues=a,b"}
	for queue, share := range map[string]int{"root": 100, "root.a": percent, "root.b": 100 - percent} {
		pairs = append(pairs, fmt.Sprintf("%s%s.capacity=%d", schedulerPrefix, queue, share))
		for i := range labels {
			pairs = append(pairs, fmt.Sprintf("%s%s.accessible-node-labels.l%d.capacity=%d", schedulerPrefix, queue, i, share))
		}
	}
	return writeSites(dir, map[string]string{
		"capacity-scheduler.xml": XML(pairs...), "yarn-site.xml": XML("yarn.node-labels.enabled=true"),
	})
}
