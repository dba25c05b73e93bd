package main

import "testing"

// TestRecordedAnswers holds caplint against what ansible-core answered, and wants an answer to nearly all.
func TestRecordedAnswers(t *testing.T) {
	recorded, err := readRecording("../../testdata/ansible/answers.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	repositories, err := compareRepositories(recorded.Repositories)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range []tally{compareTemplates(recorded.Templates), repositories} {
		for _, wrong := range result.wrong {
			t.Error(wrong)
		}
		if result.right <= 20*result.unknown {
			t.Errorf("too few answers: %v", result)
		}
	}
}
