package discovery

import (
	"bytes"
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
	rendered, isTemplate := sitefile.CutTemplateSuffix(strings.ToLower(name))
	switch filepath.Ext(rendered) {
	case ".yaml", ".yml", ".json", ".env", ".blueprint", ".tf":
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
			var head []byte
			for i := int(next.Add(1) - 1); i < len(files); i = int(next.Add(1) - 1) {
				head = readHead(files[i].Path, head[:0])
				has[i] = hasMarks(head)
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

// readHead appends the start of a regular file, or nothing if it cannot be read. It makes the system calls itself,
// since an os.File takes twice as many, and a repository may have tens of thousands of such files.
func readHead(path string, head []byte) []byte {
	file, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return head
	}
	defer func() { _ = syscall.Close(file) }() // Nothing was written.
	for len(head) < maxLookedAt {
		head = slices.Grow(head, 64<<10)
		room := head[len(head):min(cap(head), maxLookedAt)]
		n, _ := syscall.Read(file, room)
		head = head[:len(head)+max(n, 0)]
		if n < len(room) {
			break
		}
	}
	return head
}

// hasMarks looks for a Docker variable, or for a site file's name together with a word of some format that embeds one:
// a playbook or a script may name the files, and holds none. The marks are cut to start at a rare letter, which is quick to find.
func hasMarks(text []byte) bool {
	if bytes.IndexByte(text[:min(len(text), 4)], 0) >= 0 {
		text = []byte(xmlconf.DecodeText("", text).Text)
	}
	hasAny := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
	}
	return hasAny("SITE.", "XML_", "CONF_", "xml_", "v_file") ||
		hasAny("-site", "y-scheduler", "k-defaults", "<allocations", "y.root.queues") &&
			hasAny("ConfigMap", "lassification", `"propert`, `"configurations"`, "<property", "<allocations")
}
