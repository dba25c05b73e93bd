package share

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestCapacityFormsMatchHadoopsPatterns(t *testing.T) {
	absolute := regexp.MustCompile(`^\[[\w.,\-=/ ]+\]\n?$`)
	vector := regexp.MustCompile(`^\[([\w.,\-%/ ]+=[\w.,\-%/ ]+)+\]\n?$`)
	random := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"memory", "a", "=", "=", "1", "10", ",", " ", "%", "w", "]", "é", "\n", "/", "+"}
	for range 20000 {
		value := "["
		for range random.IntN(7) {
			value += pieces[random.IntN(len(pieces))]
		}
		value += []string{"]", "]", "]\n", "] ", ""}[random.IntN(5)]
		if isAbsoluteResource(value) != absolute.MatchString(value) ||
			isCapacityVector(value) != vector.MatchString(strings.ReplaceAll(value, " ", "")) {
			t.Fatalf("%q: absolute %v, vector %v", value, isAbsoluteResource(value), isCapacityVector(value))
		}
	}
}
