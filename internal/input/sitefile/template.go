package sitefile

import (
	"os"
	"path/filepath"
	"strings"

	"caplint/capacity"
	"caplint/xmlconf"
)

// SampleSuffix marks both templates and the samples that Hadoop and Spark ship.
const SampleSuffix = ".template"

// CutTemplateSuffix returns a file's name without the suffix that marks it as a template, and whether it had one.
func CutTemplateSuffix(name string) (rendered string, found bool) {
	switch suffix := filepath.Ext(name); strings.ToLower(suffix) {
	case ".j2", ".jinja", ".jinja2", ".erb", ".epp", ".tpl", ".tftpl", ".tmpl", ".gotmpl", ".ctmpl", ".mustache", SampleSuffix:
		return strings.TrimSuffix(name, suffix), true
	}
	return name, false
}

// OfTemplate returns the file that a template such as yarn-site.xml.j2 or yarn-site.erb becomes, or "".
func OfTemplate(name string) string {
	rendered, isTemplate := CutTemplateSuffix(name)
	switch {
	case !isTemplate:
		return ""
	case rendered == capacity.FairAllocations || rendered == "fair-scheduler":
		return capacity.FairAllocations
	}
	return OfType(rendered)
}

// IsTemplate reports whether one of Hadoop's own files is rendered before it is read: by its path, or by Jinja's statements.
func IsTemplate(path, text string) bool {
	return strings.Contains(text, "{%") && strings.Contains(text, "%}") || IsTemplatePath(path, text)
}

// IsTemplatePath reports whether a file has a template's suffix, or has tags and lies among templates.
func IsTemplatePath(path, text string) bool {
	if _, bySuffix := CutTemplateSuffix(path); bySuffix {
		return true
	}
	if strings.HasPrefix(path, "<") { // Standard input lies in no folder.
		return false
	}
	hasActions := strings.Contains(text, "{{") || strings.Contains(text, "<%")
	return (hasActions || strings.Contains(text, "{")) && amongTemplates(path, hasActions) && HasTags(text)
}

// HasTags reports whether any template engine would replace some of the text.
func HasTags(text string) bool { return xmlconf.FindTemplate(text, true).Mask(' ') != text }

// amongTemplates goes by the names of the file's folders and, if asked to, by whether one is a Helm chart or a Salt state.
// It looks only a few levels up, since the folders above a repository say nothing of it.
func amongTemplates(path string, orInChart bool) bool {
	const levels = 5
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	holds := func(name string) bool {
		_, err := os.Lstat(filepath.Join(path, name))
		return err == nil
	}
	for range levels {
		path = filepath.Dir(path)
		folder := filepath.Base(path)
		if folder == "templates" || folder == "template" || folder == "salt" || strings.HasSuffix(folder, "-formula") ||
			orInChart && (holds("Chart.yaml") || holds("init.sls")) {
			return true
		}
	}
	return false
}
