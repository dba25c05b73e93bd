package jvm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/internal/memsize"
)

// Versions is a set of Java's releases.
type Versions uint8

// The releases on which options were tried. Java17 stands for the later ones too.
const (
	Java8 Versions = 1 << iota
	Java17
	EveryJava = Java8 | Java17
)

// IgnoreUnrecognized makes a JVM pass over the options that it does not have.
const IgnoreUnrecognized = "-XX:+IgnoreUnrecognizedVMOptions"

// An OptionFault is a reason for which the java launcher does not start a JVM.
type OptionFault struct {
	// Text is the part of the options that is at fault, and Corrected what was meant, where that is plain.
	Text, Corrected string
	// Other is the collector with which Text clashes, if it does.
	Other string
	// Why is ours, and Error the launcher's own message.
	Why, Error string

	// sparedBy are the releases that start all the same, and ignoredBy those that do when given IgnoreUnrecognized.
	sparedBy, ignoredBy Versions
}

// Message says that the JVM of a subject, such as "a map task", does not start.
func (f *OptionFault) Message(subject string) string {
	return fmt.Sprintf("the JVM of %s does not start: %q %s", subject, f.Text, f.Why)
}

// Remedy says what to write, as a sentence.
func (f *OptionFault) Remedy() string {
	if f.Corrected == "" {
		return "Mend or remove it."
	}
	return "Write " + f.Corrected + "."
}

const (
	// minHeap is the size below which no JVM starts.
	minHeap = mebibyte
	// The bounds of a thread's stack on 64-bit Linux. Builds of Java 8 differ; none takes less than this.
	minStack, minStackOnJava8, maxStack = 136 * kibibyte, 228 * kibibyte, gibibyte
)

// CheckOptions returns the first fault for which every release of Java refuses the options, or nil.
func CheckOptions(options string) *OptionFault { return CheckOptionsOn(options, EveryJava) }

// CheckOptionsOn is CheckArguments for options that pass through a shell. It does not judge what the shell would rewrite.
func CheckOptionsOn(options string, on Versions) *OptionFault {
	if strings.ContainsAny(options, "\"'`\\(") {
		return nil
	}
	return CheckArguments(Tokens(options, Whitespace), on)
}

// CheckArguments returns the first fault for which each of the given releases of Java refuses the options, or nil.
// It does not judge a word that is still to be filled in, nor whether a JVM has some rare -XX flag.
func CheckArguments(words []string, on Versions) *OptionFault {
	ignoring := slices.Contains(words, IgnoreUnrecognized)
	stops := func(fault *OptionFault) bool {
		return fault != nil && fault.sparedBy&on == 0 && (!ignoring || fault.ignoredBy&on == 0)
	}
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, "${<%@") || i > 0 && takesArgument(words[i-1]) {
			continue
		}
		if fault := checkOption(word, words[:i], words[i+1:]); stops(fault) {
			return fault
		}
	}
	for _, fault := range []*OptionFault{checkCollectors(words), checkHeapSizes(words)} {
		if stops(fault) {
			return fault
		}
	}
	return nil
}

// takesArgument also holds for a word that is still to be expanded, which may end in such an option.
func takesArgument(word string) bool {
	return word == "-cp" || word == "-classpath" || word == "-p" ||
		strings.HasPrefix(word, "--") && !strings.Contains(word, "=") || strings.HasPrefix(word, "$") || strings.HasPrefix(word, "{")
}

// sizeOptionName returns the launcher's name for what the option sizes, or "" for any other option.
func sizeOptionName(word string) string {
	switch word[:min(len(word), len("-Xmx"))] {
	case "-Xmx":
		return "maximum heap size"
	case "-Xms":
		return "initial heap size"
	case "-Xmn":
		return "initial young generation size"
	case "-Xss":
		return "thread stack size"
	}
	return ""
}

