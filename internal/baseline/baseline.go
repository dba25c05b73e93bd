// Package baseline records the findings that a cluster already has, so that only new ones are reported.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/atomicfile"
	"caplint/internal/project"
	"caplint/internal/secret"
	"caplint/lint"
)

const (
	formatVersion = 1
	maxFileSize   = 64 << 20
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

type stored struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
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
	var file stored
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file); err != nil {
		return nil, fmt.Errorf("%s: not a caplint baseline: %w", path, err)
	}
	if file.Version != formatVersion {
		return nil, fmt.Errorf("%s: not a caplint baseline of version %d (its version is %d)", path, formatVersion, file.Version)
	}
	b := New(path)
	for _, e := range file.Findings {
		if b.configs[e.Config] == nil {
			b.configs[e.Config] = map[key]int{}
		}
		b.configs[e.Config][e.key] += max(e.Count, 1)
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
	return key{f.Rule, f.Setting.Key, secret.Inline(f.Subject), severity.String()}
}

// Filter returns the findings that the baseline does not hold at their severity or a higher one.
func (b *Baseline) Filter(config string, findings []lint.Finding) []lint.Finding {
	if len(b.configs) == 0 {
		return findings
	}
	left := maps.Clone(b.configs[b.name(config)])
	return slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool {
		for severity := f.Severity; severity <= lint.Error; severity++ {
			if k := keyOf(f, severity); left[k] > 0 {
				left[k]--
				return true
			}
		}
		return false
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
	file := stored{Version: formatVersion, Findings: []entry{}}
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
