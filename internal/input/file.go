package input

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/embedded"
	"caplint/internal/input/properties"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// maxConfigs bounds the configurations in one file.
const maxConfigs = 1000

// loadFile reads a file that is not a site file in its directory, going by its content.
func loadFile(path string, options Options) ([]Config, error) {
	name, data, open, err := options.readNamed(path)
	if _, pastLimit := errors.AsType[*xmlconf.Problem](err); pastLimit || errors.Is(err, confined.ErrLinkLeaves) {
		return loadStandalone(path, options, func(release.Release) *xmlconf.Document { return sitefile.Declined(name, err) })
	}
	if err != nil {
		return nil, confined.PathError(name, err)
	}
	source := xmlconf.DecodeText(name, data)
	kind := formatOf(source)
	xmlOptions := func(r release.Release) xmlconf.Options {
		options := sitefile.XMLOptions(r, open)
		options.Template = sitefile.IsTemplate(name, source.Text)
		return options
	}
	switch {
	case sitefile.WhyUnread(filepath.Base(name)) != "" && kind != xmlFormat && kind != propertiesFormat:
		return skippedFile(path, sitefile.WhyUnread(filepath.Base(name))), nil
	case filepath.Ext(name) == ".tf" && namesSettings(source.Text):
		return skippedFile(path, "Terraform's own language is not read; keep the settings in a JSON file or a template"), nil
	case filepath.Ext(name) == ".tf":
		return nil, noConfigError(source)
	case strings.TrimSpace(source.Text) == "" && sitefile.OfName(filepath.Base(name)) == "":
		return nil, fmt.Errorf("%s: %w: it is empty", name, ErrNoConfig)
	case kind == xmlFormat && sitefile.IsAllocations(filepath.Base(name), source.Text):
		return loadSingle(path, options, func(r release.Release) capacity.Files {
			return capacity.Files{capacity.FairAllocations: xmlconf.ParseElements(name, data, xmlOptions(r))}
		})
	case !looksLikeHadoop(source):
		return nil, noConfigError(source)
	case kind == xmlFormat:
		return loadStandalone(path, options, func(r release.Release) *xmlconf.Document { return xmlconf.Parse(name, data, xmlOptions(r)) })
	case kind == propertiesFormat:
		return loadStandalone(path, options, func(release.Release) *xmlconf.Document { return properties.Parse(source) })
	}
	return loadEmbedding(path, embedded.File{Source: source, Open: open}, kind, options)
}

// loadEmbedding reads another tool's file. It takes it for a template by its path, or if it has blocks and does not parse.
func loadEmbedding(path string, file embedded.File, kind format, options Options) ([]Config, error) {
	source, extract := file.Source, embedded.FromYAML
	switch kind {
	case envFormat:
		extract = embedded.FromEnv
	case jsonFormat:
		extract = embedded.FromJSON
	}
	if sitefile.IsTemplatePath(source.Path, source.Text) {
		file.Template = xmlconf.FindTemplate(source.Text, true)
	}
	found, failure := extract(file)
	if file.Template == nil && (failure != nil || kind == envFormat) {
		if file.Template = xmlconf.FindTemplate(source.Text, false); file.Template != nil {
			found, failure = extract(file)
		}
	}
	if len(found) > maxConfigs {
		failure = xmlconf.PastLimit(xmlconf.Span{Source: source}, maxConfigs, "configurations in one file")
	}
	switch {
	case failure != nil && file.Template != nil && failure.Code != ruleid.InputLimit:
		configs := skippedFile(path, "it is a template that cannot be read without its variables; render it, as with helm template")
		configs[0].doubtful = !namesSettings(source.Text)
		return configs, nil
	case failure != nil:
		configs, err := loadStandalone(path, options, func(release.Release) *xmlconf.Document { return sitefile.Failed(source, failure) })
		for i := range configs {
			configs[i].shape, configs[i].doubtful = whole, !namesSettings(source.Text)
		}
		return configs, err
	case len(found) == 0:
		return nil, noConfigError(source)
	}
	configs, err := loadEmbedded(path, source, found, options)
	if err == nil && file.Template == nil && options.FS == nil {
		moveToChart(configs, source, path == "-", options)
	}
	return configs, err
}

func (o Options) readNamed(path string) (name string, data []byte, open func(string) ([]byte, error), err error) {
	if o.FS == nil || path == "-" {
		return confined.ReadNamed(path, o.IncludeRoot, o.Stdin)
	}
	data, err = o.FS.Read(path)
	return path, data, o.FS.Read, err
}

// skippedFile returns the config of a file that is not read.
func skippedFile(path, reason string) []Config {
	return []Config{{Path: path, Skipped: []capacity.SkippedFile{{File: path, Reason: reason}}}}
}

func loadStandalone(path string, options Options, parse func(release.Release) *xmlconf.Document) ([]Config, error) {
	isReply := false
	configs, err := loadSingle(path, options, func(r release.Release) capacity.Files {
		d := parse(r)
		isReply = d.Failure() == nil && (isDump(d) || hasDefaults(d))
		return assignToSiteFiles(d, r)
	})
	if isReply && err == nil {
		configs[0].shape = reply
	}
	return configs, err
}

func loadSingle(path string, options Options, read func(release.Release) capacity.Files) ([]Config, error) {
	config, err := forRelease(options, func(r release.Release) (Config, error) {
		return Config{Path: path, Files: read(r)}, nil
	})
	if err != nil {
		return nil, err
	}
	return []Config{config}, nil
}
