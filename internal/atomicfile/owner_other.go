//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// Outside Unix, a new file takes its access rights from the directory.
func keepOwner(*os.File, fs.FileInfo) error { return nil }

// Outside Unix, a FileInfo does not count a file's names.
func links(fs.FileInfo) int { return 1 }
