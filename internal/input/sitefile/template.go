package sitefile

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/xmlconf"
)

// SampleSuffix marks both templates and the samples that Hadoop and Spark ship.
const SampleSuffix = ".template"

// CutTemplateSuffix returns a file's name without the suffix that marks it as a template, and whether it had one.
func CutTemplateSuffix(name string) (rendered string, found bool) {
	switch suffix := filepath.Ext(name); suffix {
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

// IsTemplatePath reports whether a file has a template's suffix, or has tags and is a chart's values or lies among templates.
func IsTemplatePath(path, text string) bool {
	if _, bySuffix := CutTemplateSuffix(path); bySuffix {
		return true
	}
	isValues := strings.HasPrefix(filepath.Base(path), "values") && strings.Contains(text, "{{")
	return (strings.Contains(text, "{") || strings.Contains(text, "<%")) && (isValues || inTemplateFolder(path)) && HasTags(text)
}

// HasTags reports whether any template engine would replace some of the text.
func HasTags(text string) bool { return xmlconf.FindTemplate(text, true).Mask(' ') != text }

// inTemplateFolder looks only a few levels up, since the folders above a repository say nothing of it.
func inTemplateFolder(path string) bool {
	const levels = 5
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	folders := strings.Split(filepath.ToSlash(filepath.Dir(path)), "/")
	return slices.ContainsFunc(folders[max(len(folders)-levels, 0):], func(folder string) bool {
		return folder == "templates" || folder == "template" || folder == "salt" || strings.HasSuffix(folder, "-formula")
	})
}
