package cli

import (
	"fmt"
	"math"
	"strconv"

	"caplint/internal/memsize"
)

// parseSize reads a SIZE, such as 768, 768m, 4g or 1.5GB, as megabytes.
func parseSize(text string) (int64, error) {
	mb, _, ok := memsize.Parse(text)
	switch {
	case !ok:
		return 0, fmt.Errorf("%q is not a size: write 768 (MB), 768m or 4g", text)
	case mb != math.Trunc(mb):
		return 0, fmt.Errorf("%q is not a whole number of megabytes", text)
	case math.Abs(mb) > math.MaxInt32:
		return 0, fmt.Errorf("%q is more than the %d MB that caplint takes", text, math.MaxInt32)
	}
	return int64(mb), nil
}

// A sizeFlag is a SIZE in megabytes. Flags().Changed tells 0 from not given.
type sizeFlag int64

func (s *sizeFlag) Set(text string) error {
	mb, err := parseSize(text)
	*s = sizeFlag(mb)
	return err
}

func (s *sizeFlag) String() string { return strconv.FormatInt(int64(*s), 10) }

func (s *sizeFlag) Type() string { return "SIZE" }
