package input

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/embedded"
	"caplint/internal/input/syntax"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// loadEmbedded reads each of a file's embedded configurations, and gives it the comments that precede its last setting.
func loadEmbedded(file string, source *xmlconf.Source, found []*embedded.Config, options Options) ([]Config, error) {
	configs, comments := make([]Config, len(found)), hashComments(source)
	names := map[string]int{}
	for i, e := range found {
		config, err := readEmbedded(file, e, options)
		if err != nil {
			return nil, err
		}
		if e.IsEnvFile {
			config.Path = e.EnvFiles[0].Path
		} else if len(found) > 1 {
			name := path.Join(e.Namespace, cmp.Or(e.Name, "config"))
			names[name]++
			if names[name] > 1 {
				name += "-" + strconv.Itoa(names[name])
			}
			config.Path += "#" + name
		}
		own := len(comments)
		if i+1 < len(found) {
			own, _ = slices.BinarySearchFunc(comments, lastOffset(config.Files, source), func(c xmlconf.Comment, end int) int {
				return c.Span.Start - end
			})
		}
		d := config.Files[e.SiteFiles()[0]]
		d.Comments, comments = append(d.Comments, comments[:own]...), comments[own:]
		for _, env := range e.EnvFiles {
			d.Comments, config.Covers = append(d.Comments, hashComments(env)...), append(config.Covers, env.Path)
		}
		configs[i] = config
	}
	return configs, nil
}

// readEmbedded takes the release from the options, or else from the file if that names one that is modelled.
func readEmbedded(file string, e *embedded.Config, options Options) (Config, error) {
	stated := e.Release()
	if _, err := release.Lookup(stated.Hadoop); err != nil {
		stated.Hadoop = ""
	}
	if _, err := release.LookupSpark(stated.Spark); err != nil {
		stated.Spark = ""
	}
	isNamed := options.Release != ""
	options.Release = cmp.Or(options.Release, stated.Hadoop)
	if e.IsLaidOver() || e.IsDump {
		options.place.Tree = nil // The repository does not install such a cluster.
	}
	config, err := forRelease(options, func(r release.Release) (Config, error) {
		read := e.Read(r)
		return Config{Path: file, Files: read.Files, Workers: read.Workers, Nodes: read.Nodes, Skipped: read.Skipped}, nil
	})
	config.Spark = cmp.Or(stated.Spark, config.Spark)
	if !isNamed && stated.Hadoop != "" {
		config.ReleaseWhy = stated.Why
	}
	switch {
	case e.IsDump:
		config.shape = reply
	case e.IsLaidOver():
		config.shape = whole
	case e.InKubernetes:
		config.shape = piece
	}
	return config, err
}

func lastOffset(files capacity.Files, source *xmlconf.Source) (end int) {
	for _, d := range files {
		for i := range d.Properties {
			if at := d.Properties[i].Span; at.Source == source {
				end = max(end, at.End)
			}
		}
	}
	return end
}

// hashComments returns the # comments that mention "caplint:".
func hashComments(source *xmlconf.Source) (comments []xmlconf.Comment) {
	for from := 0; len(comments) < xmlconf.MaxProperties; {
		length := strings.Index(source.Text[from:], "caplint:")
		if length < 0 {
			break
		}
		before := strings.TrimRight(source.Text[:from+length], " \t")
		from = syntax.EndOfLine(source.Text, from+length)
		if strings.HasSuffix(before, "#") {
			comments = append(comments, xmlconf.Comment{
				Text: source.Text[len(before):from], Span: xmlconf.Span{Source: source, Start: len(before) - 1, End: from},
			})
		}
	}
	return comments
}
