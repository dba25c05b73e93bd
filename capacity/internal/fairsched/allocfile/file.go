// Package allocfile reads the Fair Scheduler's allocation file, as AllocationFileLoaderService does.
package allocfile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// A File is an AllocationConfiguration, less its placement rules.
type File struct {
	// Queues has the declared queues by the name under which Hadoop keeps their settings, and Declared has them in order.
	Queues   map[string]*Queue
	Declared []*Queue
	// Leaves and Parents name the queues of each type, in the order in which Hadoop notes them. A name can be in both.
	Leaves, Parents []string
	// Incomplete is set if a queue's declaration is refused.
	Incomplete bool
	Defaults   Values
	// Users has the maxRunningApps of the users who have their own.
	Users map[string]*Value
	// Placement is the queuePlacementPolicy element, or nil.
	Placement *xmlconf.Element
	Unread    []Unread
}

// An Unread is an element that has no effect.
type Unread struct {
	Element, Parent *xmlconf.Element
	// Owner is the path of the queue in which it stands, if any.
	Owner string
	// ReplacedBy is the element that wins over it, or nil if the release does not know it there.
	ReplacedBy *xmlconf.Element
}

// UserLimit returns the value that bounds a user's running applications, or nil.
func (f *File) UserLimit(user string) *Value {
	return cmp.Or(f.Users[user], f.Defaults.Get(UserRunningApps))
}

// NoLimit is the count of applications that stands for no limit.
const NoLimit = math.MaxInt32

type reader struct {
	*cluster.Cluster
	*File
	log        *refusal.Log
	amounts    amountParser
	queueSpecs []Spec
}

// Read reads the cluster's allocation file. It returns nil if that is refused as a whole, or unknown.
func Read(c *cluster.Cluster, log *refusal.Log) *File {
	r := &reader{
		Cluster: c, log: log, File: &File{Queues: map[string]*Queue{}, Users: map[string]*Value{}},
		amounts: amountParser{c, map[string]*regexp.Regexp{}}, queueSpecs: QueueSpecs(),
	}
	root, ok := r.rootElement()
	if !ok {
		return nil
	}
	if root != nil {
		r.readTopLevel(root)
	}
	r.applyOverrides()
	return r.File
}

func (r *reader) refuse(code string, e *xmlconf.Element, message, hadoop, remedy string) {
	r.log.Refuse(Refusal(r.Set, code, e, message, hadoop, remedy))
}

// Refusal returns the refusal of an element.
func Refusal(set *conf.Set, code string, e *xmlconf.Element, message, hadoop, remedy string) refusal.Refusal {
	refused := refusal.Refusal{Code: code, Message: message, Hadoop: hadoop, Remedy: remedy, Setting: set.ElementSetting(e)}
	if len(e.Attributes) > 0 || len(e.Children) > 0 {
		refused.Span = e.Tag
	}
	return refused
}

func (r *reader) readTopLevel(root *xmlconf.Element) {
	var queues []*xmlconf.Element
	var defaults []*Value
	specs := DefaultSpecs()
	for _, e := range root.Children {
		switch spec := r.specOf(e, specs); {
		case e.Name == QueueElement || e.Name == "pool":
			queues = append(queues, e)
		case e.Name == UserElement:
			r.readUser(e)
		case e.Name == PlacementElement:
			if r.Placement != nil {
				r.Unread = append(r.Unread, Unread{Element: r.Placement, Parent: root, ReplacedBy: e})
			}
			r.Placement = e
		case spec == nil:
			r.Unread = append(r.Unread, Unread{Element: e, Parent: root})
		default:
			defaults = append(defaults, &Value{Element: e, Sets: spec.Sets})
		}
	}
	r.readDefaults(root, defaults, specs)
	r.readQueues(queues)
}

func (r *reader) specOf(e *xmlconf.Element, specs []Spec) *Spec {
	for i := range specs {
		if specs[i].Name == e.Name && r.Has(specs[i].Releases) {
			return &specs[i]
		}
	}
	return nil
}

// readDefaults takes the last of each default, but fairSharePreemptionTimeout yields to the element that replaced it.
func (r *reader) readDefaults(root *xmlconf.Element, defaults []*Value, specs []Spec) {
	winners := map[string]*xmlconf.Element{}
	for _, v := range defaults {
		held := winners[v.Sets]
		if held == nil || v.Element.Name != queue.FairShareTimeout || held.Name == v.Element.Name && r.Has(release.FairParsesLastDefault) {
			winners[v.Sets] = v.Element
		}
	}
	for _, v := range defaults {
		e, spec := v.Element, r.specOf(v.Element, specs)
		if winners[v.Sets] == e {
			r.Defaults = append(r.Defaults, r.value(e, spec, ""))
			continue
		}
		r.Unread = append(r.Unread, Unread{Element: e, Parent: root, ReplacedBy: winners[v.Sets]})
		switch {
		case r.Has(release.FairParsesLastDefault) && spec.kind != policy:
			r.hasText(e, "")
		case e.Name != queue.FairShareTimeout || e.Tag.Start < winners[v.Sets].Tag.Start:
			r.value(e, spec, "")
		}
	}
}

