package view

import (
	"fmt"
	"slices"
	"sync"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/internal/secret"
	"caplint/lint"
)

// A Subject is the configuration that an answer is about.
type Subject struct {
	Path  string
	Model *capacity.Model
	// ReleaseWhy says why the model's release was used, such as "from --hadoop".
	ReleaseWhy string
	// SparkWhy does so for Spark's, where the config's project states it.
	SparkWhy string

	masker func() *secret.Masker
}

// NewSubject returns a Subject that knows the configuration's secrets.
func NewSubject(path string, m *capacity.Model, releaseWhy string) Subject {
	return Subject{path, m, releaseWhy, "", sync.OnceValue(func() *secret.Masker { return secret.NewMasker(m.Input) })}
}

// Masker returns what knows the configuration's secrets.
func (s Subject) Masker() *secret.Masker { return s.masker() }

func (s Subject) has(trait release.Trait) bool { return release.Named(s.Model.Release).Has(trait) }

// IsMRv1 reports whether the release has a JobTracker.
func (s Subject) IsMRv1() bool { return s.has(release.MRv1) }

// SizeText leaves out vcores where the release has none.
func (s Subject) SizeText(r *capacity.Resource) string {
	if r != nil && s.has(release.EarlyYARN) {
		return figure.Number(r.MemoryMB) + " MB"
	}
	return figure.Size(r)
}

func (s Subject) masterName() string {
	if s.IsMRv1() {
		return "JobTracker"
	}
	return "ResourceManager"
}

// ReleaseText names the release, and why it was used.
func (s Subject) ReleaseText() string {
	text := fmt.Sprintf("Hadoop %s (%s)", s.Model.Release, s.ReleaseWhy)
	if spark := s.spark(); spark != "" {
		text += " with Spark " + spark
		if s.SparkWhy != "" {
			text += " (" + s.SparkWhy + ")"
		}
	}
	return text
}

// spark is the line of Spark that was used, or empty where nothing of Spark's is set.
func (s Subject) spark() string {
	m := s.Model
	isExecutor := func(r capacity.Request) bool { return r.Kind == capacity.KindSparkExecutor }
	if !m.Loads || len(m.Conf(capacity.SparkClient).KeysWithPrefix("spark.")) == 0 || !slices.ContainsFunc(m.Requests(), isExecutor) {
		return ""
	}
	return m.Spark
}

// StartText says whether the ResourceManager or JobTracker starts.
func (s Subject) StartText() string {
	outcomes := [...]string{
		capacity.Yes:     "the %s starts",
		capacity.No:      "the %s will not start",
		capacity.Unknown: "whether the %s starts is unknown",
	}
	return fmt.Sprintf(outcomes[s.Model.Starts], s.masterName())
}

// subjectJSON follows header in an answer about one configuration.
type subjectJSON struct {
	Path          string        `json:"path"`
	Release       string        `json:"release"`
	ReleaseReason string        `json:"release_reason"`
	Spark         *string       `json:"spark"`
	Starts        *bool         `json:"starts"`
	Scheduler     *string       `json:"scheduler"`
	Notes         []string      `json:"notes"`
	Skipped       []skippedJSON `json:"skipped"`
}

func (s Subject) subjectJSON() subjectJSON {
	m := s.Model
	return subjectJSON{
		s.Path, m.Release, s.ReleaseWhy, orNull(s.spark()), jsonVerdict(m.Starts), orNull(string(m.Scheduler)),
		escape.All(m.Notes, phrase.Abridge), jsonSkipped(m.Skipped),
	}
}

// startRefusals returns why the ResourceManager or JobTracker does not start or the files are not read, with secrets masked.
func (s Subject) startRefusals() []lint.Finding {
	var findings []lint.Finding
	for _, r := range s.Model.Refusals {
		if r.Effect == capacity.StopsStart || r.Effect == capacity.StopsReading {
			findings = append(findings, s.Masked(lint.Locate(lint.FromRefusal(r), s.Model)))
		}
	}
	return findings
}

// refusalsJSON lets a reader of a table's JSON see why starts is not true.
func (s Subject) refusalsJSON() []findingJSON { return s.findingsJSON(s.startRefusals()) }

// shownRefusals is how many reasons the notice above a table gives.
const shownRefusals = 3

// printOpening names the configuration and the release, warns if Hadoop would not start on it, and says what was not read.
func printOpening(p *printer.Printer, s Subject) {
	p.Heading("%s on %s", s.Path, s.ReleaseText())
	refusals := s.startRefusals()
	switch s.Model.Starts {
	case capacity.No:
		p.Paragraph(printer.Bad, "The %s will not start. What follows is all that can still be computed.", s.masterName())
	case capacity.Unknown:
		p.Paragraph(printer.Caution, "Whether the %s starts is unknown; caplint lint says why.", s.masterName())
	}
	var reasons []string
	for _, f := range refusals[:min(len(refusals), shownRefusals)] {
		reasons = append(reasons, fmt.Sprintf("%s: %s [%s]", s.Location(f), f.Message, f.Rule))
	}
	if more := len(refusals) - shownRefusals; more > 0 {
		reasons = append(reasons, fmt.Sprintf("and %d more, which caplint lint lists", more))
	}
	p.List(printer.Normal, "  ", reasons)
	printSkipped(p, s.Model.Skipped)
}

// printNotes ends an answer with what was assumed.
func printNotes(p *printer.Printer, notes []string) {
	if len(notes) > 0 && !p.Markdown {
		p.Gap()
	}
	p.List(printer.Faint, "Note: ", escape.All(notes, phrase.Abridge))
}
