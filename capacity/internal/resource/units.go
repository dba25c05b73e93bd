package resource

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// KnownUnits lists the units of UnitsConversionUtil, for a message.
const KnownUnits = "p, n, u, m, k, M, G, T, P, Ki, Mi, Gi, Ti and Pi"

// UnitSize returns how many pico-units a unit of UnitsConversionUtil holds.
func UnitSize(unit string) (*big.Int, bool) {
	power := func(base, n int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(n)), nil)
	}
	if i := slices.Index([]string{"p", "n", "u", "m", "", "k", "M", "G", "T", "P"}, unit); i >= 0 {
		return power(1000, i), true
	}
	if i := slices.Index([]string{"Ki", "Mi", "Gi", "Ti", "Pi"}, unit); i >= 0 {
		return new(big.Int).Mul(power(1024, i+1), power(1000, 4)), true
	}
	return nil, false
}

// ConvertUnits converts an amount, rounding toward zero. "G" is decimal, so 4G is 3814 Mi.
func ConvertUnits(amount int64, from, to string) (int64, error) {
	fromSize, fromKnown := UnitSize(from)
	toSize, toKnown := UnitSize(to)
	if !fromKnown || !toKnown {
		if fromKnown {
			from = to
		}
		return 0, fmt.Errorf("%q is not one of the units %s", from, KnownUnits)
	}
	n := fromSize.Mul(fromSize, big.NewInt(amount))
	if !n.Quo(n, toSize).IsInt64() {
		return 0, errors.New("it is too large")
	}
	return n.Int64(), nil
}

// SplitQuantity reads digits, at most one space, and letters (ResourceUtils.RESOURCE_REQUEST_VALUE_PATTERN).
func SplitQuantity(text string) (amount int64, unit string, err error) {
	unit = strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(unit)]
	unit = strings.TrimPrefix(unit, " ")
	if digits == "" || strings.ContainsFunc(unit, func(r rune) bool { return !isASCIILetter(r) }) {
		return 0, "", errors.New("it must be digits and an optional unit, with no sign and no space around them")
	}
	amount, err = strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return 0, "", errors.New("it is too large")
	}
	return amount, unit, nil
}

// ParseQuantity reads an amount such as "4Gi" and returns it in the given unit, which a bare number has already.
func ParseQuantity(text, unit string) (int64, error) {
	amount, given, err := SplitQuantity(text)
	if err != nil || given == "" {
		return amount, err
	}
	return ConvertUnits(amount, given, unit)
}

func isASCIILetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }
