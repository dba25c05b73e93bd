package properties

import (
	"slices"
	"testing"
)

func TestSparkDefaults(t *testing.T) {
	d := ParseSparkDefaults("f", []byte("# note\r\nspark.a   1g  \r\n spark.b = x \\\n   y\nspark.c:\\u0041\\t#z\nspark\\ d\n"))
	var got []string
	for _, p := range d.Properties {
		got = append(got, p.Name+"|"+p.Value+"|"+p.ValueSpan.Content())
	}
	want := []string{"spark.a|1g|1g", "spark.b|x y|x \\\n   y", "spark.c|A\t#z|\\u0041\\t#z", "spark d||"}
	if !slices.Equal(got, want) || len(d.Comments) != 1 {
		t.Errorf("got %q, want %q", got, want)
	}
	if d := ParseSparkDefaults("f", []byte("\ufeffspark.a 1\nspark.b 2")); len(d.Properties) != 1 || len(d.Problems) != 1 {
		t.Errorf("with a byte order mark: %+v", d)
	}
}
