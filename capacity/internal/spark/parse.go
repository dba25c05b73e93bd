package spark

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"caplint/internal/jvm"
	"caplint/internal/memsize"
)

const mebibyte = 1 << 20

// parseSize mirrors JavaUtils.byteStringAs. The size is in the unit, which a bare number has already.
func parseSize(value string, unit int64) (int64, error) {
	n, suffix, err := splitNumber(value)
	letter := strings.TrimSuffix(suffix, "b")
	given := unit
	switch {
	case suffix == "":
	case letter == "":
		given = 1
	case len(letter) == 1 && strings.Contains("kmgtp", letter):
		given = 1 << (10 * (1 + strings.Index("kmgtp", letter)))
	default:
		given = 0
	}
	size := big.NewInt(n)
	size.Mul(size, big.NewInt(given)).Quo(size, big.NewInt(unit))
	if err != nil || given == 0 || !size.IsInt64() {
		return 0, jvm.NumberFormatError(
			"Size must be specified as bytes (b), kibibytes (k), mebibytes (m), gibibytes (g), tebibytes (t), or pebibytes(p).")
	}
	return size.Int64(), nil
}

// parseTime mirrors JavaUtils.timeStringAs, as parseSize does for sizes.
func parseTime(value string, unit time.Duration) (int64, error) {
	n, suffix, err := splitNumber(value)
	given := map[string]time.Duration{
		"": unit, "us": time.Microsecond, "ms": time.Millisecond, "s": time.Second, "m": time.Minute, "min": time.Minute,
		"h": time.Hour, "d": 24 * time.Hour,
	}[suffix]
	switch {
	case err != nil || given == 0:
		return 0, jvm.NumberFormatError(
			"Time must be specified as seconds (s), milliseconds (ms), microseconds (us), minutes (m or min), hour (h), or day (d).")
	case given < unit:
		return n / int64(unit/given), nil
	}
	return jvm.Long(float64(n) * float64(given/unit)), nil
}

// splitNumber splits a whole number, which may be negative, from the rest in lower case.
func splitNumber(value string) (n int64, suffix string, err error) {
	value = strings.ToLower(jvm.Trim(value))
	suffix = strings.TrimLeft(strings.TrimPrefix(value, "-"), "0123456789")
	n, err = strconv.ParseInt(value[:len(value)-len(suffix)], 10, 64)
	return n, suffix, err
}

// parse reads a value of the kind. A boolean is 1 or 0.
func (k kind) parse(name, value string) (n int64, f float64, err error) {
	value = jvm.Trim(value)
	var want string
	switch k {
	case bytes:
		n, err = parseSize(value, 1)
	case mebibytes:
		n, err = parseSize(value, mebibyte)
	case seconds:
		n, err = parseTime(value, time.Second)
	case milliseconds:
		n, err = parseTime(value, time.Millisecond)
	case boolean:
		if strings.EqualFold(value, "true") {
			n = 1
		} else if !strings.EqualFold(value, "false") {
			want = "boolean"
		}
	case integer:
		whole, malformed := jvm.ParseInt(value)
		n = int64(whole)
		if malformed != nil {
			want = "int"
		}
	case double:
		f, err = jvm.ParseDouble(value)
		if err == nil {
			return 0, f, nil
		}
		want = "double"
	}
	if want != "" {
		err = fmt.Errorf("%s should be %s, but was %s", name, want, value)
	}
	return n, float64(n), err
}

// meant returns the value of the kind that a malformed one stands for, or "" if that is not plain.
// A properties file keeps quotes, a comment after the value and a closing semicolon.
func (k kind) meant(value string) string {
	value, _, _ = strings.Cut(value, "#")
	value = strings.Trim(value, " \t\"';,")
	if mb, unit, ok := memsize.Parse(value); ok && unit != memsize.None && mb >= 1 && mb < math.MaxInt32 && (k == bytes || k == mebibytes) {
		return sizeText(int64(math.Round(mb)))
	}
	if f, err := strconv.ParseFloat(value, 64); err == nil && k == integer && f == float64(jvm.Int(f)) {
		return strconv.Itoa(int(f))
	}
	switch lower := strings.ToLower(value); {
	case k == boolean && (lower == "yes" || lower == "on" || lower == "1"):
		return "true"
	case k == boolean && (lower == "no" || lower == "off" || lower == "0"):
		return "false"
	}
	if _, _, err := k.parse("", value); err != nil {
		return ""
	}
	return value
}

// sizeText writes megabytes as Spark and the JVM both read them.
func sizeText(mb int64) string {
	if mb%1024 == 0 && mb != 0 {
		return fmt.Sprintf("%dg", mb/1024)
	}
	return fmt.Sprintf("%dm", mb)
}
