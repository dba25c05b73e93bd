// Package refusal records the reasons for which Hadoop rejects something, and reads values as Hadoop does where it throws.
package refusal

import (
	"caplint/capacity/internal/conf"
	"caplint/xmlconf"
)

// An Effect is what a refusal prevents.
type Effect uint8

// The effects.
const (
	// StopsStart means that the ResourceManager or JobTracker does not start.
	StopsStart Effect = iota
	// StopsNode means that a worker does not start or register.
	StopsNode
	// StopsJob means that a job is refused or cannot run.
	StopsJob
	// StopsRefresh means that yarn rmadmin -refreshQueues fails.
	StopsRefresh
	// StopsReading means that caplint, not Hadoop, declines to read a file.
	StopsReading
)

// A Refusal is one reason for which Hadoop rejects a configuration, a node, a job or a change.
type Refusal struct {
	// Code is the ID of the rule that reports the refusal.
	Code   string
	Effect Effect
	// Message says what is wrong, with the numbers, in lower case and with no full stop.
	Message string
	// Hadoop is Hadoop's own error.
	Hadoop string
	// Remedy says what to change, as a sentence.
	Remedy string
	// Setting is the one to change. It has a Key even where that key is missing.
	Setting conf.Setting
	Related []conf.Setting
	// Span places a refusal that is about no setting, such as broken XML.
	Span xmlconf.Span
	// Changes would remove the refusal, where there is one obvious way.
	Changes []Change
}

// A Change is an edit to a configuration, by key.
type Change struct {
	// Setting is the setting as it is now. If no file holds it, it is added to File.
	Setting conf.Setting
	// File, if set, is where the property belongs, such as YarnSite. It moves there if it stands elsewhere.
	File string
	// Key and Value replace the setting's own, each unless it is empty.
	Key, Value string
	Remove     bool
}

// A Verdict is yes, no, or unknown because it depends on a value that we do not have.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota
	Yes
	No
)
