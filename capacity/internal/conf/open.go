package conf

import (
	"cmp"
	"slices"

	"caplint/xmlconf"
)

// An openFile may set keys besides those that we see in it.
type openFile struct {
	name string
	*xmlconf.Document
}

func (f openFile) needs() string { return cmp.Or(f.Needs, f.PatternsNeed, xmlconf.TemplateVariables) }

// findOpenFiles lists the open files among those that the process loads.
// Whatever may write any of yarn-site.xml may also bring a capacity-scheduler.xml.
func (c *Conf) findOpenFiles(files Files) {
	for _, name := range c.files {
		switch d, site := files[name], files[YarnSite]; {
		case IsOpen(d):
			c.open = append(c.open, openFile{name, d})
		case name == CapacityScheduler && d == nil && site != nil && site.Needs != "":
			c.open = append(c.open, openFile{name, &xmlconf.Document{Needs: "the cluster's " + name}})
		}
	}
}

// IsOpen reports whether the file may set keys besides those that we see in it. A nil one may not.
func IsOpen(d *xmlconf.Document) bool { return d != nil && (d.Needs != "" || len(d.Patterns) > 0) }

// HasOpenFiles reports whether a key that no file is seen to set may be set all the same.
func HasOpenFiles(c *Conf) bool { return len(c.open) > 0 }

// MayBeSet reports whether the setting is unknown only because a file that we do not have in full may set it.
// Its Value is then Hadoop's default, if there is one.
func (s Setting) MayBeSet() bool { return s.maybeIn != "" }

// doubt makes a setting that the user is not seen to set unknown, if an open file may set it.
func (c *Conf) doubt(s *Setting) {
	// Without a scheduler nothing could be judged. That the daemon starts is still left undecided.
	if s.Key == "yarn.resourcemanager.scheduler.class" {
		return
	}
	for _, file := range c.open {
		if file.Needs != "" && belongsIn(s.Key, file.name) ||
			slices.ContainsFunc(file.Patterns, func(p xmlconf.Pattern) bool { return p.Matches(s.Key) }) {
			s.Origin, s.Needs, s.maybeIn = FromDefaults, file.needs(), file.name
			return
		}
	}
}

// belongsIn reports whether people set the key in the file. A loop in core-site.xml is not taken to set up queues.
func belongsIn(key, file string) bool {
	return UsualFile(key) == file
}
