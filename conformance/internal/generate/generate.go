// Package generate makes seeded questions. It knows nothing of caplint's model, so that the two cannot share a mistake.
//
// Recorded answers are tied to what it makes: after any change here, record them again.
package generate

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"

	"caplint/conformance/internal/question"
)

const (
	schedulerFile = "capacity-scheduler.xml"
	yarnFile      = "yarn-site.xml"
	mapredFile    = "mapred-site.xml"
	typesFile     = "resource-types.xml"
	prefix        = "yarn.scheduler.capacity."
)

// A draft is a question in the making.
type draft struct {
	*rand.Rand
	features
	question.Question
	root *queue
	mode mode
	// labels and types are the node labels and further resource types in use.
	labels, types []string
	// minimumMB is the minimum allocation, which sets the scale of all sizes.
	minimumMB int64
	named     int
}

// Question returns question number index of a kind. It depends on nothing but the arguments.
func Question(release, kind string, seed uint64, index int) question.Question {
	stream := fnv.New64a()
	_, _ = fmt.Fprint(stream, release, " ", kind, " ", index)
	d := &draft{Rand: rand.New(rand.NewPCG(seed, stream.Sum64())), features: featuresOf(release)}
	d.Kind, d.Files = kind, question.Files{}
	switch kind {
	case question.Config:
		d.config()
	case question.Fit:
		d.fit()
	case question.Placement:
		d.placement()
	case question.Refresh:
		d.refresh()
	case question.FairConfig, question.FairFit, question.FairPlacement, question.FairRefresh, question.FairBusy:
		d.fair(release)
	case question.Busy, question.Preemption:
		d.busy()
	}
	return d.Question
}

func (d *draft) config() {
	d.cluster(60)
	d.tree(15)
	if d.chance(15) {
		d.mappings()
	}
	if d.chance(12) {
		d.otherScheduler()
	}
	d.requests()
	if d.chance(45) {
		d.injectFault()
		if d.chance(10) {
			d.injectFault()
		}
	}
	d.root.write(d.Files)
}

func (d *draft) chance(percent int) bool { return d.IntN(100) < percent }

func (d *draft) between(low, high int) int { return low + d.IntN(high-low+1) }

func pick[T any](d *draft, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *draft) yarn(key string, value any) { d.Files.Set(yarnFile, key, fmt.Sprint(value)) }

func (d *draft) scheduler(suffix string, value any) {
	d.Files.Set(schedulerFile, prefix+suffix, fmt.Sprint(value))
}