func checkOption(word string, before, after []string) *OptionFault {
	switch {
	case sizeOptionName(word) != "":
		return checkSizeOption(word, after)
	case strings.HasPrefix(word, "-XX:"):
		return checkFlag(word, before, after)
	}
	fault := &OptionFault{
		Text: word, Why: "is not an option, so java takes it for the class to run", Error: "Could not find or load main class " + word,
	}
	if word[0] == '-' {
		fault.Why, fault.Error, fault.ignoredBy = "is misspelt", "Unrecognized option: "+word, EveryJava
	}
	bare := strings.TrimLeft(word, "-–—−")
	lower := strings.ToLower(bare)
	switch {
	case strings.HasPrefix(lower, "x") && sizeOptionName("-X"+lower[1:]) != "":
		if size := correctSize(lower[len("xmx"):]); size != "" {
			fault.Corrected = "-X" + lower[1:len("xmx")] + size
		}
	case len(bare) > len("xx") && strings.EqualFold(bare[:len("xx")], "xx"):
		if meant := "-XX:" + strings.TrimPrefix(bare[len("xx"):], ":"); checkFlag(meant, before, after) == nil {
			fault.Corrected = meant
		}
	case word[0] == '-' || strings.Contains(word, ">"):
		return nil
	}
	return fault
}

func checkSizeOption(word string, after []string) *OptionFault {
	flag, size := word[:len("-Xmx")], word[len("-Xmx"):]
	fault := &OptionFault{
		Text: word, Why: "needs a whole number above 0, and then k, m or g",
		Error: fmt.Sprintf("Invalid %s: %s", sizeOptionName(word), word),
	}
	bytes, ok := ParseSize(size)
	switch {
	case size == "" && len(after) > 0 && correctSize(after[0]) != "":
		fault.Text, fault.Corrected, fault.Why = word+" "+after[0], word+correctSize(after[0]), "has a space before its size"
	case !ok || bytes == 0 && (flag == "-Xmx" || flag == "-Xmn"):
		if corrected := correctSize(size); corrected != "" {
			fault.Corrected = flag + corrected
		}
	case flag != "-Xss" || bytes == 0:
		return nil
	case bytes > maxStack:
		fault.Why = "is above the 1g that a thread's stack may have"
	case bytes < minStackOnJava8 && lastWord(after, flag) == "":
		fault.Why, fault.Error = "is less than a thread's stack needs", "The stack size specified is too small"
		fault.Corrected = "-Xss256k"
		if bytes >= minStack {
			fault.sparedBy = Java17
		}
	default:
		return nil
	}
	return fault
}

// correctSize reads =2g, 2GB and 1.5g. It returns "" if the meaning is not plain.
func correctSize(size string) string {
	size = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.TrimLeft(size, "=:")), "b"), "i")
	if bytes, ok := ParseSize(size); ok && bytes >= minHeap {
		return size
	}
	if mb, unit, ok := memsize.Parse(size); ok && unit == memsize.GB && strings.Contains(size, ".") && mb >= 1 && mb <= math.MaxInt32 {
		return fmt.Sprintf("%dm", int64(math.Round(mb)))
	}
	return ""
}

// LastOption returns the last option that starts with the prefix, which is the one that counts, or "".
func LastOption(options, prefix string) string { return lastWord(Tokens(options, Whitespace), prefix) }

func lastWord(words []string, prefix string) string {
	for _, word := range slices.Backward(words) {
		if strings.HasPrefix(word, prefix) {
			return word
		}
	}
	return ""
}

func checkHeapSizes(words []string) *OptionFault {
	if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "HeapSize=") }) {
		return nil
	}
	largest, initial := lastWord(words, "-Xmx"), lastWord(words, "-Xms")
	largestBytes, _ := ParseSize(strings.TrimPrefix(largest, "-Xmx")) // An option that is absent, or still to be expanded, gives 0.
	initialBytes, _ := ParseSize(strings.TrimPrefix(initial, "-Xms"))
	tooSmall := func(word string, bytes int64) *OptionFault {
		fault := &OptionFault{Text: word, Why: fmt.Sprintf("is a heap of %d bytes", bytes), Error: "Too small initial heap"}
		if corrected := word + "m"; correctSize(corrected[len("-Xmx"):]) != "" {
			fault.Corrected = corrected
		}
		return fault
	}
	switch {
	case largestBytes > 0 && largestBytes < minHeap:
		return tooSmall(largest, largestBytes)
	case initialBytes > 0 && initialBytes < minHeap:
		return tooSmall(initial, initialBytes)
	case largestBytes > 0 && initialBytes > largestBytes:
		return &OptionFault{
			Text: initial, Corrected: "-Xms" + largest[len("-Xmx"):], Why: "is above " + largest,
			Error: "Initial heap size set to a larger value than the maximum heap size",
		}
	}
	return nil
}
