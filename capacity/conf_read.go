package capacity

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

// The read methods are Configuration's getters at a place where an exception has the given effect.
// They report false, with the fallback, if the value is malformed or unknown, and have then recorded why.

func (m *Model) readInt(s Setting, fallback int, effect Effect) (int, bool) {
	n, err := s.Int(fallback)
	return n, m.acceptNumber(s, err, "a whole number", effect)
}

func (m *Model) readLong(s Setting, fallback int64, effect Effect) (int64, bool) {
	n, err := s.Long(fallback)
	return n, m.acceptNumber(s, err, "a whole number", effect)
}

func (m *Model) readFloat(s Setting, fallback float32, effect Effect) (float32, bool) {
	f, err := s.Float(fallback)
	return f, m.acceptNumber(s, err, "a number", effect)
}

func (m *Model) readDouble(s Setting, fallback float64, effect Effect) (float64, bool) {
	d, err := s.Double(fallback)
	return d, m.acceptNumber(s, err, "a number", effect)
}

// readable reports whether the setting's Value can be used. If not, it records why: an unknown value
// leaves start-up undecided, and variables that loop are a refusal.
func (m *Model) readable(s Setting, effect Effect) bool {
	switch {
	case s.TooDeep:
		m.refuseValueOnce(variableLoopRefusal(s, effect))
	case s.Needs != "" && effect == StopsStart:
		m.undecided = true
	}
	return s.resolved()
}

func (m *Model) acceptNumber(s Setting, err error, want string, effect Effect) bool {
	switch {
	case errors.Is(err, ErrUnknownValue):
		m.readable(s, effect)
	case err != nil:
		m.refuseNumber(s, err, want, effect)
	}
	return err == nil
}

// refuseNumber records a NumberFormatException, once per key. want is "a number" or "a whole number".
func (m *Model) refuseNumber(s Setting, err error, want string, effect Effect) {
	remedy, mended := mendNumber(jvm.Trim(s.Value), s.Key, want == "a number")
	r := Refusal{
		Code: ruleid.InvalidNumber, Effect: effect, Setting: s, Remedy: remedy,
		Message: fmt.Sprintf("%s is %q, which is not %s to Java", s.Key, jvm.Trim(s.Value), want),
		Hadoop:  err.Error(),
	}
	if mended != "" {
		r.Changes = []Change{{Setting: s, Value: mended}}
	}
	m.refuseValueOnce(r)
}

// refuseValueOnce keeps one refusal per key, with the gravest effect. It checks the index that it
// finds because a copy of a model shares the map.
func (m *Model) refuseValueOnce(r Refusal) {
	if i, ok := m.refusedValues[r.Setting.Key]; ok && i < len(m.Refusals) && m.Refusals[i].Setting.Key == r.Setting.Key {
		m.Refusals[i].Effect = min(m.Refusals[i].Effect, r.Effect)
		return
	}
	if m.refusedValues == nil {
		m.refusedValues = map[string]int{}
	}
	m.refusedValues[r.Setting.Key] = len(m.Refusals)
	m.refuse(r)
}

// mendNumber explains a malformed number, and returns what was meant where that is plain.
func mendNumber(text, key string, fractions bool) (remedy, mended string) {
	write := func(why, value string) (string, string) { return why + ": write " + value + ".", value }
	if name, ok := firstVariableName(text); ok {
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
		if pointed := strings.Replace(text, ",", ".", 1); isPlainNumber(pointed, true) {
			return write("Java takes a decimal point, not a comma", pointed)
		}
	}
	if bare := strings.Map(dropNumberDecoration, text); isPlainNumber(bare, fractions) {
		if strings.Contains(text, "%") && strings.HasSuffix(key, "am-resource-percent") {
			return "Despite its name this key takes a fraction, such as 0.2 for 20%.", ""
		}
		if !strings.Contains(text, ",") || strings.LastIndex(text, ",") == len(text)-len(",000") {
			return write("Java takes the digits alone", bare)
		}
	}
	return "Write the digits alone, with no unit, quotes or arithmetic.", ""
}

func isPlainNumber(text string, fractions bool) bool {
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

// sizeInMegabytes reads 8g, 8 GB, 8GiB or 512m.
func sizeInMegabytes(text string) (int64, bool) {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(text), "b"), "i")
	for unit, scale := range map[string]float64{"m": 1, "g": 1 << 10, "t": 1 << 20} {
		if digits, ok := strings.CutSuffix(text, unit); ok && isPlainNumber(jvm.Trim(digits), true) {
			d, err := jvm.ParseDouble(digits)
			return jvm.Long(d * scale), err == nil && d*scale >= 1
		}
	}
	return 0, false
}
