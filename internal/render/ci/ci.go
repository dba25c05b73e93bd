// Package ci writes findings in the formats that CI systems read.
package ci

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"caplint/internal/project"
	"caplint/internal/render/view"
	"caplint/lint"
)

// fingerprints hands out IDs that stay the same when lines move, and differ between repeats of a finding.
type fingerprints map[string]int

func (seen fingerprints) next(s view.Subject, f lint.Finding) string {
	identity := filepath.ToSlash(s.Position(f).File) + "\x00" + f.Identity()
	seen[identity]++
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, seen[identity])))
}

// repositoryPaths holds each file's path from the root of the checkout, which is how GitHub and GitLab find it.
// Outside their jobs that root is taken to be the working directory.
type repositoryPaths map[string]string

func (known repositoryPaths) of(file string) string {
	if path, ok := known[file]; ok {
		return path
	}
	path, within := project.Relative(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"), "."), file)
	if !within {
		path = filepath.ToSlash(filepath.Clean(file))
	}
	known[file] = path
	return path
}
