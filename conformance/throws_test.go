package main

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/throws"
	"caplint/rules"
)

//go:embed throws.tsv
var throwSites string

func TestEveryThrowSiteIsAccountedFor(t *testing.T) {
	isRule := map[string]bool{}
	for _, rule := range rules.All() {
		isRule[rule.ID] = true
	}
	reason := regexp.MustCompile(`^(passes on|unreachable|not set-up|not modelled): \S`)
	accounts := throws.Accounts(throwSites)
	if want := strings.Count(throwSites, "\n") - 1; len(accounts) != want {
		t.Errorf("read %d sites from %d lines", len(accounts), want)
	}
	for site, account := range accounts {
		if reason.MatchString(account) {
			continue
		}
		for id := range strings.SplitSeq(account, " ") {
			if !isRule[id] {
				t.Errorf("%v: %q is neither a rule nor a reason", site, id)
			}
		}
	}
}

// TestAccountsAreTrue checks that where a site threw in a recording, caplint reports a rule that its account names.
func TestAccountsAreTrue(t *testing.T) {
	accounts := throws.Accounts(throwSites)
	seen := map[throws.Site]bool{}
	for name, release := range recordings() {
		for _, r := range readRecording[record](t, name) {
			for site, account := range accounts {
				if !site.Threw(r.Answer.Class(), r.Answer.Error) {
					continue
				}
				seen[site] = true
				reported := compare.Refusals(release, generate.Question(release, r.Kind, r.Seed, r.Index))
				if !slices.ContainsFunc(strings.Fields(account), func(id string) bool { return slices.Contains(reported, id) }) {
					t.Errorf("%s %s %d: %v is said to be %q, but caplint reports %q", release, r.Kind, r.Index, site, account, reported)
				}
			}
		}
	}
	if len(seen) < 50 {
		t.Errorf("the recordings reach only %d sites", len(seen))
	}
}
