package capacity

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"caplint/internal/ruleid"
)

const knownUnits = "p, n, u, m, k, M, G, T, P, Ki, Mi, Gi, Ti and Pi"

// unitSize returns how many pico-units a unit of UnitsConversionUtil holds.
func unitSize(unit string) (*big.Int, bool) {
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

// convertUnits converts an amount, rounding toward zero. "G" is decimal, so 4G is 3814 Mi.
func convertUnits(amount int64, from, to string) (int64, error) {
	fromSize, fromKnown := unitSize(from)
	toSize, toKnown := unitSize(to)
	if !fromKnown || !toKnown {
		if fromKnown {
			from = to
		}
		return 0, fmt.Errorf("%q is not one of the units %s", from, knownUnits)
	}
	n := fromSize.Mul(fromSize, big.NewInt(amount))
	if !n.Quo(n, toSize).IsInt64() {
		return 0, errors.New("it is too large")
	}
	return n.Int64(), nil
}

// splitQuantity reads digits, at most one space, and letters (ResourceUtils.RESOURCE_REQUEST_VALUE_PATTERN).
func splitQuantity(text string) (amount int64, unit string, err error) {
	unit = strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(unit)]
	unit = strings.TrimPrefix(unit, " ")
	if digits == "" || strings.ContainsFunc(unit, func(r rune) bool { return !isASCIILetter(r) }) {
		return 0, "", errors.New("it must be digits and an optional unit, with no sign and no space around them")
	}
	if amount, err = strconv.ParseInt(digits, 10, 64); err != nil {
		return 0, "", errors.New("it is too large")
	}
	return amount, unit, nil
}

// parseQuantity reads an amount such as "4Gi" and returns it in the given unit, which a bare number has already.
func parseQuantity(text, unit string) (int64, error) {
	amount, given, err := splitQuantity(text)
	if err != nil || given == "" {
		return amount, err
	}
	return convertUnits(amount, given, unit)
}

func isASCIILetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

func quantityRefusal(s Setting, effect Effect, cause error, hadoop string) Refusal {
	return Refusal{
		Code:    ruleid.ResourceAmountInvalid,
		Effect:  effect,
		Message: fmt.Sprintf("%q is not an amount of a resource: %v", s.Value, cause),
		Hadoop:  hadoop,
		Remedy:  "Write a whole number, with a unit such as Mi or Gi where the key takes one.",
		Setting: s,
	}
}
