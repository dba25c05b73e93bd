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
	{"-XX:+UseG1GC -XX:+UseParallelGC", "-XX:+UseParallelGC", ""},
	{"-Xss128k", "-Xss128k", "-Xss256k"},
	{"-Xss128k -Xss1m", "", ""},
	{"-Xss2g", "-Xss2g", ""},
	{"-Xmn1gb", "-Xmn1gb", "-Xmn1g"},
	{"-xss1m", "-xss1m", "-Xss1m"},
	{"-XX+UseG1GC", "-XX+UseG1GC", "-XX:+UseG1GC"},
	{"-XX: +UseG1GC", "-XX: +UseG1GC", "-XX:+UseG1GC"},
	{"-XX:UseG1GC", "-XX:UseG1GC", "-XX:+UseG1GC"},
	{"-XX:UseG1GC=true", "-XX:UseG1GC=true", "-XX:+UseG1GC"},
	{"-XX:+useG1GC", "-XX:+useG1GC", "-XX:+UseG1GC"},
	{"-XX:+UseG1GC,-Xmx1g", "-XX:+UseG1GC,-Xmx1g", ""},
	{"-XX:+MaxGCPauseMillis=200", "-XX:+MaxGCPauseMillis=200", "-XX:MaxGCPauseMillis=200"},
	{"-XX:MaxGCPauseMillis=200ms", "-XX:MaxGCPauseMillis=200ms", ""},
	{"-XX:MaxDirectMemorySize=2GB", "-XX:MaxDirectMemorySize=2GB", "-XX:MaxDirectMemorySize=2g"},
	{"-XX:G1NewSizePercent=10", "-XX:G1NewSizePercent=10", unlockExperimental + " -XX:G1NewSizePercent=10"},
	{unlockExperimental + " -XX:G1NewSizePercent=10 -XX:MaxRAMPercentage=75.0", "", ""},
	{IgnoreUnrecognized + " -xmx1g -XX:+useG1GC -XX:UseG1GC", "", ""},
	{IgnoreUnrecognized + " -Xmx=1g", "-Xmx=1g", "-Xmx1g"},
}

func TestFaultsOfOneJava(t *testing.T) {
	for options, refusedBy := range map[string]Versions{
		"-Xss160k": Java8, "-XX:MaxPermSize=256m": Java17, "-XX:+UseConcMarkSweepGC": Java17, "-XX:+PrintGCDetails": 0,
		IgnoreUnrecognized + " -XX:MaxPermSize=256m": 0, IgnoreUnrecognized + " -XX:UseG1GC": Java17,
		IgnoreUnrecognized + " -XX:+UseConcMarkSweepGC -XX:+UseG1GC": Java8,
	} {
		for _, on := range []Versions{Java8, Java17, EveryJava} {
			if fault := CheckOptionsOn(options, on); (fault != nil) != (on == refusedBy) {
				t.Errorf("%q on %b: got %+v", options, on, fault)
			}
		}
	}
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
		if again := CheckOptions(fault.Corrected); again != nil && again.Why == fault.Why {
			t.Errorf("%q is corrected to %q, which has the same fault", fault.Text, fault.Corrected)
		}
	})
}
