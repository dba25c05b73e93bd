package jvm

import (
	"strings"
	"testing"
)

// Each verdict is that of OpenJDK 8 and 17.
var optionCases = []struct{ options, text, corrected string }{
	{"-server -Xms1g -Xmx1g -Xss256k -XX:+UseG1GC", "", ""},
	{"-Xms0 -Xmx825955249", "", ""},
	{"-Xmx1024 -Xmx1g", "", ""},
	{"-Xmx${heap}m -Xloggc:/tmp/@taskid@.gc $EXTRA", "", ""},
	{"--add-opens java.base/java.lang=ALL-UNNAMED -cp lib", "", ""},
	{`-XX:OnOutOfMemoryError="kill -9 %p"`, "", ""},
	{"-XX:+UseParallelGC -XX:-UseParallelGC -XX:+UseG1GC", "", ""},
	{"-Xmx1024", "-Xmx1024", "-Xmx1024m"},
	{"-Xms512 -Xmx1g", "-Xms512", "-Xms512m"},
	{"-Xmx1.5g", "-Xmx1.5g", "-Xmx1536m"},
	{"-Xmx2GB", "-Xmx2GB", "-Xmx2g"},
	{"-Xmx=1g", "-Xmx=1g", "-Xmx1g"},
	{"-Xmx 1g", "-Xmx 1g", "-Xmx1g"},
	{"-Xmx0", "-Xmx0", ""},
	{"-Xmx1g,-Xms1g", "-Xmx1g,-Xms1g", ""},
	{"-xmx1g", "-xmx1g", "-Xmx1g"},
	{"Xmx1g", "Xmx1g", "-Xmx1g"},
	{"–Xmx1g", "–Xmx1g", "-Xmx1g"},
	{"400", "400", ""},
	{"-Xms2g -Xmx1g", "-Xms2g", "-Xms1g"},
	{"-XX:+UseG1GC -XX:+UseParallelGC", "-XX:+UseG1GC", ""},
}

func TestCheckOptions(t *testing.T) {
	for _, c := range optionCases {
		var got OptionFault
		if fault := CheckOptions(c.options); fault != nil {
			got = *fault
		}
		if got.Text != c.text || got.Corrected != c.corrected {
			t.Errorf("%q: got %+v, want fault in %q corrected to %q", c.options, got, c.text, c.corrected)
		}
	}
}

func FuzzCheckOptions(f *testing.F) {
	for _, c := range optionCases {
		f.Add(c.options)
	}
	f.Fuzz(func(t *testing.T, options string) {
		fault := CheckOptions(options)
		if fault == nil {
			return
		}
		if !strings.Contains(options, strings.Split(fault.Text, " ")[0]) {
			t.Errorf("%q does not hold the faulty %q", options, fault.Text)
		}
		if fault.Corrected != "" && checkOption(fault.Corrected) != nil {
			t.Errorf("%q is corrected to %q, which is faulty too", fault.Text, fault.Corrected)
		}
	})
}
