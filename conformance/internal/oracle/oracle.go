// Package oracle puts questions to a released ResourceManager, and keeps its answers on disk.
package oracle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"caplint/conformance/internal/question"
	"caplint/internal/release"
)

// answersDir names the kept answers. Raise its number when the harness changes what a question means.
const answersDir = "answers-1"

// An Oracle answers for one release. It starts a JVM only for a question that it has not been asked before.
type Oracle struct {
	tools   Tools
	release string
	// WholeDefaults gives Hadoop its *-default.xml files unabridged, and neither reads nor keeps answers.
	WholeDefaults bool

	known map[string][]byte
	// jvms has one process for each number of resource types, since Hadoop sizes some of its constants by it.
	jvms map[int]*process
}

// Open reads the answers that the release has given so far.
func Open(tools Tools, release string) (*Oracle, error) {
	o := &Oracle{tools: tools, release: release, known: map[string][]byte{}, jvms: map[int]*process{}}
	if err := os.MkdirAll(filepath.Dir(o.file()), 0o755); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(o.file())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(data) {
		// A line with no end is one that another run is still writing.
		if key, answer, ok := bytes.Cut(line, []byte(" ")); ok && bytes.HasSuffix(answer, []byte("\n")) {
			o.known[string(key)] = answer
		}
	}
	return o, nil
}

func (o *Oracle) file() string { return filepath.Join(o.tools.Work, answersDir, o.release+".txt") }

// Knows reports whether Ask would answer without a JVM.
func (o *Oracle) Knows(q question.Question) bool { return o.known[q.Key()] != nil }

// Ask returns Hadoop's answer.
func (o *Oracle) Ask(q question.Question) (question.Answer, error) {
	var answer question.Answer
	keep := q.Dir == "" && !o.WholeDefaults && !q.Timed
	key := q.Key()
	line := o.known[key]
	if keep && line != nil {
		err := json.Unmarshal(line, &answer)
		return answer, err
	}
	line, err := o.run(q)
	if err == nil {
		err = json.Unmarshal(line, &answer)
	}
	if err == nil && answer.HarnessFailed != "" {
		err = errors.New(answer.HarnessFailed)
	}
	if err != nil {
		return answer, fmt.Errorf("asking Hadoop %s: %w", o.release, err)
	}
	if keep {
		o.known[key] = line
		err = o.remember(key, line)
	}
	return answer, err
}

func (o *Oracle) run(q question.Question) ([]byte, error) {
	types := 0
	if r, err := release.Lookup(o.release); err == nil && r.Has(release.ResourceTypes) {
		types = q.Files.ResourceTypes()
	}
	if o.jvms[types] == nil {
		jvm, err := start(o.tools, o.release, o.WholeDefaults)
		if err != nil {
			return nil, err
		}
		o.jvms[types] = jvm
	}
	line, err := o.jvms[types].ask(q)
	if err != nil {
		err = errors.Join(err, o.jvms[types].stop())
		delete(o.jvms, types)
	}
	return line, err
}

// remember appends in one write, so that the lines of concurrent runs do not mix.
func (o *Oracle) remember(key string, line []byte) error {
	file, err := os.OpenFile(o.file(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte(key+" "), line...))
	return errors.Join(err, file.Close())
}

// Close ends the JVMs. A later question starts them anew.
func (o *Oracle) Close() error {
	var err error
	for _, jvm := range o.jvms {
		err = errors.Join(err, jvm.stop())
	}
	clear(o.jvms)
	return err
}
