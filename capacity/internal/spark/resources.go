package spark

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// devices maps YARN's names for the resources that Spark schedules itself to Spark's.
func (r *reader) devices() map[string]string {
	return map[string]string{
		r.get("spark.yarn.resourceGpuDeviceName").Value: "gpu", r.get("spark.yarn.resourceFpgaDeviceName").Value: "fpga",
	}
}

// readResources reads YARN's own types under one prefix, and the GPUs and FPGAs that Spark schedules under another.
func (s *sizer) readResources(yarnPrefix, sparkPrefix string) {
	if !s.has(release.SparkResources) {
		return
	}
	for _, full := range s.conf.KeysWithPrefix(yarnPrefix) {
		v := s.read(s.raw(full), key{kind: text})
		name, isAmount := strings.CutSuffix(full[len(yarnPrefix):], ".amount")
		if !isAmount {
			s.refuseWithoutAmount(v, "Unsupported suffix")
			v.ok = false
		}
		if s.use(v).ok {
			s.ask(name, v)
		}
	}
	for _, yarnName := range []string{s.get("spark.yarn.resourceGpuDeviceName").Value, s.get("spark.yarn.resourceFpgaDeviceName").Value} {
		if v := s.use(s.read(s.raw(sparkPrefix+s.devices()[yarnName]+".amount"), key{kind: integer})); v.ok && v.n > 0 {
			// YarnAllocator.createYarnResourceForResourceProfile passes on the number, where the client passes on the text.
			if s.has(release.SparkProfiles) && sparkPrefix == "spark.executor.resource." {
				v.Value = fmt.Sprint(v.n)
			}
			s.ask(yarnName, v)
		}
	}
}

// ask mirrors ResourceRequestHelper.setResourceRequests, and the ResourceManager's conversion to the type's unit.
func (s *sizer) ask(name string, v value) {
	amount, unit, err := resource.SplitQuantity(v.Value)
	if unit == "g" || unit == "t" || unit == "p" {
		unit = strings.ToUpper(unit)
	}
	if strings.Contains(v.Value, " ") {
		err = errors.New("it may have no space in it")
	}
	_, listed := s.cluster.Allocation.Units[name]
	if err == nil && listed {
		amount, err = resource.ConvertUnits(amount, unit, s.cluster.Unit(name))
	}
	switch {
	case err != nil:
		s.refuse(v, refusal.OfQuantity(v.Setting, refusal.StopsJob, err, "Resource request for '"+name+"' does not match pattern"))
		s.unusable = append(s.unusable, v.Setting)
	case s.cluster.TypesUnknown:
		s.unusable = append(s.unusable, v.Setting)
	case !listed:
		s.step("%s (%s) is left out of the request: %s is not in %s.", v.Key, v.Where(), name, cluster.ResourceTypesKey)
	case slices.Contains(s.cluster.Allocation.Types, name):
		if s.Other == nil {
			s.Other = map[string]conf.Setting{}
		}
		s.size, s.Other[name] = s.size.With(name, amount), v.Setting
	}
}

func (r *reader) refuseWithoutAmount(v value, sparkSays string) {
	r.refuse(v, refusal.Refusal{
		Code: ruleid.ResourceAmountInvalid, Hadoop: sparkSays,
		Message: fmt.Sprintf("%s does not end in .amount, as the key for a resource's amount must", v.Key),
		Remedy:  fmt.Sprintf("Call it %s.amount.", v.Key), Changes: []refusal.Change{{Setting: v.Setting, Key: v.Key + ".amount"}},
	})
}

// checkReservedTypes mirrors ResourceRequestHelper.validateResources, which looks at the keys of either deploy mode.
func (r *reader) checkReservedTypes() {
	for _, role := range []string{"am", "driver", "executor"} {
		prefix, own := "spark.yarn."+role+".resource.", "spark."+role+"."
		if role == "am" {
			own = "spark.yarn.am."
		}
		for _, key := range r.conf.KeysWithPrefix(prefix) {
			name, isAmount := strings.CutSuffix(key[len(prefix):], ".amount")
			var instead string
			switch device := r.devices()[name]; {
			case !isAmount:
				continue
			case name == "memory" || name == "mb" || name == "memory-mb":
				instead = own + "memory"
			case name == "cores" || name == "vcores" || name == "cpu-vcores":
				instead = own + "cores"
			case device != "" && role != "am":
				instead = own + "resource." + device + ".amount"
			default:
				continue
			}
			s := r.raw(key)
			r.refuse(value{Setting: s}, refusal.Refusal{
				Message: fmt.Sprintf("Spark asks for %s itself, and refuses %s", name, key),
				Hadoop:  fmt.Sprintf("Error: Do not use %s, please use %s instead!", key, instead),
				Remedy:  fmt.Sprintf("Remove it, and use %s.", instead), Changes: []refusal.Change{{Setting: s, Remove: true}},
			})
		}
	}
}
