package embedded

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// settingOfVariable returns the file and key that Docker images make of an environment variable, or "".
func settingOfVariable(variable string) (file, key string) {
	if file, key := apacheSetting(variable); file != "" {
		return file, key
	}
	return shellSetting(variable)
}

// apacheSetting reads YARN-SITE.XML_yarn.acl.enable as the envtoconf.py of Apache's images does. That splits
// at the first two of _ and . alike, ignores the case of the file's name, and takes a format after a !.
func apacheSetting(variable string) (file, key string) {
	cut := func(text string) (before, after string) {
		i := strings.IndexAny(text+"_", "_.")
		return strings.ToLower(text[:i]), text[min(i+1, len(text)):]
	}
	name, rest := cut(variable)
	extension, key := cut(rest)
	extension, _, _ = strings.Cut(extension, "!")
	// A key has a dot, which the suffix of a ConfigMap's yarn-site.xml.j2 has not.
	isKey := strings.Contains(key, ".") || key != "" && variable[len(variable)-len(key)-1] == '_'
	if file = name + "." + extension; !isKey || !slices.Contains(sitefile.Names(), file) {
		return "", ""
	}
	return file, key
}

// shellSetting reads YARN_CONF_yarn_log___aggregation___enable as the images of Big Data Europe and their many copies do,
// with ___ for a hyphen, __ for _ and _ for a dot.
func shellSetting(variable string) (file, key string) {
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
		key, ok := strings.CutPrefix(variable, form.prefix)
		if !ok || key == strings.ToUpper(key) { // YARN_CONF_DIR is no setting.
			continue
		}
		key = strings.NewReplacer("___", "-", "__", "_", "_", ".").Replace(key)
		if strings.HasSuffix(form.prefix, "_XML_") {
			key = knownKey(key)
		}
		return form.file, key
	}
	return "", ""
}

// knownKey returns the key of Hadoop's that has the same words, or else key. The images that take YARN_SITE_XML_
// do not agree on how to write a hyphen.
func knownKey(key string) string {
	words := func(key string) []string {
		return strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	}
	if _, known := release.Newest.Key(key); known {
		return key
	}
	want := words(key)
	for known := range release.Newest.Keys() {
		if len(known) == len(key) && slices.Equal(words(known), want) {
			return known
		}
	}
	return key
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
	file, _ := apacheSetting(strings.ReplaceAll(head, "_", "-") + "." + key)
	return file
}

// addVariable adds the setting that a variable stands for, if any. p holds the value.
func (c *Config) addVariable(variable string, at xmlconf.Span, p xmlconf.Property, e expansion) bool {
	ignore := func(file, message, remedy string) {
		d := c.document(file)
		d.Problems = append(d.Problems, xmlconf.Problem{Code: ruleid.IgnoredElement, Span: at, Message: message, Remedy: remedy})
	}
	file, key := settingOfVariable(variable)
	if file == "" {
		file = misspeltFile(variable)
		if file != "" {
			ignore(file, fmt.Sprintf("the image ignores %s, which has _ for the hyphen in the file's name", variable),
				fmt.Sprintf("Start it with %s_.", strings.ToUpper(file)))
		}
		return file != ""
	}
	apache, _ := apacheSetting(variable)
	if apache == "" && strings.Contains(variable, "_CONF_") && strings.ContainsAny(variable, ".-") {
		ignore(file, fmt.Sprintf("the image's script cannot read %s, since a shell's variable has no dot or hyphen in its name", variable),
			"Write _ for a dot and ___ for a hyphen. The script stops at this variable, so the file may lack others too.")
	}
	value, needed, refused := e.expand(p.Value)
	switch {
	case refused:
		d := c.document(file)
		d.Problems = append(d.Problems, composeRefusal(key, p.ValueSpan))
	case needed != "":
		p.Needs = "the deployment's variable " + needed
	case apache != "":
		value = strings.Trim(strings.TrimSpace(value), `"`)
	}
	p.Name, p.NameSpan, p.Value = key, at, value
	c.add(file, p)
	return true
}

// addVariableItem reads NAME=value, an item of Compose's list.
func (c *Config) addVariableItem(item *syntax.Node) {
	name, value, ok := strings.Cut(item.Text, "=")
	if ok && (IsHadoopVariable(name) || misspeltFile(name) != "") {
		place := item.SourceOffsets(c.source)
		span := func(start, end int) xmlconf.Span {
			return xmlconf.Span{Source: c.source, Start: place(start), End: place(end)}
		}
		p := xmlconf.Property{Value: value, ValueSpan: span(len(name)+1, len(item.Text))}
		c.addVariable(name, span(0, len(name)), p, c.expansion)
	}
}

// addNamedVariable reads an item of a Kubernetes container's env.
func (c *Config) addNamedVariable(item *syntax.Node) bool {
	name, value := item.Get("name"), item.Get("value", "valueFrom")
	return name.IsScalar() && value != nil && c.addVariable(name.Text, name.Span(c.source), c.valueOf(value), kubernetes)
}
