package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

const recordingSuffix = ".jsonl.gz"

// A record is one line of a release's recording. The question is not kept: the generator makes it
// again, and Key shows whether it is still the same.
type record struct {
	Kind   string          `json:"kind"`
	Seed   uint64          `json:"seed"`
	Index  int             `json:"index"`
	Key    string          `json:"key"`
	Answer question.Answer `json:"answer"`
}

func recordCommand(tools *oracle.Tools) *cobra.Command {
	var d draw
	cmd := &cobra.Command{
		Use:   "record DIR",
		Short: "Write the recordings that go test replays, for each release",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			records := map[string][]record{}
			for _, b := range append([]batch{
				{draw: d, releases: releases, kinds: kinds[:1], count: 100},
				{draw: d, releases: mainReleases, kinds: kinds[1:], count: 100},
				{draw: d, releases: busyReleases, kinds: busyKinds, count: 50},
			}, fairBatches(d, 120)...) {
				err = errors.Join(err, b.each(*tools, func(trials []trial) {
					for _, t := range trials {
						records[recordingOf(t)] = append(records[recordingOf(t)],
							record{t.question.Kind, d.seed, t.index, t.question.Key(), t.answer})
					}
				}))
			}
			for name := range records {
				if err == nil {
					err = writeRecording(filepath.Join(args[0], name+recordingSuffix), records[name])
				}
			}
			return err
		},
	}
	d.addFlags(cmd)
	return cmd
}

func writeRecording[R any](file string, records []R) error {
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	lines := json.NewEncoder(packer)
	for _, r := range records {
		err = errors.Join(err, lines.Encode(r))
	}
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	return os.WriteFile(file, packed.Bytes(), 0o644)
}
