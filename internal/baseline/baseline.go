// Package baseline records the findings that a cluster already has, so that only new ones are reported.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/atomicfile"
	"caplint/internal/project"
	"caplint/internal/secret"
	"caplint/lint"
	"caplint/xmlconf"
)

const (
	formatVersion = 1
	maxFileSize   = 64 << 20
	// maxEntries is about what a file of that size holds as Save writes it.
	maxEntries = 500_000
)

// A key names findings by what they are about, never by where they are.
type key struct {
	Rule     string `json:"rule"`
	Property string `json:"property,omitempty"`
	Subject  string `json:"subject,omitempty"`
	// Severity keeps an accepted warning from hiding the error that it later grows into.
	Severity string `json:"severity"`
}

type entry struct {
	// Config is relative to the baseline file.
	Config string `json:"config"`
	key
	Count int `json:"count"`
}

type stored[List any] struct {
	Version  int  `json:"version"`
	Findings List `json:"findings"`
}

// A Baseline is the accepted findings of any number of configurations.
type Baseline struct {
	path    string
	configs map[string]map[key]int
}

// New returns an empty baseline that Save will write to path.
func New(path string) *Baseline { return &Baseline{path, map[string]map[key]int{}} }

// Read reads a baseline file.
func Read(path string) (*Baseline, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: not a plain file of at most 64 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	b, err := parse(path, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// parse takes the entries one by one, so that a wrong one ends it before it costs memory.
func parse(path string, data []byte) (*Baseline, error) {
	file := stored[json.RawMessage]{Findings: json.RawMessage("null")}
	if err := json.Unmarshal([]byte(xmlconf.DecodeText(path, data).Text), &file); err != nil {
		return nil, fmt.Errorf("not a caplint baseline: %w", err)
	}
	if file.Version != formatVersion {
		return nil, fmt.Errorf("not a caplint baseline of version %d (its version is %d)", formatVersion, file.Version)
	}
	entries := json.NewDecoder(bytes.NewReader(file.Findings))
	if first, err := entries.Token(); err != nil || first != nil && first != json.Delim('[') {
		return nil, errors.New("not a caplint baseline: its findings are no list")
	}
	b := New(path)
	for n := 1; entries.More(); n++ {
		var e entry
		err := entries.Decode(&e)
		switch {
		case err != nil:
			return nil, fmt.Errorf("not a caplint baseline: finding %d: %w", n, err)
		case e.Rule == "":
			return nil, fmt.Errorf("not a caplint baseline: finding %d names no rule", n)
		case n > maxEntries:
			return nil, fmt.Errorf("it has more than %d findings, the most that a baseline may hold", maxEntries)
		case b.configs[e.Config] == nil:
			b.configs[e.Config] = map[key]int{}
		}
		b.configs[e.Config][e.key] += min(max(e.Count, 1), maxEntries)
	}
	return b, nil
}

// Path returns the file that the baseline is kept in.
func (b *Baseline) Path() string { return b.path }

func (b *Baseline) name(config string) string {
	if strings.HasPrefix(config, "-") || strings.HasPrefix(config, "<") {
		return config // Standard input lies in no directory.
	}
	relative, _ := project.Relative(filepath.Dir(b.path), config)
	return relative
}

func keyOf(f lint.Finding, severity lint.Severity) key {
	return key{f.Rule, secret.Name(f.Setting.Key), secret.Inline(f.Subject), severity.String()}
}

// Filter returns the findings that the baseline does not hold at their severity or a higher one.
func (b *Baseline) Filter(config string, findings []lint.Finding) []lint.Finding {
	if len(b.configs) == 0 {
		return findings
	}
	left := maps.Clone(b.configs[b.name(config)])
	useEntry := func(f lint.Finding) bool {
		for severity := f.Severity; severity <= lint.Error; severity++ {
			if k := keyOf(f, severity); left[k] > 0 {
				left[k]--
				return true
			}
		}
		return false
	}
	findings = slices.DeleteFunc(slices.Clone(findings), useEntry)
	// A finding may have been accepted when it stood on another of its settings. Exact matches have had their entries first.
	return slices.DeleteFunc(findings, func(f lint.Finding) bool {
		return slices.ContainsFunc(f.Related, func(s capacity.Setting) bool {
			f.Setting = s
			return useEntry(f)
		})
	})
}

// Accept replaces what the baseline holds for one configuration. Those of others stay.
func (b *Baseline) Accept(config string, findings []lint.Finding) {
	counts := map[key]int{}
	for _, f := range findings {
		counts[keyOf(f, f.Severity)]++
	}
	b.configs[b.name(config)] = counts
}

// Save writes the baseline, sorted so that its diffs are small.
func (b *Baseline) Save() error {
	file := stored[[]entry]{Version: formatVersion, Findings: []entry{}}
	for config, counts := range b.configs {
		for k, count := range counts {
			file.Findings = append(file.Findings, entry{config, k, count})
		}
	}
	slices.SortFunc(file.Findings, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Config, b.Config), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Property, b.Property),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Severity, b.Severity))
	})
	data, err := json.MarshalIndent(file, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(b.path, append(data, '\n'))
}
