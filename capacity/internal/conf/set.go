package conf

import (
	"maps"
	"slices"

	"caplint/internal/release"
)

// A Set is the configuration as each process of one release sees it. It is safe for concurrent use.
type Set struct {
	Release release.Release
	Files   Files

	overrides, env map[string]string
	confs          map[Process]*Conf
	shipped        *shippedKeys
}

// NewSet loads the files for every process. The overrides beat every file, and env gives the values of ${env.X}.
func NewSet(r release.Release, files Files, overrides, env map[string]string) *Set {
	set := &Set{
		Release: r, Files: files, overrides: overrides, env: env, confs: map[Process]*Conf{},
		shipped: &shippedKeys{release: r, known: make(map[string]*shippedKey, 256)},
	}
	for _, p := range Processes() {
		set.confs[p] = set.Load(p, files)
	}
	return set
}

// Conf returns the configuration as the given process sees it.
func (set *Set) Conf(p Process) *Conf { return set.confs[p] }

// Has reports whether the release has the trait.
func (set *Set) Has(t release.Trait) bool { return set.Release.Has(t) }

// Load returns what the process makes of other files, such as a worker's own.
func (set *Set) Load(p Process, files Files) *Conf {
	c := &Conf{release: set.Release, shipped: set.shipped, env: set.env, literal: p == SparkClient}
	order, size := loadOrder(set.Release, p), 0
	for _, resource := range order {
		if resource.defaults != "" {
			c.layers = append(c.layers, resource.defaults)
		}
		c.files = append(slices.DeleteFunc(c.files, func(file string) bool { return file == resource.file }), resource.file)
		if d := files[resource.file]; d != nil {
			size += len(d.Properties)
		}
	}
	c.entries, c.ordered = make(map[string]*entry, size), make([]*entry, 0, size)
	for _, resource := range order {
		if resource.defaults != "" {
			c.loadDefaults(resource.defaults)
		}
		d := files[resource.file]
		if resource.file == CapacityScheduler && (d == nil || d.Partial) {
			c.loadDocument(shippedSchedulerFile(set.Release), FromDefaults)
		}
		if d != nil && d.Failure() == nil {
			c.loadDocument(d, FromFile)
		}
	}
	c.loadOverrides(set.overrides)
	c.findOpenFiles(files)
	c.tidyShadowed()
	return c
}

// OwnConf returns what the process's own Configuration holds. In 3.0 only ResourceUtils loads resource-types.xml.
func (set *Set) OwnConf(p Process) *Conf {
	if set.Files[ResourceTypes] == nil || set.Has(release.ResourceTypesEverywhere) || !set.Has(release.ResourceTypesFile) {
		return set.Conf(p)
	}
	files := maps.Clone(set.Files)
	delete(files, ResourceTypes)
	return set.Load(p, files)
}

// ResourceUtilsConf returns what ResourceUtils loads, from a worker's own files or else the common ones. That is a
// NodeManager's files, in which mapred-site.xml wins over yarn-site.xml, with resource-types.xml in the last place.
func (set *Set) ResourceUtilsConf(files Files) *Conf {
	if len(files) == 0 {
		files = set.Files
		if files[ResourceTypes] == nil && files[NodeResources] == nil {
			return set.Conf(NodeManager)
		}
	}
	files = maps.Clone(files)
	files[NodeResources] = files[ResourceTypes]
	return set.Load(NodeManager, files)
}
