package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// stdinName stands for standard input in positions.
const stdinName = "<stdin>"

// maxConfigs bounds the configurations in one carrier.
const maxConfigs = 1000

type format uint8

const (
	yamlFormat format = iota
	jsonFormat
	xmlFormat
	envFormat
	propertiesFormat
)

// loadCarrier reads a file that is not a site file in its directory, going by its content.
func loadCarrier(path string, options Options) ([]Config, error) {
	name, data, open, err := readNamed(path, options)
	if limit := (*xmlconf.Problem)(nil); errors.As(err, &limit) || errors.Is(err, errLinkLeaves) {
		return loadLone(path, options, func(release.Release) *xmlconf.Document { return declined(name, err) })
	}
	if err != nil {
		return nil, describe(name, err)
	}
	source := xmlconf.DecodeText(name, data)
	var bundles []*bundle
	var failure *xmlconf.Problem
	switch kind := formatOf(source); {
	case strings.TrimSpace(source.Text) == "" && fileOfName(filepath.Base(name)) == "":
		return nil, fmt.Errorf("%s: it is empty", name)
	case !speaksOfHadoop(source):
	case kind == xmlFormat:
		return loadLone(path, options, func(r release.Release) *xmlconf.Document {
			return xmlconf.Parse(name, data, xmlOptions(r, open))
		})
	case kind == propertiesFormat:
		return loadLone(path, options, func(release.Release) *xmlconf.Document { return readPropertiesFile(source) })
	default:
		bundles, failure = readBundles(source, kind)
	}
	if len(bundles) > maxConfigs {
		failure = xmlconf.PastLimit(xmlconf.Span{Source: source}, maxConfigs, "configurations in one file")
	}
	if failure != nil {
		return loadLone(path, options, func(release.Release) *xmlconf.Document { return failed(source, failure) })
	}
	if len(bundles) == 0 {
		return nil, nothingIn(source)
	}
	return configsOf(path, bundles, hashComments(source), options)
}

func loadLone(path string, options Options, parse func(release.Release) *xmlconf.Document) ([]Config, error) {
	config, err := forRelease(options.Release, func(r release.Release) (Config, error) {
		return Config{Path: path, Files: placeLone(parse(r), r)}, nil
	})
	if err != nil {
		return nil, err
	}
	return []Config{config}, nil
}

func readBundles(source *xmlconf.Source, kind format) ([]*bundle, *xmlconf.Problem) {
	if kind == envFormat {
		b, failure := readEnvFile(source)
		if failure != nil || len(b.siteFiles()) == 0 {
			return nil, failure
		}
		return []*bundle{b}, nil
	}
	parse := parseYAML
	if kind == jsonFormat {
		parse = parseJSON
	}
	roots, failure := parse(source)
	return extract(source, roots), failure
}

// readNamed reads a file that the user named, or standard input. It also returns the way to open what the file includes.
func readNamed(path string, options Options) (name string, data []byte, open func(string) ([]byte, error), err error) {
	// A pipe has no directory, so only the include root is open to it.
	dir, name := filepath.Dir(path), path
	info, err := os.Stat(path)
	isStream := path == "-" || strings.HasPrefix(path, "/dev/") || err == nil && info.Mode()&fs.ModeNamedPipe != 0
	if isStream {
		dir = ""
	}
	folder, folderErr := newFolder(dir, options.IncludeRoot)
	switch {
	case folderErr != nil:
		return name, nil, nil, folderErr
	case path == "-" && options.Stdin == nil:
		return stdinName, nil, nil, errors.New("it cannot be read here")
	case path == "-":
		data, err = readAll(options.Stdin, 0)
		name = stdinName
	case !isStream:
		data, err = folder.read(path)
	case err == nil && info.Mode()&fs.ModeDevice != 0:
		err = errNotRegular
	case err == nil:
		data, err = readFile(path, 0)
	}
	if errors.Is(err, errNotRegular) {
		err = fmt.Errorf("it %w", err)
	}
	return name, data, folder.read, err
}