func (r *reader) readUser(user *xmlconf.Element) {
	name := user.AttributeValue("name")
	for _, e := range user.Children {
		spec := r.specOf(e, UserSpecs())
		if spec == nil {
			r.Unread = append(r.Unread, Unread{Element: e, Parent: user})
			continue
		}
		if earlier := r.Users[name]; earlier != nil {
			r.Unread = append(r.Unread, Unread{Element: earlier.Element, Parent: user, ReplacedBy: e})
		}
		r.Users[name] = r.value(e, spec, "the user "+name)
	}
}

// FileKey names the allocation file.
const FileKey = "yarn.scheduler.fair.allocation.file"

// rootElement returns nil and true where Hadoop finds no file, and goes on without one.
func (r *reader) rootElement() (root *xmlconf.Element, ok bool) {
	d, named := r.Files[conf.FairAllocations], r.Conf(conf.ResourceManager).Get(FileKey)
	switch failure := d.Failure(); {
	case !r.checkFileSystem(named):
	case d == nil && named.MayBeSet():
		r.log.Undecided = true
	case d == nil && !named.IsSet():
		r.log.NoteOnce("There is no fair-scheduler.xml, so the Fair Scheduler creates each queue when a job is placed in it.")
		return nil, true
	case d == nil:
		r.skip(named.Value, "it is not among the files given")
	case failure != nil:
		r.log.RefuseFile(failure, refusal.StopsStart)
		r.log.Undecided = true
	case d.Needs == xmlconf.TemplateVariables:
		r.skip(d.Source.Path, "it is a template, which may write any queue")
	case d.Root == nil && d.Source.Text == "":
		r.skip(d.Source.Path, "it is not among the files given")
	case d.Root == nil || d.Needs != "":
		r.skip(d.Source.Path, "it needs "+cmp.Or(d.Needs, "a reader for its elements"))
	case d.Root.Doctype.Source != nil && r.Has(release.FairRefusesDoctype):
		r.log.Refuse(refusal.Refusal{
			Code: ruleid.FairFileInvalid, Span: d.Root.Doctype, Setting: conf.Setting{Key: RootElement},
			Message: fmt.Sprintf("Hadoop %s takes no DOCTYPE in the allocation file", r.Release),
			Hadoop:  "DOCTYPE is disallowed", Remedy: "Remove it, and write out what its entities stand for.",
		})
	case d.Root.Name != RootElement:
		r.refuse(ruleid.FairFileInvalid, d.Root, fmt.Sprintf("the root element is <%s>, and must be <allocations>", d.Root.Name),
			"Bad fair scheduler config file: top-level element not <allocations>",
			"Write the queues within <allocations>. Properties belong in yarn-site.xml.")
	default:
		return d.Root, true
	}
	return nil, false
}

func (r *reader) skip(file, reason string) {
	r.log.Undecided = true
	if !IsSkipped(r.Cluster) {
		r.log.Skipped = append(r.log.Skipped, refusal.SkippedFile{File: file, Reason: reason, StandsFor: conf.FairAllocations})
	}
}

// IsSkipped reports whether the input already names the allocation file as one that was not read.
func IsSkipped(c *cluster.Cluster) bool {
	return slices.ContainsFunc(c.Input.Skipped, func(s refusal.SkippedFile) bool { return s.StandsFor == conf.FairAllocations })
}

// checkFileSystem mirrors AllocationFileLoaderService.getAllocationFile.
func (r *reader) checkFileSystem(named conf.Setting) bool {
	scheme, _, found := strings.Cut(strings.ToLower(named.Value), "://")
	if !found || !named.Known() || !r.Has(release.FairFileSystems) || slices.Contains([]string{"hdfs", "file", "s3a", "viewfs"}, scheme) {
		return true
	}
	r.log.Refuse(refusal.Refusal{
		Code: ruleid.FairFileInvalid, Setting: named, Message: "the allocation file cannot be read through " + scheme,
		Hadoop: "Allocation file " + named.Value + " uses an unsupported filesystem",
		Remedy: "Keep it on the local disk, or on hdfs, viewfs or s3a.",
	})
	return false
}
