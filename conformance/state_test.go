package main

import "testing"

// TestStates starts from what loaded daemons once replied.
func TestStates(t *testing.T) {
	records := readRecording[stateRecord](t, stateRecording)
	if len(records) == 0 {
		t.Fatal("no reply is recorded")
	}
	for _, r := range records {
		if err := r.check(); err != nil {
			t.Error(err)
		}
	}
}
