package share

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/resource"
)

// A amountWithUnits is absolute resources with the units that they were written in. For a type other
// than memory and vcores, Hadoop keeps that unit, even none, in place of the type's own, and heeds
// it in some steps but not in others.
type amountWithUnits struct {
	resource.Resource
	// units lacks the types that were not written, which have their own unit.
	units map[string]string
}

func (r *resolver) unitOf(a amountWithUnits, name string) string {
	if unit, written := a.units[name]; written {
		return unit
	}
	return r.Unit(name)
}

// compareAmounts is the calculator's compare. Only on an empty cluster does that heed units.
func (r *resolver) compareAmounts(cluster resource.Resource, a, b amountWithUnits) int {
	first, second := a.Resource, b.Resource
	for _, name := range r.Allocation.Types {
		if unitA, unitB := r.unitOf(a, name), r.unitOf(b, name); unitA != unitB && resource.IsZero(cluster) {
			first = first.With(name, int64(compareQuantities(a.Get(name), unitA, b.Get(name), unitB)))
			second = second.With(name, 0)
		}
	}
	return r.calc.Compare(cluster, first, second)
}

// compareQuantities is UnitsConversionUtil.compare, which converts to the unit that is first in
// its list, and so rounds Mi down to G.
func compareQuantities(a int64, unitA string, b int64, unitB string) int {
	order := []string{"p", "n", "u", "m", "", "k", "M", "G", "T", "P", "Ki", "Mi", "Gi", "Ti", "Pi"}
	if slices.Index(order, unitA) < slices.Index(order, unitB) {
		return -compareQuantities(b, unitB, a, unitA)
	}
	converted, err := resource.ConvertUnits(a, unitA, unitB)
	if err != nil {
		return cmp.Compare(a, 0)
	}
	return cmp.Compare(converted, b)
}

// amountInUnit returns the amount in another unit, or as it is if it does not fit.
func amountInUnit(amount int64, from, to string) int64 {
	if from == to {
		return amount
	}
	if result, err := resource.ConvertUnits(amount, from, to); err == nil {
		return result
	}
	return amount
}
