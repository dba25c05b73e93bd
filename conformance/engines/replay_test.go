package main

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func readRecording(t *testing.T, path string) (trials []trial) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&trials)
	}
	if err != nil {
		t.Fatal(err)
	}
	return trials
}

// TestReplay holds the model against what each release's jars once answered.
func TestReplay(t *testing.T) {
	recordings, err := filepath.Glob("../../testdata/engines/*.json.gz")
	if err != nil || len(recordings) == 0 {
		t.Fatal("no recordings: ", err)
	}
	for _, path := range recordings {
		release := strings.TrimSuffix(filepath.Base(path), ".json.gz")
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			trials, refused := readRecording(t, path), 0
			for i, recorded := range trials {
				if recorded.Answer[refusedKey] != "" {
					refused++
				}
				if ours := predict(release, recorded.Files); !agree(ours, recorded.Answer) {
					t.Errorf("#%d: %q\n  %s: %v\n  caplint: %v", i, recorded.Files, release, recorded.Answer, ours)
				}
			}
			if refused == 0 || 3*refused > 2*len(trials) {
				t.Errorf("%d of %d configurations are refused; want some, but not most", refused, len(trials))
			}
		})
	}
}
