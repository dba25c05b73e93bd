package ci

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// The constants of primaryLocationLineHash, as GitHub's upload-sarif action has them. It warns of any other value.
const (
	hashedUnits = 100
	hashBase    = 37
	endOfFile   = 0xffff
)

// lineHashes returns the fingerprint of each line: a polynomial of the first UTF-16 units from its start, blanks apart,
// and how many lines up to it share that.
func lineHashes(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	length := len(units)
	units = append(units, make([]uint16, hashedUnits)...)
	var hashes []string
	counts := map[uint64]int{}
	for start := range length {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range units[start : start+hashedUnits] {
			hash = hash*hashBase + uint64(unit)
		}
		counts[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, counts[hash]))
	}
	return hashes
}
