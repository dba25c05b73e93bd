package confdir

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
)

// listSkipped names the directory's files that bear on queues or containers, and are not among those read.
func (d *reader) listSkipped() {
	var read []string
	for _, document := range d.Files {
		read = append(read, filepath.Base(document.Source.Path))
	}
	for _, e := range d.entries {
		if e.IsDir() || slices.Contains(read, e.Name()) {
			continue
		}
		if reason := d.whySkipped(e.Name()); reason != "" {
			d.Skipped = append(d.Skipped, capacity.SkippedFile{File: filepath.Join(d.dir, e.Name()), Reason: reason})
		}
	}
}

func (d *reader) whySkipped(name string) string {
	_, isTemplate := sitefile.CutTemplateSuffix(name)
	isSample := filepath.Ext(name) == sitefile.SampleSuffix
	inPlace := d.Files[sitefile.OfTemplate(name)]
	switch {
	case sitefile.WhyUnread(name) != "":
		return sitefile.WhyUnread(name)
	case name == capacity.FairAllocations:
		return "yarn.scheduler.fair.allocation.file names another file"
	case name == "spark-env.sh" && d.hasLine(name, "SPARK_EXECUTOR_MEMORY=", "SPARK_EXECUTOR_CORES=", "SPARK_DRIVER_MEMORY="):
		return "it is a script, and sets Spark's sizes; give them with -D"
	case !isTemplate || sitefile.OfName(name) == "" && sitefile.OfTemplate(name) == "":
		return ""
	case isSample && (inPlace != nil || !d.hasLine(name, "<name>", "spark.")):
		return ""
	case isSample:
		return "Hadoop and Spark read no file of this name; name it to check it"
	case inPlace != nil:
		return "it is a template, and " + filepath.Base(inPlace.Source.Path) + " is read in its place; name it to check it"
	}
	return "it is a template whose name is no site file's; name it to check it"
}

// hasLine reports whether a line of the file that is no # comment holds any of the marks.
func (d *reader) hasLine(name string, marks ...string) bool {
	data, _ := d.tree.Read(filepath.Join(d.dir, name)) // What cannot be read has no lines.
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(line, mark) }) {
			return true
		}
	}
	return false
}
