package embedded

import (
	"cmp"
	"maps"
	"slices"

	"caplint/capacity"
)

// merge joins the configs of a namespace if no two give the same file, since charts often keep each
// file in a ConfigMap of its own. If some do, those with nothing but a core-site.xml belong to other products.
func merge(configs []*Config) []*Config {
	type place struct{ namespace, file string }
	given, clashes, hasYARN := map[place]bool{}, map[string]bool{}, map[string]bool{}
	for _, c := range configs {
		for _, file := range c.SiteFiles() {
			clashes[c.Namespace] = clashes[c.Namespace] || given[place{c.Namespace, file}]
			hasYARN[c.Namespace] = hasYARN[c.Namespace] || file != capacity.CoreSite
			given[place{c.Namespace, file}] = true
		}
	}
	all := len(configs)
	configs = slices.DeleteFunc(configs, func(c *Config) bool {
		return clashes[c.Namespace] && hasYARN[c.Namespace] && slices.Equal(c.SiteFiles(), []string{capacity.CoreSite})
	})
	if len(configs) < all {
		return merge(configs)
	}
	first := map[string]*Config{}
	return slices.DeleteFunc(configs, func(c *Config) bool {
		into := first[c.Namespace]
		if into == nil || clashes[c.Namespace] || into.cluster != c.cluster {
			first[c.Namespace] = c
			return false
		}
		maps.Copy(into.documents, c.documents)
		maps.Copy(into.texts, c.texts)
		into.allocations, into.unseen = cmp.Or(into.allocations, c.allocations), cmp.Or(into.unseen, c.unseen)
		into.EnvFiles, into.IsEnvFile = append(into.EnvFiles, c.EnvFiles...), false
		return true
	})
}