// formatOf goes by the first line that is neither blank nor a comment.
func formatOf(source *xmlconf.Source) format {
	text := strings.TrimLeft(source.Text, " \t\r\n\ufeff")
	for strings.HasPrefix(text, "#") {
		text = strings.TrimLeft(text[endOfLine(text, 0):], " \t\r\n")
	}
	line := text[:endOfLine(text, 0)]
	word := line[:strings.IndexAny(line+" ", " \t=:")]
	rest := strings.TrimLeft(line[len(word):], " \t")
	variable, _ := settingOfVariable(word)
	named := fileOfName(filepath.Base(source.Path))
	switch extension := filepath.Ext(source.Path); {
	case strings.HasPrefix(text, "<") || extension == ".xml" || text == "" ||
		named != "" && strings.Contains(filepath.Base(source.Path), ".xml") && extension != ".yaml" && extension != ".json":
		return xmlFormat
	case extension == ".yaml" || extension == ".yml":
		return yamlFormat
	case extension == ".json" || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{"):
		return jsonFormat
	case variable == "" && capacity.UsualFile(word) != capacity.CoreSite && !strings.HasPrefix(rest, ":") || named == capacity.SparkDefaults:
		return propertiesFormat
	case extension == ".env" || word == "export" || word == "set" || strings.HasPrefix(rest, "="):
		return envFormat
	}
	return yamlFormat
}

// speaksOfHadoop tells a damaged configuration, which is a finding, from a file that never was one.
func speaksOfHadoop(source *xmlconf.Source) bool {
	text := source.Text
	if formatOf(source) == xmlFormat {
		isOther := strings.Contains(text, "<project") || strings.Contains(text, "<allocations") || strings.Contains(text, "<schedulerInfo")
		lower := strings.ToLower(text[:min(len(text), 1<<20)])
		return fileOfName(filepath.Base(source.Path)) != "" ||
			!isOther && (strings.Contains(lower, "<configuration") || strings.Contains(lower, "<property"))
	}
	return !strings.Contains(text, "\x00") && slices.ContainsFunc([]string{
		"yarn.", "mapred", "spark.", "tez.", "-site", "-SITE", "_SITE", "_CONF_", "_XML_", "capacity-scheduler", "-defaults", "resource-types", "node-resources",
	}, func(mark string) bool { return strings.Contains(text, mark) })
}

func nothingIn(source *xmlconf.Source) error {
	has := func(text string) bool { return strings.Contains(source.Text, text) }
	hint := "expected site XML, a ConfigMap, an Ambari blueprint or export, EMR configurations, a Docker env file, or a /conf reply"
	switch {
	case has("\x00"):
		hint = "it is a binary file"
	case has("schedulerInfo"):
		hint = "this is the scheduler's state; save /ws/v1/cluster/scheduler-conf or /conf instead"
	case has("nodeHostName"):
		hint = "this is a list of nodes; give it with --nodes @FILE"
	case has("<allocations"):
		hint = "the Fair scheduler's queues are not modelled; name the directory that holds yarn-site.xml"
	case has("env_file"):
		hint = "name the file that env_file names"
	case has("{{"):
		hint = "if this is a template, render it first"
	}
	return fmt.Errorf("%s: no Hadoop configuration here: %s", source.Path, hint)
}

// malformedCarrier is caplint's refusal: the file would never get as far as Hadoop.
// It names the usual causes, of which a parser sees only the symptoms.
func malformedCarrier(at xmlconf.Span, format, cause string) *xmlconf.Problem {
	p := &xmlconf.Problem{Code: ruleid.MalformedInput, Fatal: true, Ours: true, Span: at, Remedy: "Mend the syntax here or just before."}
	text, line := at.Source.Text, at.Position().Line
	placeholder := xmlconf.Placeholder("env", text) // That is, other than Hadoop's own {{NAME}}.
	switch first := strings.TrimSpace(text); {
	case placeholder != "" && (format == "YAML" || xmlconf.Placeholder("", at.Source.Line(line)) != ""):
		start := strings.Index(text, placeholder)
		p.Code, p.Remedy, p.Span.Start, p.Span.End = ruleid.UnrenderedTemplate, xmlconf.TemplateRemedy, start, start+len(placeholder)
		cause = "it is a template"
	case strings.HasPrefix(first, "```"):
		cause, p.Remedy = "it is wrapped in a Markdown fence", "Remove the lines of backticks."
	case strings.HasPrefix(first, "HTTP/"):
		cause, p.Remedy = "it starts with the headers of an HTTP reply", "Save the body alone: leave out curl's -i."
	case strings.Contains(at.Source.Line(line-1)+at.Source.Line(line)+at.Source.Line(line+1), "\u00a0"):
		cause, p.Remedy = "there is a no-break space on this line or one beside it", "Replace it with a plain space."
	}
	p.Message = fmt.Sprintf("this cannot be read as %s: %s", format, cause)
	return p
}

// readPropertiesFile reads key=value lines, as Spark's file and Ambari's editor have them.
func readPropertiesFile(source *xmlconf.Source) *xmlconf.Document {
	return readProperties(source, source.Text, func(offset int) int { return offset })
}
