package refusal

import (
	"fmt"
	"strconv"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/internal/jvm"
	"caplint/internal/memsize"
	"caplint/internal/ruleid"
)

// OfNumber words a NumberFormatException. want is "a number" or "a whole number".
func OfNumber(s conf.Setting, err error, want string, effect Effect) Refusal {
	remedy, corrected := suggestNumber(jvm.Trim(s.Value), s.Key, want == "a number")
	r := Refusal{
		Code: ruleid.InvalidNumber, Effect: effect, Setting: s, Remedy: remedy,
		Message: fmt.Sprintf("%s is %q, which is not %s to Java", s.Key, jvm.Trim(s.Value), want),
		Hadoop:  err.Error(),
	}
	if corrected != "" {
		r.Changes = []Change{{Setting: s, Value: corrected}}
	}
	return r
}

// suggestNumber explains a malformed number, and returns what was meant where that is plain.
func suggestNumber(text, key string, fractions bool) (remedy, corrected string) {
	write := func(why, value string) (string, string) { return why + ": write " + value + ".", value }
	if name, ok := conf.FirstVariableName(text); ok {
		return fmt.Sprintf("No file that this process loads sets %s. Set it, or write the number itself.", name), ""
	}
	if text == "" {
		return "The value is only white space. Write a number, or remove the property.", ""
	}
	if mb, ok := sizeInMegabytes(text); ok && strings.HasSuffix(key, "mb") {
		return write("This key takes megabytes with no unit", strconv.FormatInt(mb, 10))
	}
	if d, err := strconv.ParseFloat(text, 64); err == nil && !fractions && !strings.Contains(text, "_") {
		if d != float64(jvm.Int(d)) {
			return "This key takes a whole number, and one that fits its Java type.", ""
		}
		return write("This key takes no decimal point or exponent", strconv.Itoa(int(d)))
	}
	if fractions && strings.Count(text, ",") == 1 && len(text)-strings.Index(text, ",") != len(",000") {
		if pointed := strings.Replace(text, ",", ".", 1); IsPlainNumber(pointed, true) {
			return write("Java takes a decimal point, not a comma", pointed)
		}
	}
	if bare := strings.Map(dropNumberDecoration, text); IsPlainNumber(bare, fractions) {
		if strings.Contains(text, "%") && strings.HasSuffix(key, "am-resource-percent") {
			return "Despite its name this key takes a fraction, such as 0.2 for 20%.", ""
		}
		if !strings.Contains(text, ",") || strings.LastIndex(text, ",") == len(text)-len(",000") {
			return write("Java takes the digits alone", bare)
		}
	}
	return "Write the digits alone, with no unit, quotes or arithmetic.", ""
}

// IsPlainNumber reports whether the text is digits with an optional sign and, if fractions is set, a decimal point.
func IsPlainNumber(text string, fractions bool) bool {
	if fractions {
		text = strings.Replace(text, ".", "", 1)
	}
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

func dropNumberDecoration(r rune) rune {
	if strings.ContainsRune("%,_\"'\u00a0\u200b\u3000\ufeff", r) {
		return -1
	}
	return r
}

// sizeInMegabytes reads a size that has a unit, such as 8g.
func sizeInMegabytes(text string) (int64, bool) {
	mb, unit, ok := memsize.Parse(strings.TrimPrefix(text, "+"))
	return jvm.Long(mb), ok && unit != memsize.None && mb >= 1
}
