package phrase

import (
	"math"
	"strconv"
)

// Memory writes megabytes for reading, to about three digits: "768 MB", "17.6 GB", "347 GB", "124 TB".
func Memory(mb int64) string {
	amount, unit := float64(mb)/1024, " GB"
	switch size := math.Abs(amount); {
	case size < 1 && mb != 0:
		return strconv.FormatInt(mb, 10) + " MB"
	case size >= 100_000:
		amount, unit = amount/1024, " TB"
	}
	scale := 1.0
	switch size := math.Abs(amount); {
	case size < 10:
		scale = 100
	case size < 100:
		scale = 10
	}
	return strconv.FormatFloat(math.Round(amount*scale)/scale, 'f', -1, 64) + unit
}
