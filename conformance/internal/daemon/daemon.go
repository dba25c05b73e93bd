// Package daemon checks the harness against an unmodified ResourceManager daemon on loopback.
package daemon

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

const (
	mainClass    = "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager"
	timeout      = 3 * time.Minute
	pollInterval = 300 * time.Millisecond
)

// A daemon is a ResourceManager process of ours.
type daemon struct {
	dir, web string
	cmd      *exec.Cmd
	log      bytes.Buffer
	ended    chan struct{}
}

// Check starts a daemon on the question's files, registers its nodes, and holds the reply of
// /ws/v1/cluster/scheduler against the harness's answer. It returns how many figures are the same.
func Check(tools oracle.Tools, release string, q question.Question, harness question.Answer) (same int, err error) {
	d, err := start(tools, release, q)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, d.stop()) }()

	err = d.until(func(reply) error { return nil })
	switch {
	case errors.Is(err, errEnded) && !harness.Starts:
		return d.sameRefusal(harness.Error)
	case err != nil:
		return 0, err
	case !harness.Starts:
		return 0, fmt.Errorf("the daemon starts, but the harness says %s", harness.Error)
	}
	if err := d.play(tools, release, "Workers", question.Question{Nodes: q.Nodes}); err != nil {
		return 0, err
	}
	err = d.until(func(r reply) (err error) { same, err = r.matches(harness); return err })
	return same, err
}

// start returns a daemon that is on its way up.
func start(tools oracle.Tools, release string, q question.Question) (*daemon, error) {
	dir, err := os.MkdirTemp("", "conformance-daemon")
	if err != nil {
		return nil, err
	}
	d := &daemon{dir: dir, ended: make(chan struct{})}
	d.cmd, err = tools.Java(release, dir, true, "-Dhadoop.tmp.dir="+dir, "-Djava.io.tmpdir="+dir,
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=error", mainClass)
	if err == nil {
		err = d.configure(q.Clone().Files)
	}
	if err == nil {
		d.cmd.Dir, d.cmd.Stdout, d.cmd.Stderr = dir, &d.log, &d.log
		err = d.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	go func() { _ = d.cmd.Wait(); close(d.ended) }()
	return d, nil
}

func (d *daemon) stop() error {
	_ = d.cmd.Process.Kill()
	<-d.ended
	return os.RemoveAll(d.dir)
}

// configure adds to the files nothing but free loopback ports, and a place for the stores.
func (d *daemon) configure(files question.Files) error {
	for _, service := range []string{"", "admin.", "scheduler.", "resource-tracker.", "webapp."} {
		listener, err := freePort()
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }() // Held until all are chosen, so that no two are the same.
		d.web = listener.Addr().String()
		files.Set("yarn-site.xml", "yarn.resourcemanager."+service+"address", d.web)
	}
	files.Set("yarn-site.xml", "yarn.node-labels.fs-store.root-dir", "file://"+filepath.Join(d.dir, "labels"))
	files.Set("yarn-site.xml", "yarn.node-attribute.fs-store.root-dir", "file://"+filepath.Join(d.dir, "attributes"))
	const logErrors = "log4j.rootLogger=ERROR,out\nlog4j.appender.out=org.apache.log4j.ConsoleAppender\n" +
		"log4j.appender.out.layout=org.apache.log4j.SimpleLayout\n"
	return errors.Join(files.Write(d.dir), os.WriteFile(filepath.Join(d.dir, "log4j.properties"), []byte(logErrors), 0o644))
}

// freePort stays below the ports that the system hands out, one of which could be taken before the daemon binds it.
func freePort() (listener net.Listener, err error) {
	for range 20 {
		listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", 20000+rand.IntN(10000)))
		if err == nil {
			break
		}
	}
	return listener, err
}

var errEnded = errors.New("the daemon ended")

// until polls the daemon until its reply passes the test, since it handles events in its own time.
func (d *daemon) until(test func(reply) error) (err error) {
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); {
		select {
		case <-d.ended:
			return fmt.Errorf("%w:\n%s", errEnded, &d.log)
		case <-time.After(pollInterval):
		}
		var r reply
		err = d.get(&r)
		if err == nil {
			err = test(r)
			if err == nil {
				return nil
			}
			if soon := time.Now().Add(20 * pollInterval); soon.Before(deadline) {
				deadline = soon // It is up, so only a few events can be outstanding.
			}
		}
	}
	return err
}

func (d *daemon) get(r *reply) error {
	request, err := http.NewRequest(http.MethodGet, "http://"+d.web+"/ws/v1/cluster/scheduler", nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "application/xml") // The JSON's shape differs between releases.
	client := http.Client{Timeout: timeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return errors.Join(errors.New("the daemon replies "+response.Status), response.Body.Close())
	}
	return errors.Join(xml.NewDecoder(response.Body).Decode(r), response.Body.Close())
}

func (d *daemon) sameRefusal(message string) (int, error) {
	if !bytes.Contains(d.log.Bytes(), []byte(message)) {
		return 0, fmt.Errorf("the harness says %s, but the daemon says:\n%s", message, &d.log)
	}
	return 0, nil
}

// play runs a class of the harness that calls the daemon.
func (d *daemon) play(tools oracle.Tools, release, class string, q question.Question) error {
	classes, err := tools.Classes()
	if err != nil {
		return err
	}
	asked, err := json.Marshal(q)
	if err != nil {
		return err
	}
	cmd, err := tools.Java(release, d.dir+string(os.PathListSeparator)+classes, true, "caplint.conformance."+class, string(asked))
	if err != nil {
		return err
	}
	cmd.Dir = d.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", class, err, output)
	}
	return nil
}
