package refusal

import (
	"maps"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/xmlconf"
)

// A Log gathers what Hadoop refuses, and what caplint assumes, while a configuration is resolved.
type Log struct {
	Refusals []Refusal
	// Notes say what was assumed or is not modelled, a sentence each.
	Notes []string
	// Skipped are the files that were given, and that the model does not read.
	Skipped []SkippedFile
	// Undecided is set when a value that could stop start-up is unknown.
	Undecided bool
	// refusedValues finds in Refusals the one for a malformed value, by key.
	refusedValues map[string]int
}

// A SkippedFile bears on queues or containers, and was not read.
type SkippedFile struct {
	// Reason is in lower case, with no full stop.
	File, Reason string
	// StandsFor is the name that it would have in Files, if any.
	StandsFor string
}

// WithSkipped returns the files, and in place of each that was skipped one that may set anything.
func WithSkipped(files conf.Files, skipped []SkippedFile) conf.Files {
	if len(skipped) == 0 {
		return files
	}
	all := conf.Files{}
	maps.Copy(all, files)
	for _, s := range skipped {
		if s.StandsFor != "" && all[s.StandsFor] == nil {
			all[s.StandsFor] = &xmlconf.Document{Source: &xmlconf.Source{Path: s.File}, Needs: s.File + ", which was not read"}
		}
	}
	return all
}

// Starts says whether the daemon starts, going by what has been recorded.
func (l *Log) Starts() Verdict {
	switch {
	case slices.ContainsFunc(l.Refusals, func(r Refusal) bool { return r.Effect == StopsStart }):
		return No
	case l.Undecided:
		return Unknown
	}
	return Yes
}

// Refuse records a refusal.
func (l *Log) Refuse(r Refusal) { l.Refusals = append(l.Refusals, r) }

// RefuseValueOnce keeps one refusal per key, with the most severe effect. It checks the index that it
// finds because Refusals may have been cut or filtered since.
func (l *Log) RefuseValueOnce(r Refusal) {
	if i, ok := l.refusedValues[r.Setting.Key]; ok && i < len(l.Refusals) && l.Refusals[i].Setting.Key == r.Setting.Key {
		l.Refusals[i].Effect = min(l.Refusals[i].Effect, r.Effect)
		return
	}
	if l.refusedValues == nil {
		l.refusedValues = map[string]int{}
	}
	l.refusedValues[r.Setting.Key] = len(l.Refusals)
	l.Refuse(r)
}

// RefuseFile records a fatal problem once, however many processes read the file.
func (l *Log) RefuseFile(p *xmlconf.Problem, effect Effect) {
	if p.Ours {
		effect = StopsReading
	}
	at := p.Span.Position()
	if !slices.ContainsFunc(l.Refusals, func(r Refusal) bool { return r.Code == p.Code && r.Span.Position() == at }) {
		l.Refuse(Refusal{
			Code: p.Code, Effect: effect, Message: p.Message, Hadoop: p.Hadoop,
			Remedy: p.Remedy, Span: p.Span, Setting: conf.Setting{Key: p.Key},
		})
	}
}

// IsRefused reports whether a refusal blames the key.
func (l *Log) IsRefused(key string) bool {
	return slices.ContainsFunc(l.Refusals, func(r Refusal) bool { return r.Setting.Key == key })
}

// NoteOnce adds a note, unless it is there already.
func (l *Log) NoteOnce(note string) {
	if !slices.Contains(l.Notes, note) {
		l.Notes = append(l.Notes, note)
	}
}
