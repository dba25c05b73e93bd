package oracle

import (
	"os/exec"
	"syscall"
)

// tether ends the process with ours, also if ours is killed while Hadoop is in an endless loop.
func tether(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
