package share

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A capacityVector is a capacity with a mode for each resource type. It has an entry for each of
// the resolver's types, then one for each name that is no type. It is nil where Hadoop's is empty.
type capacityVector []vectorEntry

type vectorEntry struct {
	name  string
	value float64
	mode  queue.Mode
}

func (v capacityVector) mode() queue.Mode {
	if len(v) == 0 {
		return queue.PercentMode
	}
	if slices.ContainsFunc(v, func(e vectorEntry) bool { return e.mode != v[0].mode }) {
		return queue.MixedMode
	}
	return v[0].mode
}

func (v capacityVector) hasMode(mode queue.Mode) bool {
	return slices.ContainsFunc(v, func(e vectorEntry) bool { return e.mode == mode })
}

// uniformWeight returns the weight that every resource has, if they share one.
func (v capacityVector) uniformWeight() (float32, bool) {
	if v.mode() != queue.WeightMode || slices.ContainsFunc(v, func(e vectorEntry) bool { return e.value != v[0].value }) {
		return 0, false
	}
	return float32(v[0].value), true
}

func (r *resolver) uniformVector(value float64, mode queue.Mode) capacityVector {
	v := make(capacityVector, len(r.types))
	for i, name := range r.types {
		v[i] = vectorEntry{name, value, mode}
	}
	return v
}

// insideBrackets returns the text between [ and ] if it has only word characters and the given
// others. As for Java's $, one line end may follow.
func insideBrackets(value, others string) (string, bool) {
	inner, opened := strings.CutPrefix(value, "[")
	if !opened {
		return "", false
	}
	inner, closed := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(inner, "\n"), "\r"), "]")
	foreign := func(c rune) bool {
		return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(others, c)
	}
	return inner, closed && inner != "" && !strings.ContainsFunc(inner, foreign)
}

const bracketPunctuation = "_.,-/ ="

// isAbsoluteResource is CapacitySchedulerConfiguration.RESOURCE_PATTERN.
func isAbsoluteResource(value string) bool {
	_, ok := insideBrackets(value, bracketPunctuation)
	return ok
}

// isCapacityVector is QueueCapacityConfigParser.isCapacityVectorFormat: one or more runs of NAME=VALUE.
func isCapacityVector(value string) bool {
	inner, ok := insideBrackets(strings.ReplaceAll(value, " ", ""), bracketPunctuation+"%")
	if !ok {
		return false
	}
	runs := strings.Split(inner, "=")
	last := len(runs) - 1
	// A run between two = signs must serve as one pair's value and the next one's name.
	return last > 0 && runs[0] != "" && runs[last] != "" && !slices.ContainsFunc(runs[1:last], func(run string) bool {
		return len(run) < 2
	})
}

// splitPair splits NAME=VALUE as Java's split does, which drops empty parts at the end.
func splitPair(pair string) (name, value string, ok bool) {
	name, value, ok = strings.Cut(strings.TrimRight(pair, "="), "=")
	value, _, _ = strings.Cut(value, "=")
	return name, value, ok
}

// parseAbsolute reads a value for which isAbsoluteResource holds. With no memory it comes to nothing.
func (r *resolver) parseAbsolute(value string, unread unreadFunc) (amountWithUnits, error) {
	inner, _ := insideBrackets(value, bracketPunctuation)
	var amounts amountWithUnits
	for pair := range strings.SplitSeq(strings.TrimSpace(inner), ",") {
		name, text, ok := splitPair(pair)
		if !ok {
			if strings.TrimSpace(pair) != "" {
				unread(remedyForPair, "%q is not NAME=NUMBER", pair)
			}
			continue
		}
		resourceType, known := r.absoluteType(name)
		if !known {
			if r.Has(release.AbsoluteCapacitiesOfAnyType) {
				unread(remedyForName, "%q is not a resource type", strings.TrimSpace(name))
			} else {
				unread("Write memory or vcores, with no space before or after.", "this release skips %q", name)
			}
			continue
		}
		number := strings.TrimRightFunc(text, unicode.IsLetter)
		unit := text[len(number):]
		if r.Has(release.CapacityVectors) && !isKnownUnit(unit) {
			unread(remedyForUnit, "%q is not a unit", unit)
			continue
		}
		amount, err := jvm.ParseLong(number)
		if err == nil && unit != "" {
			amount, err = inMebibytes(amount, unit)
		}
		if err != nil {
			return amountWithUnits{}, err
		}
		if resourceType == resource.VCoresType {
			amount = int64(int32(amount))
		}
		amounts.Resource = amounts.With(resourceType, amount)
		if own := r.Unit(resourceType); unit != own && slices.Contains(r.Allocation.Types, resourceType) {
			if amounts.units == nil {
				amounts.units = map[string]string{}
			}
			amounts.units[resourceType] = unit
		}
	}
	if amounts.MemoryMB == 0 && !resource.IsZero(amounts.Resource) {
		unread(remedyForMemory, "amounts count only together with some memory")
		return amountWithUnits{}, nil
	}
	return amounts, nil
}

