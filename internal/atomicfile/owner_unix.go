//go:build unix

package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

func stat(info fs.FileInfo) *syscall.Stat_t { return info.Sys().(*syscall.Stat_t) }

func links(info fs.FileInfo) int { return int(stat(info).Nlink) }

// keepOwner fails for the file of another user or group, which only root may give away.
func keepOwner(file *os.File, old fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	is, was := stat(info), stat(old)
	if (is.Uid != was.Uid || is.Gid != was.Gid) && file.Chown(int(was.Uid), int(was.Gid)) != nil {
		return fmt.Errorf("it belongs to user %d and group %d, and would become yours; run caplint as its owner", was.Uid, was.Gid)
	}
	return nil
}
