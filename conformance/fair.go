package main

import (
	"strings"

	"caplint/conformance/internal/question"
)

// fairKinds are the questions about a Fair Scheduler cluster, and fairReleases those from 2.6 on.
var (
	fairKinds    = []string{question.FairConfig, question.FairFit, question.FairPlacement, question.FairRefresh, question.FairBusy}
	fairReleases = releases[:12]
)

// fairBatches asks every release for that many configs, some for half as many jobs, and some for a fifth as many of each other kind.
// Several jobs at once are for the releases whose order of queues is consistent.
func fairBatches(d draw, configs int) []batch {
	return []batch{
		{draw: d, releases: fairReleases, kinds: fairKinds[:1], count: configs},
		{draw: d, releases: []string{"3.5.0", "3.0.3", "2.6.5"}, kinds: fairKinds[1:2], count: configs / 2},
		{draw: d, releases: []string{"3.5.0", "3.3.6", "3.2.4", "2.10.2", "2.6.5"}, kinds: fairKinds[2:4], count: configs / 5},
		{draw: d, releases: mainReleases, kinds: fairKinds[4:], count: configs / 5},
	}
}

// fairPrefix starts the names of fairKinds, and of their recordings.
const fairPrefix = "fair-"

// recordingOf names the recording that holds a trial.
func recordingOf(t trial) string {
	if strings.HasPrefix(t.question.Kind, fairPrefix) {
		return fairPrefix + t.release
	}
	return t.release
}
