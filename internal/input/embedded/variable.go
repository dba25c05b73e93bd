package embedded

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// settingOfVariable returns the file and key that Docker images make of an environment variable, or "".
// Apache's images take YARN-SITE.XML_yarn.log-aggregation-enable. Those of Big Data Europe and their many
// copies take YARN_CONF_yarn_log___aggregation___enable, with _ for a dot, __ for _ and ___ for a hyphen.
func settingOfVariable(variable string) (file, key string) {
	for _, file := range sitefile.Names() {
		if len(variable) > len(file)+1 && strings.EqualFold(variable[:len(file)], file) && variable[len(file)] == '_' {
			return file, variable[len(file)+1:]
		}
	}
	for _, form := range [...]struct{ prefix, file string }{
		{"CORE_CONF_", capacity.CoreSite}, {"CORE_SITE_XML_", capacity.CoreSite},
		{"YARN_CONF_", capacity.YarnSite}, {"YARN_SITE_XML_", capacity.YarnSite},
		{"MAPRED_CONF_", capacity.MapredSite}, {"MAPRED_SITE_XML_", capacity.MapredSite},
		{"CAPACITY_CONF_", capacity.CapacityScheduler}, {"CAPACITY_SCHEDULER_CONF_", capacity.CapacityScheduler},
		{"CAPACITY_SCHEDULER_XML_", capacity.CapacityScheduler},
		{"TEZ_CONF_", capacity.TezSite}, {"TEZ_SITE_XML_", capacity.TezSite},
		{"HIVE_SITE_CONF_", capacity.HiveSite}, {"HIVE_SITE_XML_", capacity.HiveSite},
		{"SPARK_DEFAULTS_CONF_", capacity.SparkDefaults},
	} {
		if key, ok := strings.CutPrefix(variable, form.prefix); ok && key != "" && key != "DIR" {
			return form.file, strings.NewReplacer("___", "-", "__", "_", "_", ".").Replace(key)
		}
	}
	return "", ""
}

// IsHadoopVariable reports whether Docker images make a setting of the environment variable.
func IsHadoopVariable(variable string) bool {
	file, _ := settingOfVariable(variable)
	return file != ""
}

// misspeltFile returns the file meant by a variable such as YARN_SITE.XML_key, which Apache's images skip, or "".
func misspeltFile(variable string) string {
	head, key, _ := strings.Cut(variable, ".")
	if !strings.Contains(head, "_") {
		return ""
	}
	file, _ := settingOfVariable(strings.ReplaceAll(head, "_", "-") + "." + key)
	return file
}

// addVariable adds the setting that a variable stands for, if any. p holds the value.
func (c *Config) addVariable(variable string, at xmlconf.Span, p xmlconf.Property) bool {
	file, key := settingOfVariable(variable)
	if file == "" {
		file = misspeltFile(variable)
		if file != "" {
			d := c.document(file)
			d.Problems = append(d.Problems, xmlconf.Problem{
				Code: ruleid.IgnoredElement, Span: at, Remedy: fmt.Sprintf("Start it with %s_.", strings.ToUpper(file)),
				Message: fmt.Sprintf("the image ignores %s, which has _ for the hyphen in the file's name", variable),
			})
		}
		return file != ""
	}
	if name := deploymentVariable(p.Value); name != "" {
		p.Needs = "the deployment's variable " + name
	}
	p.Name, p.NameSpan = key, at
	c.add(file, p)
	return true
}

// deploymentVariable returns the name in the first ${NAME} of Compose or $(NAME) of Kubernetes, or "".
// Hadoop's own variables have lower-case names with dots.
func deploymentVariable(value string) string {
	for piece := range strings.SplitSeq(strings.ReplaceAll(value, "$$", ""), "$") {
		if len(piece) < len(value) && (strings.HasPrefix(piece, "{") || strings.HasPrefix(piece, "(")) {
			rest := strings.TrimLeft(piece[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
			if name := piece[1 : len(piece)-len(rest)]; name != "" && rest != "" && strings.IndexByte("}):-?", rest[0]) >= 0 {
				return name
			}
		}
	}
	return ""
}

// addVariableItem reads NAME=value, an item of Compose's list.
func (c *Config) addVariableItem(item *syntax.Node) {
	name, value, ok := strings.Cut(item.Text, "=")
	if ok && (IsHadoopVariable(name) || misspeltFile(name) != "") {
		place := item.SourceOffsets(c.source)
		span := func(start, end int) xmlconf.Span {
			return xmlconf.Span{Source: c.source, Start: place(start), End: place(end)}
		}
		c.addVariable(name, span(0, len(name)), xmlconf.Property{Value: value, ValueSpan: span(len(name)+1, len(item.Text))})
	}
}

// addNamedVariable reads an item of a Kubernetes container's env.
func (c *Config) addNamedVariable(item *syntax.Node) bool {
	name, value := item.Get("name"), item.Get("value", "valueFrom")
	return name.IsScalar() && value != nil && c.addVariable(name.Text, name.Span(c.source), c.valueOf(value))
}
