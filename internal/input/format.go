package input

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/embedded"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

type format uint8

const (
	yamlFormat format = iota
	jsonFormat
	xmlFormat
	envFormat
	propertiesFormat
)

// formatOf goes by the first line that is neither blank nor a comment.
func formatOf(source *xmlconf.Source) format {
	text := strings.TrimLeft(source.Text, " \t\r\n\ufeff")
	for strings.HasPrefix(text, "#") {
		text = strings.TrimLeft(text[syntax.EndOfLine(text, 0):], " \t\r\n")
	}
	line := text[:syntax.EndOfLine(text, 0)]
	word := line[:strings.IndexAny(line+" ", " \t=:")]
	rest := strings.TrimLeft(line[len(word):], " \t")
	named := sitefile.OfName(filepath.Base(source.Path))
	rendered, _ := sitefile.CutTemplateSuffix(source.Path)
	extension := strings.ToLower(filepath.Ext(rendered))
	startsWithTag := slices.Contains([]string{"{{", "{%", "{#", "<%"}, text[:min(len(text), 2)])
	isProperty := !embedded.IsHadoopVariable(word) && capacity.UsualFile(word) != capacity.CoreSite && !strings.HasPrefix(rest, ":")
	switch {
	case strings.HasPrefix(text, "<") && !startsWithTag || extension == ".xml" || text == "" ||
		named != "" && strings.Contains(filepath.Base(source.Path), ".xml") && extension != ".yaml" && extension != ".json":
		return xmlFormat
	case extension == ".yaml" || extension == ".yml":
		return yamlFormat
	case extension == ".json" || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && !startsWithTag:
		return jsonFormat
	case isProperty || named == capacity.SparkDefaults:
		return propertiesFormat
	case extension == ".env" || word == "export" || word == "set" || strings.HasPrefix(rest, "="):
		return envFormat
	}
	return yamlFormat
}

// looksLikeHadoop tells a damaged configuration, which is a finding, from a file that never was one.
func looksLikeHadoop(source *xmlconf.Source) bool {
	text := source.Text
	if formatOf(source) == xmlFormat {
		isOther := strings.Contains(text, "<project") || strings.Contains(text, "<schedulerInfo")
		lower := strings.ToLower(text[:min(len(text), 1<<20)])
		return sitefile.OfName(filepath.Base(source.Path)) != "" ||
			!isOther && (strings.Contains(lower, "<configuration") || strings.Contains(lower, "<property"))
	}
	return !strings.Contains(text, "\x00") && slices.ContainsFunc([]string{
		"yarn.", "mapred", "spark.", "tez.", "-site", "-SITE", "_SITE", "_CONF_", "_XML_",
		"capacity-scheduler", "-defaults", "resource-types", "node-resources", "<allocations", "env_file",
	}, func(mark string) bool { return strings.Contains(text, mark) })
}

// namesSettings reports whether a file that does not parse has any of YARN's keys, and so was meant to hold a config.
func namesSettings(text string) bool {
	return slices.ContainsFunc([]string{
		"yarn.scheduler.", "yarn.nodemanager.", "mapreduce.", "spark.executor.", "YARN_CONF_yarn", "YARN-SITE", "<allocations",
	}, func(mark string) bool { return strings.Contains(text, mark) })
}

func noConfigError(source *xmlconf.Source) error {
	has := func(text string) bool { return strings.Contains(source.Text, text) }
	hint := "expected site XML, a ConfigMap, an Ambari blueprint or export, EMR configurations, a Docker env file, or a /conf reply"
	switch {
	case has("\x00"):
		hint = "it is a binary file"
	case has("schedulerInfo"):
		hint = "this is the scheduler's state; save /ws/v1/cluster/scheduler-conf or /conf instead"
	case has("mutable-conf scheduler"):
		hint = "this ResourceManager keeps its queues in capacity-scheduler.xml; name that file instead"
	case has("nodeHostName"):
		hint = "this is a list of nodes; give it with --nodes @FILE"
	case has("env_file"):
		hint = "no env_file that it names can be read and has Hadoop's variables; one outside its directory needs --include-root"
	case has("{{"):
		hint = "if this is a template, render it first"
	}
	return fmt.Errorf("%s: %w: %s", source.Path, ErrNoConfig, hint)
}
