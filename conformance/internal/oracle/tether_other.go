//go:build !linux

package oracle

import "os/exec"

// tether does nothing here. The harness still ends once it has answered and finds its input closed.
func tether(*exec.Cmd) {}
