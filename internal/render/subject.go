package render

import (
	"fmt"
	"sync"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/secret"
	"caplint/lint"
)

// A Subject is the configuration that an answer is about.
type Subject struct {
	Path  string
	Model *capacity.Model
	// ReleaseWhy says why the model's release was used, such as "from --hadoop".
	ReleaseWhy string

	masker func() *secret.Masker
}

// NewSubject returns a Subject that knows the configuration's secrets.
func NewSubject(path string, m *capacity.Model, releaseWhy string) Subject {
	return Subject{path, m, releaseWhy, sync.OnceValue(func() *secret.Masker { return secret.NewMasker(m.Input) })}
}

func (s Subject) has(trait release.Trait) bool { return release.Named(s.Model.Release).Has(trait) }

func (s Subject) isMRv1() bool { return s.has(release.MRv1) }

// size leaves out vcores where the release has none.
func (s Subject) size(r *capacity.Resource) string {
	if r != nil && s.has(release.EarlyYARN) {
		return number(r.MemoryMB) + " MB"
	}
	return sizeText(r)
}

func (s Subject) master() string {
	if s.isMRv1() {
		return "JobTracker"
	}
	return "ResourceManager"
}

func (s Subject) releaseText() string {
	return fmt.Sprintf("Hadoop %s (%s)", s.Model.Release, s.ReleaseWhy)
}

func (s Subject) startText() string {
	outcomes := [...]string{capacity.Yes: "the %s starts", capacity.No: "the %s will not start", capacity.Unknown: "whether the %s starts is unknown"}
	return fmt.Sprintf(outcomes[s.Model.Starts], s.master())
}

// subjectJSON follows header in an answer about one configuration.
type subjectJSON struct {
	Path          string   `json:"path"`
	Release       string   `json:"release"`
	ReleaseReason string   `json:"release_reason"`
	Starts        *bool    `json:"starts"`
	Scheduler     *string  `json:"scheduler"`
	Notes         []string `json:"notes"`
}

func (s Subject) subjectJSON() subjectJSON {
	m := s.Model
	return subjectJSON{s.Path, m.Release, s.ReleaseWhy, jsonVerdict(m.Starts), orNull(string(m.Scheduler)), orEmpty(m.Notes)}
}

// startRefusals returns why the master does not start or the files are not read, with secrets masked.
func (s Subject) startRefusals() []lint.Finding {
	var findings []lint.Finding
	for _, r := range s.Model.Refusals {
		if r.Effect == capacity.StopsStart || r.Effect == capacity.StopsReading {
			findings = append(findings, s.masked(lint.Locate(lint.FromRefusal(r), s.Model)))
		}
	}
	return findings
}

// refusalsJSON lets a reader of a table's JSON see why starts is not true.
func (s Subject) refusalsJSON() []findingJSON { return s.findingsJSON(s.startRefusals()) }

// shownRefusals is how many reasons the notice above a table gives.
const shownRefusals = 3

// opening names the configuration and the release, and warns if Hadoop would not start on it.
func (p *printer) opening(s Subject) {
	p.heading("%s on %s", s.Path, s.releaseText())
	refusals := s.startRefusals()
	switch s.Model.Starts {
	case capacity.No:
		p.paragraph(bad, "The %s will not start. What follows is all that can still be computed.", s.master())
	case capacity.Unknown:
		p.paragraph(caution, "Whether the %s starts is unknown; caplint lint says why.", s.master())
	}
	var reasons []string
	for _, f := range refusals[:min(len(refusals), shownRefusals)] {
		reasons = append(reasons, fmt.Sprintf("%s: %s [%s]", s.place(f), f.Message, f.Rule))
	}
	if more := len(refusals) - shownRefusals; more > 0 {
		reasons = append(reasons, fmt.Sprintf("and %d more, which caplint lint lists", more))
	}
	p.list(normal, "  ", reasons)
}

// notes ends an answer with what was assumed.
func (p *printer) notes(notes []string) {
	if len(notes) > 0 && !p.markdown {
		p.gap()
	}
	p.list(faint, "Note: ", notes)
}
