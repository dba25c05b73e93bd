package main

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/generate"
)

// recordings gives the release of each recording, by name.
func recordings() map[string]string {
	all := map[string]string{}
	for _, release := range releases {
		all[release] = release
	}
	for _, release := range fairReleases {
		all[fairPrefix+release] = release
	}
	return all
}

func readRecording[R any](t *testing.T, name string) (records []R) {
	t.Helper()
	file, err := os.Open(filepath.Join("..", "testdata", "hadoop", name+recordingSuffix))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for lines := json.NewDecoder(unpacked); lines.More(); {
		var r R
		if err := lines.Decode(&r); err != nil {
			t.Fatal(err)
		}
		records = append(records, r)
	}
	return records
}

// TestReplay holds the model against what each release's jars once answered.
func TestReplay(t *testing.T) {
	for name, release := range recordings() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			records := readRecording[record](t, name)
			started := 0
			for _, r := range records {
				q := generate.Question(release, r.Kind, r.Seed, r.Index)
				if q.Key() != r.Key {
					t.Fatalf("%s question %d is not the one that was recorded; after a change to the generator, "+
						"run make conformance-record", r.Kind, r.Index)
				}
				if r.Answer.Starts {
					started++
				}
				if differences := compare.Differences(release, q, r.Answer); len(differences) > 0 {
					t.Errorf("%v\nsee: go run ./conformance run --hadoop %s --kind %s --seed %d --first %d --count 1",
						differences[0], release, r.Kind, r.Seed, r.Index)
				}
			}
			if 2*started <= len(records) || started == len(records) {
				t.Errorf("Hadoop starts on %d of %d configurations; want most, but not all", started, len(records))
			}
		})
	}
}
