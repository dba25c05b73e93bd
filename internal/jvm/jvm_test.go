package jvm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func result[N any](n N, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(n)
}

func TestIntegers(t *testing.T) {
	for text, want := range map[string]string{
		"1024": "1024", "+5": "5", "010": "10", "0x400": "1024", "-0X10": "-16", "0x-10": "-16", "１０２４": "1024", "٣": "3", "0xＦｆ": "255",
		"-2147483648": "-2147483648", "2147483648": `For input string: "2147483648"`, "0xg": `For input string: "g"`,
		"1_0": `For input string: "1_0"`, " 1": `For input string: " 1"`, "": `For input string: ""`, "1.0": `For input string: "1.0"`,
	} {
		if got := result(ConfInt(text)); got != want {
			t.Errorf("ConfInt(%q) = %s, want %s", text, got, want)
		}
	}
	if _, err := ParseInt("0x400"); err == nil {
		t.Error("ParseInt took hexadecimal")
	}
	if got := result(ConfLong("0x100000000")); got != "4294967296" {
		t.Errorf("ConfLong = %s", got)
	}
}

func TestFloats(t *testing.T) {
	for text, want := range map[string]string{
		"50": "50", " 50f\n": "50", "50D": "50", ".5": "0.5", "5.": "5", "1e2": "100", "0x1p4": "16", "0x1p4f": "16", "1e99": "+Inf",
		"-Infinity": "-Inf", "NaN": "NaN", " ": "empty String", "1.2.3": "multiple points",
		"inf": `For input string: "inf"`, "1_0": `For input string: "1_0"`,
		"0x10": `For input string: "0x10"`, "50%": `For input string: "50%"`,
		"５０": `For input string: "５０"`, ".": `For input string: "."`, "1ff": `For input string: "1ff"`,
	} {
		if got := result(ParseFloat(text)); got != want {
			t.Errorf("ParseFloat(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestCastsAndRounding(t *testing.T) {
	got := []int64{
		int64(Int(float32(-1.9))), int64(Int(1e20)), int64(Int(math.NaN())), Long(-1e30), Long(math.Inf(1)),
		int64(RoundFloat(2.5)), int64(RoundFloat(-2.5)), int64(RoundFloat(0.49999997)), RoundDouble(0.49999999999999994),
	}
	if want := []int64{-1, math.MaxInt32, 0, math.MinInt64, math.MaxInt64, 3, -2, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFloatString(t *testing.T) {
	for f, want := range map[float32]string{
		0: "0.0", 0.9: "0.9", 100: "100.0", 1e7: "1.0E7", 0.001: "0.001", -0.0005: "-5.0E-4", 99.99999: "99.99999",
	} {
		if got := FloatString(f); got != want {
			t.Errorf("FloatString(%v) = %s, want %s", f, got, want)
		}
	}
}

func TestHashOrder(t *testing.T) {
	if got := HashCode("root.default😀"); got != HashCode("root.default")*31*31+0xD83D*31+0xDE00 || HashCode("default") != 1544803905 {
		t.Errorf("HashCode = %d", got)
	}
	got := HashOrder(strings.Fields("etl adhoc default prod dev a q etl"))
	if want := strings.Fields("a q default prod dev etl adhoc"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func randomText(r *rand.Rand, pieces ...string) (text string) {
	for range r.IntN(9) {
		text += pieces[r.IntN(len(pieces))]
	}
	return text
}

func TestSplitTrimmedMatchesHadoopsPattern(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, delimiters := range []string{",", ",\n"} {
		pattern := regexp.MustCompile(`\s*[` + delimiters + `]\s*`)
		for range 5000 {
			text := randomText(r, "a", "b", ",", " ", "\n", "\t")
			got, want := SplitTrimmed(text, delimiters), dropTrailingEmpty(pattern.Split(Trim(text), -1))
			if !slices.Equal(got, want) {
				t.Fatalf("SplitTrimmed(%q, %q) = %q, want %q", text, delimiters, got, want)
			}
		}
	}
}

func TestHadoopHeapMatchesHadoopsPattern(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	pattern := regexp.MustCompile(`^.*(?:^|\s)-Xmx(\d+)([gGmMkK]?)(?:$|\s).*$`)
	for range 5000 {
		options, want := randomText(r, "-Xmx2g", "-Xmx512m", "-Xmx", "4096000", "k", "t", " ", " ", "\n", "-Dx"), int32(-1)
		if match := pattern.FindStringSubmatch(options); match != nil {
			want = inMegabytes(match[1], strings.ToLower(match[2]))
		}
		if got := HadoopHeapMB(options); got != want {
			t.Fatalf("HadoopHeapMB(%q) = %d, want %d", options, got, want)
		}
	}
	if got := HadoopHeapMB("-Xmx1g -Xmx2G"); got != 2048 {
		t.Errorf("got %d", got)
	}
}

func TestMaxHeap(t *testing.T) {
	for options, want := range map[string]int64{
		"-Xmx1g\n-Xmx512M": 512 << 20, `"-Xmx1t"`: 1 << 40, "-XX:MaxHeapSize=2048k": 2 << 20,
		"-Xms1g": 0, "-Xmx1.5g": 0, "-Xmx1gb -Xmx1g": 0,
	} {
		if got, ok := MaxHeap(options); got != want || ok != (want != 0) {
			t.Errorf("MaxHeap(%q) = %d, %v", options, got, ok)
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("-0x1F")
	f.Add("1.5e3f")
	f.Add("a, b\n-Xmx1g")
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := ParseLong(text); err == nil {
			if same, err := ConfLong(text); err != nil || same != n {
				t.Errorf("ConfLong(%q) = %d, %v; ParseLong gives %d", text, same, err, n)
			}
		}
		if d, err := ParseDouble(text); err == nil && !math.IsNaN(d) {
			if again, err := ParseDouble(DoubleString(d)); err != nil || again != d {
				t.Errorf("%q does not survive DoubleString", text)
			}
		}
		if bytes, _ := MaxHeap(text); bytes < 0 || HadoopHeapMB(text) != -1 && !strings.Contains(text, "-Xmx") {
			t.Errorf("%q has a heap that it should not", text)
		}
		if slices.ContainsFunc(SplitTrimmed(text, ",\n"), func(item string) bool { return strings.ContainsAny(item, ",\n") }) {
			t.Errorf("%q is not fully split", text)
		}
	})
}
