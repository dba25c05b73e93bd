package main

import "caplint/conformance/internal/question"

// fairKinds are the questions about a Fair Scheduler cluster. They are for fairReleases, which run from 2.6 on.
var (
	fairKinds    = []string{question.FairConfig, question.FairFit, question.FairPlacement, question.FairRefresh, question.FairBusy}
	fairReleases = releases[:12]
)

// fairBatches asks every release for that many configs, and for as many of each other kind.
func fairBatches(d draw, configs, others int) []batch {
	return []batch{
		{draw: d, releases: fairReleases, kinds: fairKinds[:1], count: configs},
		{draw: d, releases: fairReleases, kinds: fairKinds[1:], count: others},
	}
}
