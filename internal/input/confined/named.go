package confined

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// stdinName stands for standard input in positions.
const stdinName = "<stdin>"

// ReadNamed reads a file that the user named, or standard input. It also returns the way to open what the file includes.
func ReadNamed(path, includeRoot string, stdin io.Reader) (name string, data []byte, open func(string) ([]byte, error), err error) {
	// A pipe has no directory, so only the include root is open to it.
	dir, name := filepath.Dir(path), path
	info, err := os.Stat(path)
	isStream := path == "-" || strings.HasPrefix(path, "/dev/") || err == nil && info.Mode()&fs.ModeNamedPipe != 0
	if isStream {
		dir = ""
	}
	reader, readerErr := New(dir, includeRoot)
	switch {
	case readerErr != nil:
		return name, nil, nil, readerErr
	case path == "-" && stdin == nil:
		return stdinName, nil, nil, errors.New("it cannot be read here")
	case path == "-":
		data, err = readAll(stdin, 0)
		name = stdinName
	case !isStream:
		data, err = reader.Read(path)
	case err == nil && info.Mode()&fs.ModeDevice != 0:
		err = errNotRegular
	case err == nil:
		data, err = readFile(path, 0)
	}
	if errors.Is(err, errNotRegular) {
		err = fmt.Errorf("it %w", err)
	}
	return name, data, reader.Read, err
}
