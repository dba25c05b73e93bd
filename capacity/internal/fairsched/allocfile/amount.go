package allocfile

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// An Amount is a ConfigurableResource: fixed, or a fraction of the cluster in each resource type.
type Amount struct {
	Fixed     resource.Resource
	Fractions map[string]float64
}

// Of returns the amount on a cluster, or nil if it depends on a cluster that is unknown.
func (a *Amount) Of(total *resource.Resource) *resource.Resource {
	if a.Fractions == nil {
		return &a.Fixed
	}
	if total == nil {
		return nil
	}
	var r resource.Resource
	for name, fraction := range a.Fractions {
		r = r.With(name, jvm.Long(float64(total.Get(name))*fraction))
	}
	return &r
}

// Each returns the same amount of every resource type.
func Each(c *cluster.Cluster, amount int64) resource.Resource {
	r := resource.Resource{MemoryMB: amount, VCores: amount}
	for _, name := range c.Allocation.Types {
		r = r.With(name, amount)
	}
	return r
}

// An amountParser mirrors FairSchedulerConfiguration.parseResourceConfigValue. Its errors are Hadoop's messages.
type amountParser struct {
	*cluster.Cluster
	// numbers holds the release's patterns, by the unit that follows the number.
	numbers map[string]*regexp.Regexp
}

