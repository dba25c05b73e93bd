package allocfile

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// A Value is an element that Hadoop reads, and what it makes of it.
type Value struct {
	Element *xmlconf.Element
	// Sets is that of the element's Spec.
	Sets string
	// Known is false if the text is refused, or is still to be filled in.
	Known bool
	// One of these is set, by the element's kind.
	Number float64
	Amount *Amount
	Policy string
}

// Values holds the last value of each setting.
type Values []*Value

// Get returns the value that gives a setting, or nil.
func (values Values) Get(setting string) *Value {
	for _, v := range values {
		if v.Sets == setting {
			return v
		}
	}
	return nil
}

// Int returns the value as a count: the fallback if there is none, and nil if it is unknown.
func (v *Value) Int(fallback int) *int {
	switch {
	case v == nil:
		return &fallback
	case !v.Known:
		return nil
	}
	return new(int(v.Number))
}

// Float returns the value as a float: the fallback if there is none, and NaN if it is unknown.
func (v *Value) Float(fallback float32) float32 {
	switch {
	case v == nil:
		return fallback
	case !v.Known:
		return queue.UnknownFraction()
	}
	return float32(v.Number)
}

// value reads an element's text. The owner is the queue or user that has it, for messages.
func (r *reader) value(e *xmlconf.Element, spec *Spec, owner string) *Value {
	v := &Value{Element: e, Sets: spec.Sets, Known: true}
	if spec.kind == marker {
		return v
	}
	if !r.hasText(e, owner) {
		v.Known = false
		return v
	}
	text := jvm.Trim(e.Value)
	var err error
	switch spec.kind {
	case intNumber:
		v.Number, err = asFloat(jvm.ParseInt(text))
	case longNumber:
		v.Number, err = asFloat(jvm.ParseLong(text))
	case floatNumber:
		v.Number, err = asFloat(jvm.ParseFloat(text))
	case doubleNumber:
		v.Number, err = jvm.ParseDouble(text)
	case amount:
		r.readAmount(v, text, owner)
	case policy:
		r.readPolicy(v, text, owner)
	}
	if math.IsNaN(v.Number) {
		v.Known, r.log.Undecided = false, true
		r.log.NoteOnce(fmt.Sprintf("%s is NaN, which Hadoop takes. What it then does is not modelled.", subject(e, owner)))
	}
	if err != nil {
		r.refuseNumber(v, err, spec.kind == floatNumber || spec.kind == doubleNumber, owner)
	}
	return v
}

func asFloat[N int32 | int64 | float32](n N, err error) (float64, error) { return float64(n), err }

// hasText reports whether the element's text can be read. If not, it records why.
func (r *reader) hasText(e *xmlconf.Element, owner string) bool {
	switch {
	case e.Templated || e.Needs != "":
		r.log.Undecided = true
		return false
	case e.HasValue:
		return true
	case e.Empty:
		remedy := "Give it a value, or remove it."
		if strings.HasPrefix(e.Name, "acl") {
			remedy = "Write one space between the tags to admit no one, or remove it."
		}
		r.refuse(ruleid.FairValueInvalid, e, subject(e, owner)+" is empty", "java.lang.NullPointerException", remedy)
	default:
		r.refuse(ruleid.FairValueInvalid, e, subject(e, owner)+" holds markup where Hadoop needs text",
			"java.lang.ClassCastException", "Write the value directly between its tags.")
	}
	return false
}

func subject(e *xmlconf.Element, owner string) string {
	if owner == "" {
		return e.Name
	}
	return e.Name + " of " + owner
}

const noVariables = "The allocation file has no variables: write the value itself."

func (r *reader) refuseNumber(v *Value, err error, fractions bool, owner string) {
	want := "a whole number"
	if fractions {
		want = "a number"
	}
	refused := refusal.OfNumber(r.ElementSetting(v.Element), err, want, refusal.StopsStart)
	refused.Message, refused.Changes = subject(v.Element, owner)+strings.TrimPrefix(refused.Message, v.Element.Name), nil
	switch text := v.Element.Value; {
	case strings.Contains(text, "${"):
		refused.Remedy = noVariables
	case strings.Contains(text, "%") && (v.Sets == queue.FairAMShare || v.Sets == queue.FairShareThreshold):
		refused.Remedy = "Write a fraction, such as 0.5 for 50%."
	}
	r.log.Refuse(refused)
	v.Known = false
}

func (r *reader) readAmount(v *Value, text, owner string) {
	missing := int64(math.MaxInt64)
	if v.Sets == queue.FairMinimum {
		missing = 0
	}
	parsed, err := r.amounts.parse(text, missing)
	if err == nil {
		v.Amount = parsed
		return
	}
	remedy := `Write it as "8192 mb, 4 vcores": both parts, and no other unit.`
	switch {
	case strings.Contains(text, "${"):
		remedy = noVariables
	case strings.Contains(text, "=") && r.Has(release.FairNamedAmounts):
		remedy = `Write it as "memory-mb=8192, vcores=4" or "memory-mb=50%, vcores=50%": no units, and only the cluster's resource types.`
	case strings.Contains(text, "="):
		remedy += " Pairs of name=value need Hadoop 3.2."
	case strings.Contains(text, "%") && r.Has(release.FairPercentages):
		remedy = `Write it as "50%" or "50% memory, 50% cpu".`
	case strings.Contains(text, "%"):
		remedy += " Percentages need Hadoop 2.9."
	}
	v.Known = false
	r.refuse(ruleid.FairValueInvalid, v.Element,
		fmt.Sprintf("%s is %q, which Hadoop %s cannot read as an amount", subject(v.Element, owner), text, r.Release), err.Error(), remedy)
}

// readPolicy mirrors SchedulingPolicy.parse.
func (r *reader) readPolicy(v *Value, text, owner string) {
	const policies = cluster.SchedulerPackage + "fair.policies."
	byClass := map[string]string{
		policies + "FairSharePolicy":                queue.PolicyFair,
		policies + "FifoPolicy":                     queue.PolicyFIFO,
		policies + "DominantResourceFairnessPolicy": queue.PolicyDRF,
	}
	switch name := cmp.Or(byClass[text], strings.ToLower(text)); {
	case owner == "" && strings.EqualFold(text, queue.PolicyFIFO) && r.Has(release.FairChecksPolicies):
		r.refuse(ruleid.InvalidPolicy, v.Element, "fifo cannot be the default policy, since no parent can have it",
			"Bad fair scheduler config file: defaultQueueSchedulingPolicy or defaultQueueSchedulingMode can't be FIFO.",
			"Write fair or drf, and set fifo on the leaves that need it.")
	case name == queue.PolicyFair || name == queue.PolicyDRF || name == queue.PolicyFIFO:
		v.Policy = name
	case cluster.MayBePlugIn(text):
		r.log.Undecided = true
		r.log.NoteOnce(fmt.Sprintf("The scheduling policy %s is not one of Hadoop's own, so the shares that it gives are unknown.", text))
	default:
		r.refuse(ruleid.InvalidPolicy, v.Element, fmt.Sprintf("%s is %q, which is no policy", subject(v.Element, owner), text),
			text+" SchedulingPolicy class not found!", "Write fair, drf or fifo.")
	}
	v.Known = v.Policy != ""
}
