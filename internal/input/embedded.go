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
		releaseName := cmp.Or(options.Release, releaseOfStack(e.Stack))
		config, err := forRelease(releaseName, func(r release.Release) (Config, error) {
			files, workers := e.Read(r)
			return Config{Path: file, Files: files, Workers: workers}, nil
		})
		if err != nil {
			return nil, err
		}
		if releaseName != options.Release {
			config.ReleaseWhy = "the line in " + e.Stack
		}
		if len(found) > 1 {
			name := path.Join(e.Namespace, cmp.Or(e.Name, "config"))
			names[name]++
			if names[name] > 1 {
				name += "-" + strconv.Itoa(names[name])
			}
			config.Path += "#" + name
		}
		own := len(comments)
		if i+1 < len(found) {
			own, _ = slices.BinarySearchFunc(comments, lastOffset(config.Files), func(c xmlconf.Comment, end int) int {
				return c.Span.Start - end
			})
		}
		d := config.Files[e.SiteFiles()[0]]
		d.Comments, comments = append(d.Comments, comments[:own]...), comments[own:]
		configs[i] = config
	}
	return configs, nil
}

func lastOffset(files capacity.Files) (end int) {
	for _, d := range files {
		for i := range d.Properties {
			end = max(end, d.Properties[i].Span.End)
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
