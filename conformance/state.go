package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/daemon"
	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/oracle"
	"caplint/internal/input/schedulerinfo"
	"caplint/xmlconf"
)

// stateRecording holds the replies that go test replays.
const stateRecording = "states"

// A stateRecord is what one release's daemon said under the load of one incident.
type stateRecord struct {
	Release  string `json:"release"`
	Incident string `json:"incident"`
	daemon.Loaded
}

func stateCommand(tools *oracle.Tools) *cobra.Command {
	asked := slices.Clone(mainReleases)
	cmd := &cobra.Command{
		Use:   "state DIR",
		Short: "Load a daemon on loopback, check --state against its replies, and record them in DIR",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (failures error) {
			var records []stateRecord
			incidents := generate.Incidents()
			for _, release := range asked {
				for _, name := range slices.Sorted(maps.Keys(incidents)) {
					loaded, err := daemon.Load(*tools, release, incidents[name])
					if err != nil {
						return fmt.Errorf("%s on %s: %w", name, release, err)
					}
					r := stateRecord{release, name, loaded}
					cmd.Printf("%s on %s: the jobs hold %v\n", name, release, r.Held)
					records, failures = append(records, r), errors.Join(failures, r.check())
				}
			}
			return errors.Join(failures, writeRecording(filepath.Join(args[0], stateRecording+recordingSuffix), records))
		},
	}
	cmd.Flags().StringSliceVar(&asked, "hadoop", asked, "releases to ask")
	return cmd
}

// check starts from each reply, and holds what simulate and fit give the last job against what the daemon gave it.
func (r stateRecord) check() error {
	q := generate.Incidents()[r.Incident]
	m, err := compare.Resolve(r.Release, q.Files, q.Nodes)
	if err != nil {
		return err
	}
	w, last := compare.Workload(m, q), len(q.Jobs)-1
	w.Jobs = w.Jobs[last:]
	for name, reply := range map[string]string{"scheduler.json": r.JSON, "scheduler.xml": r.XML} {
		w.State, err = schedulerinfo.Parse(xmlconf.DecodeText(name, []byte(reply)))
		if err != nil {
			return err
		}
		job := w.Jobs[0]
		job.State = w.State
		outcome, simulateErr := m.Simulate(w)
		fit, fitErr := m.Fit(job)
		if err := errors.Join(simulateErr, fitErr); err != nil {
			return err
		}
		simulated, fitted := held(outcome.Jobs[0].AMStarts, outcome.Jobs[0].Containers), held(fit.AMStarts, fit.Containers)
		if simulated != r.Held[last] || fitted != r.Held[last] {
			return fmt.Errorf("%s on %s, from %s: the last job holds %d, simulate says %d and fit %d",
				r.Incident, r.Release, name, r.Held[last], simulated, fitted)
		}
	}
	return nil
}

// held counts the ApplicationMaster too. It is -1 if that is unknown.
func held(amStarts capacity.Verdict, containers *int) int {
	switch {
	case containers == nil:
		return -1
	case amStarts == capacity.Yes:
		return 1 + *containers
	}
	return 0
}
