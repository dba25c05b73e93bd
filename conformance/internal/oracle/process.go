package oracle

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"caplint/conformance/internal/question"
)

// timeout is how long one question may take before its JVM is ended.
const timeout = 3 * time.Minute

// A process is one running harness.
type process struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	stderr  bytes.Buffer
	scratch string
}

func start(tools Tools, release string, wholeDefaults bool) (*process, error) {
	classes, err := tools.Classes()
	if err != nil {
		return nil, err
	}
	p := &process{}
	p.scratch, err = os.MkdirTemp("", "conformance")
	if err != nil {
		return nil, err
	}
	args := []string{"-XX:-PrintWarnings", "-Xverify:none", "caplint.conformance.Harness", p.scratch}
	if wholeDefaults {
		args = append(args, "whole-defaults")
	}
	p.cmd, err = tools.Java(release, classes, false, args...)
	if err != nil {
		return nil, err
	}
	p.cmd.Dir = p.scratch
	p.cmd.Stderr = &p.stderr
	p.in, err = p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.out = bufio.NewReader(out)
	return p, p.cmd.Start()
}

// ask returns the harness's line of JSON.
func (p *process) ask(q question.Question) ([]byte, error) {
	if q.Dir == "" {
		q.Dir, q.NextDir = filepath.Join(p.scratch, "old"), filepath.Join(p.scratch, "new")
		if err := q.Files.Write(q.Dir); err != nil {
			return nil, err
		}
		if q.Next != nil {
			if err := q.Next.Write(q.NextDir); err != nil {
				return nil, err
			}
		}
		q.Files, q.Next = nil, nil
	}
	if !q.Timed {
		defer p.killAfter(timeout).Stop()
	}
	if err := json.NewEncoder(p.in).Encode(q); err != nil {
		return nil, err
	}
	line, err := p.out.ReadBytes('\n')
	if err != nil {
		return nil, fmt.Errorf("the harness ended without an answer: %w", err)
	}
	return line, nil
}

func (p *process) killAfter(d time.Duration) *time.Timer {
	return time.AfterFunc(d, func() { _ = p.cmd.Process.Kill() })
}

// stop closes the harness's input, and kills a JVM that does not end at that.
func (p *process) stop() error {
	defer p.killAfter(10 * time.Second).Stop()
	err := errors.Join(p.in.Close(), p.cmd.Wait(), os.RemoveAll(p.scratch))
	if err != nil {
		return fmt.Errorf("%w\n%s", err, &p.stderr)
	}
	return nil
}
