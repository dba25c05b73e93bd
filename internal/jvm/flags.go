package jvm

import (
	"slices"
	"strings"
	"unicode"
)

// The -XX flags that people give Hadoop's JVMs. Any other may be one that some JVM has.
var (
	collectors  = [...]string{"UseSerialGC", "UseParallelGC", "UseConcMarkSweepGC", "UseG1GC", "UseZGC", "UseShenandoahGC"}
	numberFlags = [...]string{
		"ConcGCThreads", "InitiatingHeapOccupancyPercent", "MaxGCPauseMillis", "NewRatio", "ParallelGCThreads", "SurvivorRatio",
		"G1HeapRegionSize", "MaxDirectMemorySize", "MaxHeapSize", "MaxMetaspaceSize", "MaxNewSize", "MetaspaceSize", "NewSize",
		"ReservedCodeCacheSize",
	}
	experimentalFlags = [...]string{"G1MaxNewSizePercent", "G1MixedGCLiveThresholdPercent", "G1NewSizePercent"}
	// removedFlags are in Java 8, and not in 17. So are those that start with CMS.
	removedFlags = [...]string{
		"GCLogFileSize", "MaxPermSize", "NumberOfGCLogFiles", "PermSize", "PrintGCApplicationStoppedTime", "PrintGCDateStamps",
		"PrintGCTimeStamps", "PrintHeapAtGC", "PrintTenuringDistribution", "UseConcMarkSweepGC", "UseGCLogFileRotation",
		"UseParNewGC", "UseParallelOldGC",
	}
)

const unlockExperimental = "-XX:+UnlockExperimentalVMOptions"

// checkFlag judges an option that starts with -XX:.
func checkFlag(word string, before, after []string) *OptionFault {
	text := word[len("-XX:"):]
	unsigned := strings.TrimLeft(text, "+-")
	signed := unsigned != text
	name, value, hasValue := strings.Cut(unsigned, "=")
	unknown := &OptionFault{Text: word, Why: "is misspelt", Error: "Unrecognized VM option '" + unsigned + "'", ignoredBy: EveryJava}
	malformed := &OptionFault{Text: word, Error: "Improperly specified VM option '" + unsigned + "'", ignoredBy: Java8}
	known := knownFlag(name)
	if known == "" {
		malformed.ignoredBy = EveryJava // It may be a flag that the JVM lacks.
	}
	_, isNumber := ParseSize(strings.TrimPrefix(value, "-"))
	switch {
	case text == "" && len(after) > 0:
		unknown.Text, unknown.Corrected, unknown.Why = word+" "+after[0], word+after[0], "has a space in it"
		return unknown
	case strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }):
		unknown.Why = "is no flag's name: spaces alone go between options"
		return unknown
	case known != "" && known != name:
		unknown.Corrected = strings.Replace(word, name, known, 1)
		return unknown
	case strings.HasPrefix(name, "CMS") || slices.Contains(removedFlags[:], name):
		unknown.Why, unknown.sparedBy = "is a flag that Java 17 no longer has", Java8
		return unknown
	case signed && hasValue:
		malformed.Why = "has both a sign and a value"
		if isNumber {
			malformed.Corrected = "-XX:" + unsigned
		}
	case !signed && !hasValue && slices.Contains(numberFlags[:], name):
		malformed.Why = "lacks its value"
	case !signed && (!hasValue || value == "true" && strings.HasPrefix(name, "Use")):
		malformed.Why, malformed.Corrected = "needs a + or - before its name, and takes no value", "-XX:+"+name
	case slices.Contains(numberFlags[:], name) && !isNumber:
		malformed.Why = "needs a whole number, and after a size k, m or g"
		if size := correctSize(value); size != "" && strings.HasSuffix(name, "Size") {
			malformed.Corrected = "-XX:" + name + "=" + size
		}
	case slices.Contains(experimentalFlags[:], name) && !slices.Contains(before, unlockExperimental):
		malformed.Why, malformed.Corrected = "is experimental, and has not been unlocked", unlockExperimental+" "+word
		malformed.Error = "VM option '" + name + "' is experimental and must be enabled via " + unlockExperimental
	default:
		return nil
	}
	return malformed
}

// knownFlag returns the listed flag that has the name in some letter case, or "".
func knownFlag(name string) string {
	for _, known := range slices.Concat(collectors[:], numberFlags[:], experimentalFlags[:], removedFlags[:]) {
		if strings.EqualFold(known, name) {
			return known
		}
	}
	return ""
}

func checkCollectors(words []string) *OptionFault {
	var chosen []string
	for i, word := range words {
		name, on := strings.CutPrefix(word, "-XX:+")
		if on && slices.Contains(collectors[:], name) && !slices.Contains(chosen, word) && !slices.Contains(words[i:], "-XX:-"+name) {
			chosen = append(chosen, word)
		}
	}
	if len(chosen) < 2 {
		return nil
	}
	fault := &OptionFault{
		Text: chosen[1], Other: chosen[0],
		Why: "selects a second garbage collector beside " + chosen[0], Error: "Multiple garbage collectors selected",
	}
	// Only Java 8 has the first of these, and only later ones the others.
	for _, word := range chosen {
		switch word[len("-XX:+"):] {
		case "UseConcMarkSweepGC":
			fault.ignoredBy |= Java17
		case "UseZGC", "UseShenandoahGC":
			fault.ignoredBy |= Java8
		}
	}
	return fault
}
