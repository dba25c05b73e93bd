// Package value checks a value against the type and range that its key has in a release.
package value

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/internal/spell"
)

// Fault says what is wrong with a setting's value, by the type and range that its key has in this release.
// Whether that stops anything depends on whether the key is ever read, so the Refusal's Effect means nothing.
// Values that the model itself needs are also among Refusals.
func Fault(set *conf.Set, s conf.Setting) (refusal.Refusal, bool) {
	k, ok := set.Release.Key(s.Key)
	if !ok {
		k, ok = release.EngineKey(s.Key)
	}
	if !ok || !s.Exists() || !s.Known() {
		return refusal.Refusal{}, false
	}
	text := jvm.Trim(s.Value)
	var r refusal.Refusal
	switch k.Type {
	case release.Int, release.Long, release.Float:
		r = numberFault(s, k, set.Has(release.LenientNumbers))
	case release.Duration, release.Number:
		if _, err := DurationMillis(text); err != nil && (k.Type == release.Duration || !refusal.IsPlainNumber(text, true)) {
			r = unitFault(s, err, "a whole number, with or without one of ns, us, ms, s, m, h and d")
		}
	case release.Bytes:
		if _, err := jvm.ParseLong(cutUnit(text, "k", "m", "g", "t", "p", "e")); err != nil {
			r = unitFault(s, err, "a whole number, with or without one of k, m, g, t, p and e")
		}
	case release.Ranges:
		if !isRangeList(text) {
			r = unitFault(s, fmt.Errorf("integer range badly formed: %s", text), "numbers and ranges, such as 0-2,7")
		}
	case release.Enum, release.Word:
		r = choiceFault(s, k)
	case release.Address, release.Host:
		r = addressFault(s, k.Type)
	case release.Class, release.Classes:
		r = classFault(set, s, k.Type)
	}
	if r.Code == "" && k.Range == "" && isNegative(text) && !k.MayBeNegative() {
		r = refusal.Refusal{
			Code: ruleid.ValueOutOfRange, Message: fmt.Sprintf("%s is %s, and a negative value means nothing to its reader", s.Key, text),
			Remedy: "Set a value of 0 or more, or remove the property.",
		}
		if k.Default != "" {
			r.Remedy = fmt.Sprintf("Set a value of 0 or more, or remove the property to get %s.", k.Default)
		}
	}
	r.Setting = s
	return r, r.Code != ""
}

func isNegative(text string) bool {
	return strings.HasPrefix(text, "-") && strings.ContainsAny(text, "123456789")
}

func numberFault(s conf.Setting, k release.Key, lenient bool) refusal.Refusal {
	strict, want := conf.WithStrictNumbers(s), "a whole number"
	var err error
	switch k.Type {
	case release.Int:
		_, err = strict.Int(0)
	case release.Long:
		_, err = strict.Long(0)
	default:
		_, err = strict.Float(0)
		want = "a number"
	}
	if err != nil {
		r := refusal.OfNumber(s, err, want, refusal.StopsJob)
		if lenient {
			r.Message, r.Hadoop = r.Message+", so Hadoop silently takes the default", ""
		}
		return r
	}
	text := jvm.Trim(s.Value)
	if lenient && k.Type != release.Float && text != s.Value {
		return refusal.Refusal{
			Code: ruleid.InvalidNumber, Message: s.Key + " has white space around its number, so this release silently takes the default",
			Remedy: "Write " + text + " alone.", Changes: []refusal.Change{{Setting: s, Value: text}},
		}
	}
	if n, err := jvm.ParseFloat(text); err == nil && !k.Range.Contains(n) {
		return rangeFault(s, k.Range, n)
	}
	return refusal.Refusal{}
}

func rangeFault(s conf.Setting, allowed release.Range, n float32) refusal.Refusal {
	r := refusal.Refusal{
		Code: ruleid.ValueOutOfRange, Message: fmt.Sprintf("%s is %s, but must be %s", s.Key, jvm.Trim(s.Value), allowed),
		Remedy: "Set a value in that range, or remove the property.",
	}
	if !allowed.Contains(1.5) && n >= 2 && n <= 100 && allowed.Contains(n/100) {
		fraction := jvm.FloatString(n / 100)
		r.Remedy = fmt.Sprintf("This key takes a fraction, not a percentage: write %s.", fraction)
		r.Changes = []refusal.Change{{Setting: s, Value: fraction}}
	}
	return r
}

func unitFault(s conf.Setting, err error, want string) refusal.Refusal {
	return refusal.Refusal{
		Code: ruleid.InvalidNumber, Hadoop: err.Error(),
		Message: fmt.Sprintf("%s is %q, which Hadoop cannot read", s.Key, jvm.Trim(s.Value)),
		Remedy:  "Write " + want + ".",
	}
}

func cutUnit(text string, units ...string) string {
	for _, unit := range units {
		if at := len(text) - len(unit); at >= 0 && strings.EqualFold(text[at:], unit) {
			return text[:at]
		}
	}
	return text
}

// isRangeList is the check of Configuration.IntegerRanges. Either end of a range may be left out.
func isRangeList(text string) bool {
	for _, item := range jvm.Tokens(text, ",") {
		ends := strings.Split(item, "-")
		if len(ends) > 2 || slices.ContainsFunc(ends, func(end string) bool {
			return jvm.Trim(end) != "" && !refusal.IsPlainNumber(jvm.Trim(end), false)
		}) {
			return false
		}
	}
	return true
}

func choiceFault(s conf.Setting, k release.Key) refusal.Refusal {
	text := jvm.Trim(s.Value)
	if slices.Contains(k.Values, s.Value) || len(k.Values) == 0 ||
		k.Type == release.Word && slices.ContainsFunc(k.Values, func(v string) bool { return strings.EqualFold(v, text) }) {
		return refusal.Refusal{}
	}
	r := refusal.Refusal{
		Code: ruleid.ValueNotAllowed, Message: fmt.Sprintf("%s is %q, which is none of %s", s.Key, s.Value, strings.Join(k.Values, ", ")),
		Remedy: "Write one of those.",
	}
	if meant, _ := spell.New(slices.Values(k.Values)).Nearest(text); meant != "" {
		r.Remedy, r.Changes = "Write "+meant+", exactly so.", []refusal.Change{{Setting: s, Value: meant}}
	}
	return r
}

// DurationMillis is Configuration.getTimeDuration for a key whose unit is the millisecond.
func DurationMillis(text string) (int64, error) {
	digits := cutUnit(text, "ns", "us", "ms", "s", "m", "h", "d")
	n, err := jvm.ParseLong(digits)
	scale := map[string]float64{"": 1, "ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3, "m": 6e4, "h": 36e5, "d": 864e5}
	return jvm.Long(float64(n) * scale[strings.ToLower(text[len(digits):])]), err
}
