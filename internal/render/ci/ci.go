// Package ci writes findings in the formats that CI systems read.
package ci

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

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
