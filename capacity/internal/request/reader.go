package request

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A reader builds one Request, and remembers whether anything that it read was unusable.
type reader struct {
	Request
	cluster *cluster.Cluster
	conf    *conf.Conf
	size    resource.Resource
	// faults takes what the checked reads record.
	faults  refusal.Log
	unknown bool
}

func newReader(c *cluster.Cluster, kind string, p conf.Process) *reader {
	r := &reader{Request: Request{Kind: kind}, cluster: c, conf: c.Conf(p)}
	switch p {
	case conf.JobClient:
		r.Queue = r.conf.Get(jobQueueKey)
	case conf.TezClient:
		r.Queue = r.conf.Get(tezQueueKey)
	}
	return r
}

func (r *reader) step(format string, args ...any) {
	r.Steps = append(r.Steps, fmt.Sprintf(format, args...))
}

// usable reports whether the setting's value is known, and says so if it is not.
func (r *reader) usable(s conf.Setting) bool {
	if !r.faults.Readable(s, refusal.StopsJob) {
		r.unknown = true
		if s.Needs != "" {
			r.step("The size is unknown: %s (%s) needs %s.", s.Key, s.Where(), s.Needs)
		}
	}
	return s.Known()
}

func (r *reader) integer(s conf.Setting, fallback int) int64 {
	if !r.usable(s) {
		return int64(fallback)
	}
	n, _ := r.faults.Int(s, fallback, refusal.StopsJob)
	return int64(n)
}

func (r *reader) refuse(refused refusal.Refusal) {
	refused.Effect = refusal.StopsJob
	r.faults.Refuse(refused)
}

// setOther asks for a resource type beyond memory and vcores, which the cluster must know.
func (r *reader) setOther(name string, amount int64, s conf.Setting) {
	a := &r.cluster.Allocation
	switch {
	case r.cluster.TypesUnknown:
		r.unknown = true
	case !slices.Contains(a.Types, name):
		if _, listed := a.Units[name]; !listed && r.cluster.Has(release.ResourceTypes) {
			r.refuse(cluster.UnlistedTypeRefusal(s,
				r.cluster.Conf(conf.ResourceManager).Get(cluster.ResourceTypesKey), name, refusal.StopsJob))
		}
	default:
		if r.Other == nil {
			r.Other = map[string]conf.Setting{}
		}
		r.size, r.Other[name] = r.size.With(name, amount), s
	}
}

// firstExisting returns the first of the keys that has a value, or else the first key's setting.
func (r *reader) firstExisting(keys ...string) conf.Setting {
	for _, key := range keys {
		if s := r.conf.Get(key); s.Exists() {
			return s
		}
	}
	return r.conf.Get(keys[0])
}

func (r *reader) finish() Request {
	request := r.Request
	switch {
	case len(r.faults.Refusals) > 0:
		request.Refusal, request.Steps, request.HeapMB = &r.faults.Refusals[0], nil, nil
	case r.unknown:
		request.HeapMB = nil
	default:
		size := r.size
		request.Size = &size
	}
	return request
}
