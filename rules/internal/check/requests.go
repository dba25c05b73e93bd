package check

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
)

// IsMapReduceKind reports whether a request's kind is one of MapReduce's three.
func IsMapReduceKind(kind string) bool {
	return kind == capacity.KindMap || kind == capacity.KindReduce || kind == capacity.KindAM
}

// SubmitsMapReduceToYARN reports whether MapReduce jobs go to the ResourceManager.
func SubmitsMapReduceToYARN(m *capacity.Model) bool {
	return FrameworkOf(m).Text("") == "yarn"
}

const (
	frameworkKey = "mapreduce.framework.name"
	// FrameworkPathKey names the archive from which jobs take MapReduce.
	FrameworkPathKey = "mapreduce.application.framework.path"
)

// FrameworkOf returns the setting that says where MapReduce jobs run.
func FrameworkOf(m *capacity.Model) capacity.Setting {
	return m.Conf(capacity.JobClient).Get(frameworkKey)
}

// RequestOfKind returns the configured request of a kind that every release has.
func RequestOfKind(requests []capacity.Request, kind string) capacity.Request {
	for _, r := range requests {
		if r.Kind == kind {
			return r
		}
	}
	return capacity.Request{Kind: kind}
}

// A jobRequests holds the configured requests, and by kind the container that each is rounded to.
type jobRequests struct {
	requests   []capacity.Request
	containers map[string]*capacity.Resource
}

func newJobRequests(m *capacity.Model) jobRequests {
	s := jobRequests{m.Requests(), map[string]*capacity.Resource{}}
	for _, r := range s.requests {
		s.containers[r.Kind] = m.Container(r)
	}
	return s
}

// RequestsOf returns the configured requests, which all checks share.
func RequestsOf(p *lint.Pass) []capacity.Request { return lint.Shared(p, newJobRequests).requests }

// ContainerOf returns the container of one of RequestsOf, or nil if it has none.
func ContainerOf(p *lint.Pass, r capacity.Request) *capacity.Resource {
	return lint.Shared(p, newJobRequests).containers[r.Kind]
}

// PackingsOf returns how the request fills a node of each group.
func PackingsOf(m *capacity.Model, r capacity.Request) []capacity.Packing {
	packings, _ := m.Pack(r, "") // Pack fails only over a queue's name.
	return packings
}

// IsSpark reports whether the request is one of Spark's.
func IsSpark(r capacity.Request) bool { return strings.HasPrefix(r.Kind, "spark-") }

// ConfiguredRequest returns the request of a kind, or nil if its engine is not configured.
func ConfiguredRequest(p *lint.Pass, kind string) *capacity.Request {
	requests := RequestsOf(p)
	if i := slices.IndexFunc(requests, func(r capacity.Request) bool { return r.Kind == kind }); i >= 0 {
		return &requests[i]
	}
	return nil
}
