package refusal

import (
	"errors"
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/internal/ruleid"
)

// Int is Configuration.getInt at a place where an exception has the given effect.
// It reports false, with the fallback, if the value is malformed or unknown, and has then recorded why.
func (l *Log) Int(s conf.Setting, fallback int, effect Effect) (int, bool) {
	n, err := s.Int(fallback)
	return n, l.acceptNumber(s, err, "a whole number", effect)
}

// Long is Int for Configuration.getLong.
func (l *Log) Long(s conf.Setting, fallback int64, effect Effect) (int64, bool) {
	n, err := s.Long(fallback)
	return n, l.acceptNumber(s, err, "a whole number", effect)
}

// Float is Int for Configuration.getFloat.
func (l *Log) Float(s conf.Setting, fallback float32, effect Effect) (float32, bool) {
	f, err := s.Float(fallback)
	return f, l.acceptNumber(s, err, "a number", effect)
}

// Double is Int for Configuration.getDouble.
func (l *Log) Double(s conf.Setting, fallback float64, effect Effect) (float64, bool) {
	d, err := s.Double(fallback)
	return d, l.acceptNumber(s, err, "a number", effect)
}

// Readable reports whether the setting's Value can be used. If not, it records why: an unknown value
// leaves start-up undecided, and variables that loop are a refusal.
func (l *Log) Readable(s conf.Setting, effect Effect) bool {
	switch {
	case s.TooDeep:
		l.RefuseValueOnce(variableLoopRefusal(s, effect))
	case s.Needs != "" && effect == StopsStart:
		l.Undecided = true
	}
	return conf.Resolved(s)
}

func (l *Log) acceptNumber(s conf.Setting, err error, want string, effect Effect) bool {
	switch {
	case errors.Is(err, conf.ErrUnknownValue):
		l.Readable(s, effect)
	case err != nil:
		l.RefuseValueOnce(OfNumber(s, err, want, effect))
	}
	return err == nil
}

// OfQuantity refuses a value that resource.ParseQuantity fails on.
func OfQuantity(s conf.Setting, effect Effect, cause error, hadoop string) Refusal {
	return Refusal{
		Code:    ruleid.ResourceAmountInvalid,
		Effect:  effect,
		Message: fmt.Sprintf("%q is not an amount of a resource: %v", s.Value, cause),
		Hadoop:  hadoop,
		Remedy:  "Write a whole number, with a unit such as Mi or Gi where the key takes one.",
		Setting: s,
	}
}

func variableLoopRefusal(s conf.Setting, effect Effect) Refusal {
	return Refusal{
		Code: ruleid.VariableLoop, Effect: effect, Setting: s,
		Message: fmt.Sprintf("the variables in %s refer to one another in a circle, or take %d or more replacements",
			s.Key, conf.MaxSubstitutions),
		Hadoop: fmt.Sprintf("Variable substitution depth too large: %d %s", conf.MaxSubstitutions, s.Value),
		Remedy: "Write the value itself in place of one of the variables.",
	}
}
