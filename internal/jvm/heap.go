package jvm

import (
	"math"
	"strconv"
	"strings"
)

const (
	kibibyte = 1024
	mebibyte = 1024 * kibibyte
	gibibyte = 1024 * mebibyte
	tebibyte = 1024 * gibibyte
)

var sizeUnits = map[byte]int64{
	'k': kibibyte, 'K': kibibyte, 'm': mebibyte, 'M': mebibyte, 'g': gibibyte, 'G': gibibyte, 't': tebibyte, 'T': tebibyte,
}

// ParseSize reads a size as the java launcher does in -Xmx, -Xms and -Xss: digits and then
// at most one of k, m, g and t, in either case. It returns bytes.
func ParseSize(s string) (bytes int64, ok bool) {
	scale := int64(1)
	if s != "" {
		if unit, found := sizeUnits[s[len(s)-1]]; found {
			s, scale = s[:len(s)-1], unit
		}
	}
	digits, radix := splitHex(s)
	n, err := strconv.ParseUint(digits, radix, 63)
	if err != nil || int64(n) > math.MaxInt64/scale {
		return 0, false
	}
	return int64(n) * scale, true
}

// MaxHeap returns the heap in bytes of a JVM that is started with the options: the last -Xmx or
// -XX:MaxHeapSize= wins. It reports false if there is none, or if the JVM would refuse one.
func MaxHeap(options string) (bytes int64, ok bool) {
	for _, option := range Tokens(options, Whitespace) {
		option = strings.Trim(option, `"'`) // The launch script passes through a shell.
		size, found := strings.CutPrefix(option, "-Xmx")
		if !found {
			size, found = strings.CutPrefix(option, "-XX:MaxHeapSize=")
		}
		if found {
			bytes, ok = ParseSize(size)
			if !ok {
				return 0, false
			}
		}
	}
	return bytes, ok
}

// HadoopHeapMB is JobConf.parseMaximumHeapSizeMB, from which 3.x infers a task's memory, or -1.
// It sees less than the JVM does: no t suffix, no quotes, and only a line break that touches the -Xmx.
func HadoopHeapMB(options string) int32 {
	for end := len(options); ; {
		start := strings.LastIndex(options[:end], "-Xmx")
		if start < 0 {
			return -1
		}
		end = start
		before, size := options[:start], options[start+len("-Xmx"):]
		after := ""
		if gap := strings.IndexAny(size, Whitespace); gap >= 0 {
			size, after = size[:gap], size[gap+1:]
		}
		if before != "" {
			if strings.IndexByte(Whitespace, before[len(before)-1]) < 0 {
				continue
			}
			before = before[:len(before)-1]
		}
		digits := size[:len(size)-len(strings.TrimLeft(size, "0123456789"))]
		unit := strings.ToLower(size[len(digits):])
		if digits != "" && len(unit) <= 1 && strings.Contains("kmg", unit) && !hasLineBreak(before) && !hasLineBreak(after) {
			return inMegabytes(digits, unit)
		}
	}
}

// hasLineBreak reports whether s has a character that . does not match in a Java regular expression.
func hasLineBreak(s string) bool { return strings.ContainsAny(s, "\n\r\u0085\u2028\u2029") }

func inMegabytes(digits, unit string) int32 {
	n, err := ParseLong(digits)
	if err != nil || n <= 0 {
		return -1
	}
	switch unit {
	case "g":
		return int32(n * 1024)
	case "m":
		return int32(n)
	case "k":
		return int32(n / 1024)
	}
	return int32(n / mebibyte)
}