func (r *resolver) absoluteType(name string) (string, bool) {
	anyType := r.Has(release.AbsoluteCapacitiesOfAnyType)
	if anyType {
		name = strings.TrimSpace(name)
	}
	if name == "memory" {
		return resource.MemoryType, true
	}
	return name, name == resource.VCoresType || anyType && slices.Contains(r.types, name)
}

// parseVector is QueueCapacityConfigParser.parse, which takes fewer forms of number than Java does.
func (r *resolver) parseVector(value string, unread unreadFunc) (capacityVector, error) {
	value = strings.ReplaceAll(value, " ", "")
	if isCapacityVector(value) {
		return r.parseBracketedVector(value, unread)
	}
	rest := strings.TrimLeft(value, vectorDigits)
	number := value[:len(value)-len(rest)]
	if end := strings.IndexAny(rest, "\n\r\u0085\u2028\u2029"); end >= 0 {
		rest = rest[:end]
	}
	if number == "" || rest != "" && rest != "w" {
		if value != "" && value != "-1" && value != "-1.0" {
			unread("Write a plain number, with no line break before it.",
				"with legacy queue mode off, a number may have only digits and a point")
		}
		return nil, nil
	}
	amount, err := jvm.ParseFloat(number)
	if rest == "w" {
		return r.uniformVector(float64(amount), queue.WeightMode), err
	}
	return r.uniformVector(float64(amount), queue.PercentMode), err
}

const vectorDigits = "0123456789."

func (r *resolver) parseBracketedVector(value string, unread unreadFunc) (capacityVector, error) {
	inner, _ := insideBrackets(value, bracketPunctuation+"%")
	v := r.uniformVector(0, queue.AbsoluteMode)
	for pair := range strings.SplitSeq(inner, ",") {
		name, text, ok := splitPair(pair)
		suffix := strings.TrimLeft(text, vectorDigits)
		if !ok || strings.ContainsAny(suffix, vectorDigits) {
			if pair != "" {
				unread(remedyForPair, "%q is not NAME=NUMBER", pair)
			}
			continue
		}
		entry, err := parseVectorEntry(name, text[:len(text)-len(suffix)], suffix, unread)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(v, func(e vectorEntry) bool { return e.name == entry.name })
		if i < 0 {
			unread(remedyForName, "%q is not a resource type", name)
			v = append(v, entry)
		} else {
			v[i] = entry
		}
	}
	if v[0].value == 0 && !r.Has(release.ZeroMemoryCapacities) {
		if slices.ContainsFunc(v, func(e vectorEntry) bool { return e.value != 0 }) {
			unread(remedyForMemory, "amounts count only together with some memory")
		}
		return nil, nil
	}
	return v, nil
}

func parseVectorEntry(name, number, suffix string, unread unreadFunc) (vectorEntry, error) {
	if name == "memory" {
		name = resource.MemoryType
	}
	value, err := jvm.ParseFloat(number)
	if err != nil {
		return vectorEntry{}, err
	}
	mode := queue.AbsoluteMode
	switch {
	case suffix == "":
	case suffix == "%":
		mode = queue.PercentMode
	case suffix == "w":
		mode = queue.WeightMode
	case isKnownUnit(suffix):
		whole := jvm.Long(float64(value))
		if float32(whole) != value {
			unread("Write a whole number of a smaller unit.", "the fraction of %s%s is dropped", number, suffix)
		}
		whole, err = inMebibytes(whole, suffix)
		value = float32(whole)
	default:
		unread(remedyForUnit, "%q is not a unit", suffix)
	}
	return vectorEntry{name, float64(value), mode}, err
}

func isKnownUnit(unit string) bool {
	_, known := resource.UnitSize(unit)
	return known
}

// inMebibytes converts as Hadoop does for every type, vcores too, and fails with its message.
func inMebibytes(amount int64, unit string) (int64, error) {
	converted, err := resource.ConvertUnits(amount, unit, "Mi")
	switch {
	case err == nil:
		return converted, nil
	case isKnownUnit(unit):
		return 0, unitError(fmt.Sprintf("Converting %d from '%s' to 'Mi' will result in an overflow of Long", amount, unit))
	}
	return 0, unitError("Unknown unit '" + unit + "'. Known units are [, Gi, G, k, m, M, n, p, P, T, u, Ti, Pi, Mi, Ki]")
}

// A unitError holds a message of UnitsConversionUtil.
type unitError string

func (e unitError) Error() string { return string(e) }
