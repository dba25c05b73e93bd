package conf

import (
	"strings"
	"sync"

	"caplint/internal/release"
	"caplint/xmlconf"
)

// shippedSchedulerFile holds what bears on the model of the capacity-scheduler.xml in a release's own configuration directory.
func shippedSchedulerFile(r release.Release) *xmlconf.Document {
	d := &xmlconf.Document{}
	set := func(key, value string) {
		d.Properties = append(d.Properties, xmlconf.Property{Name: key, Value: value, HasValue: true})
	}
	if r.Has(release.MRv1) {
		set("mapred.capacity-scheduler.queue.default.capacity", "100")
		set("mapred.capacity-scheduler.maximum-system-jobs", "3000")
		return d
	}
	set(SchedulerPrefix+"root.queues", "default")
	set(SchedulerPrefix+"root.default.capacity", "100")
	if r.Has(release.EarlyYARN) {
		set(SchedulerPrefix+"root.capacity", "100")
		return d
	}
	set(SchedulerPrefix+"maximum-applications", "10000")
	set(SchedulerPrefix+"maximum-am-resource-percent", "0.1")
	set(SchedulerPrefix+"resource-calculator", "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator")
	set(SchedulerPrefix+"root.default.user-limit-factor", "1")
	set(SchedulerPrefix+"root.default.maximum-capacity", "100")
	set(SchedulerPrefix+"root.default.state", "RUNNING")
	set(SchedulerPrefix+"root.default.acl_submit_applications", "*")
	set(SchedulerPrefix+"root.default.acl_administer_queue", "*")
	return d
}

// shippedKeys remembers what the release's tables say of each key, since a model asks for the same few again and again.
type shippedKeys struct {
	release release.Release
	none    shippedKey

	mu    sync.Mutex
	known map[string]*shippedKey
}

type shippedKey struct {
	// deprecation has no new names unless the key is an old one.
	deprecation release.Deprecation
	defaults    []shippedDefault
}

// A shippedDefault counts only in a process that has the layer renamedIn, since it may be given under an old name.
type shippedDefault struct {
	release.Default
	renamedIn release.Layer
}

func (s *shippedKeys) of(key string) *shippedKey {
	// This spares the bulk of a large configuration: the scheduler's keys have no old names and no defaults file.
	if strings.HasPrefix(key, SchedulerPrefix) {
		return &s.none
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	k := s.known[key]
	if k == nil {
		k = &shippedKey{}
		k.deprecation, _ = s.release.Deprecation(key)
		k.addDefaults(s.release, key, release.CoreLayer)
		for _, old := range s.release.OldNames(key) {
			k.addDefaults(s.release, old.Old, old.Layer)
		}
		s.known[key] = k
	}
	return k
}

func (k *shippedKey) addDefaults(r release.Release, name string, renamedIn release.Layer) {
	for d := range r.Defaults(name) {
		if d.Key != name {
			break
		}
		k.defaults = append(k.defaults, shippedDefault{d, renamedIn})
	}
}
