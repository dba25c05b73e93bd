package release

import (
	_ "embed"
	"iter"
)

//go:embed data/defaults.tsv
var defaultsText string

// A Layer is a part of Hadoop that brings its own *-default.xml and its own deprecated keys into a process.
type Layer string

// The layers.
const (
	// CoreLayer is in every process: Configuration's static initialiser adds it.
	CoreLayer Layer = "core"
	// YarnLayer is in a process once it has loaded YarnConfiguration.
	YarnLayer Layer = "yarn"
	// MapredLayer is in a process once it has loaded JobConf, through ConfigUtil.loadResources.
	MapredLayer Layer = "mapred"
)

// A Default is a property of a *-default.xml file that has a value. Its key is as written there, and may be deprecated.
type Default struct {
	Key, Value string
	Layer      Layer
}

// Default returns the key's default in the given layer's file.
func (r Release) Default(key string, layer Layer) (string, bool) {
	for row := range table(defaultsText).of(key) {
		if d := parseDefault(row); d.Layer == layer && r.Has(row.span()) {
			return d.Value, true
		}
	}
	return "", false
}

// Defaults returns the defaults of all layers whose key starts with prefix, sorted by key.
func (r Release) Defaults(prefix string) iter.Seq[Default] {
	return func(yield func(Default) bool) {
		for row := range table(defaultsText).from(prefix) {
			if r.Has(row.span()) && !yield(parseDefault(row)) {
				return
			}
		}
	}
}

func parseDefault(r row) Default {
	return Default{Key: r.key, Layer: Layer(r.field(0)), Value: r.field(1)}
}