var spacedAmounts = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d+(?:\.\d*)?\s*[a-z]+\s*`) })

// parse reads an amount. A type that name=value pairs leave out gets missing.
func (p *amountParser) parse(text string, missing int64) (*Amount, error) {
	if plain, ok := plainAmount(text); ok {
		return &Amount{Fixed: plain}, nil
	}
	if p.Has(release.FairNamedAmounts) && strings.Contains(text, "=") {
		return p.named(text, missing)
	}
	if p.Has(release.FairLowerCasesAmounts) {
		text = strings.ToLower(text)
	}
	if p.Has(release.FairPercentages) && strings.Contains(text, "%") {
		return p.percentages(text)
	}
	parts := []string{text}
	if p.Has(release.FairStrictAmounts) {
		parts = jvm.Split(text, ",")
		if len(parts) != 2 {
			parts = spacedAmounts().FindAllString(text, 3)
		}
		if len(parts) != 2 {
			return nil, hadoopError("Cannot parse resource values from input: " + text)
		}
	}
	memory, err := p.count(parts, "mb")
	if err != nil {
		return nil, err
	}
	vcores, err := p.count(parts, "vcores")
	return &Amount{Fixed: resource.Resource{MemoryMB: memory, VCores: vcores}}, err
}

// plainAmount reads "8192 mb, 4 vcores", which is what most files have and every release takes, without a pattern.
func plainAmount(text string) (r resource.Resource, ok bool) {
	memory, rest, _ := strings.Cut(text, " mb,")
	vcores, ok := strings.CutSuffix(strings.TrimPrefix(rest, " "), " vcores")
	if !ok {
		return r, false
	}
	mb, badMemory := strconv.ParseUint(memory, 10, 31)
	n, badVCores := strconv.ParseUint(vcores, 10, 31)
	return resource.Resource{MemoryMB: int64(mb), VCores: int64(n)}, badMemory == nil && badVCores == nil
}

func (p *amountParser) count(parts []string, unit string) (int64, error) {
	pattern := `(\d+) ?`
	switch {
	case p.Has(release.FairStrictAmounts):
		pattern = `^(-?\d+)(?:\.\d*)?\s*`
	case p.Has(release.FairDecimalAmounts):
		pattern = `(\d+)(?:\.\d*)?\s*`
	case p.Has(release.FairLowerCasesAmounts):
		pattern = `(\d+)\s*`
	}
	digits, err := p.find(parts, unit, pattern+unit)
	if err != nil {
		return 0, err
	}
	n, err := jvm.ParseInt(digits)
	if err == nil && n < 0 {
		err = errNegative
	}
	return int64(n), err
}

// A hadoopError is an exception's message, in Hadoop's own words.
type hadoopError string

func (e hadoopError) Error() string { return string(e) }

const errNegative hadoopError = "value should not be negative!"

// find returns the number that the pattern finds in the first part that has the unit.
func (p *amountParser) find(parts []string, unit, pattern string) (string, error) {
	i := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(part, unit) })
	if i < 0 {
		return "", hadoopError("Missing resource: " + unit)
	}
	if p.numbers[unit] == nil {
		p.numbers[unit] = regexp.MustCompile(pattern)
	}
	match := p.numbers[unit].FindStringSubmatch(jvm.Trim(parts[i]))
	switch {
	case match != nil:
		return match[1], nil
	case unit == "%":
		return "", hadoopError("Invalid percentage: " + parts[i])
	case p.Has(release.FairStrictAmounts):
		return "", hadoopError("Invalid value of " + strings.Replace(unit, "mb", "memory", 1) + ": " + jvm.Trim(parts[i]))
	}
	return "", hadoopError("Missing resource: " + unit)
}

// fraction reads a percentage that is followed by a word, or else by nothing if the word is "%".
func (p *amountParser) fraction(parts []string, word string) (float64, error) {
	pattern := `(\d+(?:\.\d*)?)\s*%\s*` + strings.TrimPrefix(word, "%")
	if p.Has(release.FairStrictAmounts) {
		pattern = `^(-?` + pattern[1:] + `$`
	}
	number, err := p.find(parts, word, pattern)
	if err != nil {
		return 0, err
	}
	percent, err := jvm.ParseDouble(number)
	if percent < 0 {
		err = errNegative
	}
	return percent / 100, err
}

func (p *amountParser) percentages(text string) (*Amount, error) {
	parts := jvm.Split(text, ",")
	if len(parts) == 1 {
		all, err := p.fraction(parts, "%")
		if p.Has(release.FairNamedAmounts) {
			return fractionOfEach(p.AllTypes(), all), err
		}
		return fractionOfEach(p.AllTypes()[:2], all), err
	}
	if !p.Has(release.FairStrictAmounts) {
		parts = []string{text}
	}
	memory, err := p.fraction(parts, "memory")
	if err != nil {
		return nil, err
	}
	vcores, err := p.fraction(parts, "cpu")
	return &Amount{Fractions: map[string]float64{resource.MemoryType: memory, resource.VCoresType: vcores}}, err
}

func fractionOfEach(types []string, fraction float64) *Amount {
	a := &Amount{Fractions: make(map[string]float64, len(types))}
	for _, name := range types {
		a.Fractions[name] = fraction
	}
	return a
}

// named reads name=value pairs. Hadoop narrows the missing vcores to an int, which turns no limit into -1.
func (p *amountParser) named(text string, missing int64) (*Amount, error) {
	a := &Amount{Fixed: Each(p.Cluster, missing)}
	a.Fixed.VCores = int64(int32(missing))
	if strings.Contains(text, "%") {
		a = fractionOfEach(p.AllTypes(), 1)
	}
	for _, pair := range jvm.Split(text, ",") {
		if err := p.setNamed(a, jvm.Split(pair, "=")); err != nil {
			return nil, hadoopError("Error reading resource config--invalid resource definition: " + text + ". " + err.Error())
		}
	}
	return a, nil
}

func (p *amountParser) setNamed(a *Amount, pair []string) error {
	if len(pair) != 2 {
		return hadoopError("Every resource must be of the form: name=value.")
	}
	name, value := jvm.Trim(pair[0]), jvm.Trim(pair[1])
	if !slices.Contains(p.AllTypes(), name) && !p.TypesUnknown {
		return hadoopError(`The resource name, "` + name + `" was not recognized.`)
	}
	if a.Fractions != nil {
		fraction, err := p.fraction([]string{value}, "%")
		if err != nil {
			return hadoopError("The resource values must all be percentages.")
		}
		a.Fractions[name] = fraction
		return nil
	}
	n, err := jvm.ParseLong(value)
	switch {
	case err != nil:
		return hadoopError("The resource values must all be integers.")
	case n < 0 && p.Has(release.FairStrictAmounts):
		return errNegative
	case name == resource.VCoresType:
		n = min(n, math.MaxInt32)
	}
	a.Fixed = a.Fixed.With(name, n)
	return nil
}
