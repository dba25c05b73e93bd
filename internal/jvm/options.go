package jvm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/internal/memsize"
)

// An OptionFault is a reason for which the java launcher does not start a JVM, on Java 8 and 17 alike.
type OptionFault struct {
	// Text is the part of the options that is at fault, and Corrected what was meant, where that is plain.
	Text, Corrected string
	// Why is ours, and Error the launcher's own message.
	Why, Error string
}

// minHeap is the size below which no JVM starts.
const minHeap = mebibyte

// CheckOptions returns the first certain fault in a JVM's options, or nil. It does not judge what
// a shell or Hadoop would still rewrite, nor whether a JVM has some -XX flag.
func CheckOptions(options string) *OptionFault {
	if strings.ContainsAny(options, "\"'`\\(") {
		return nil
	}
	words := Tokens(options, Whitespace)
	for i, word := range words {
		if strings.ContainsAny(word, "${<%@") || i > 0 && takesArgument(words[i-1]) {
			continue
		}
		if fault := checkOption(word); fault != nil {
			if i+1 < len(words) && len(word) == len("-Xmx") && sizeOptionName(word) != "" {
				if size := correctSize(words[i+1]); size != "" {
					fault.Text, fault.Corrected, fault.Why = word+" "+words[i+1], word+size, "has a space before its size"
				}
			}
			return fault
		}
	}
	if fault := checkCollectors(words); fault != nil || strings.Contains(options, "HeapSize=") {
		return fault
	}
	return checkHeapSizes(words)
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
	case "-Xss":
		return "thread stack size"
	}
	return ""
}

func checkOption(word string) *OptionFault {
	if name := sizeOptionName(word); name != "" {
		flag, size := word[:len("-Xmx")], word[len("-Xmx"):]
		if bytes, ok := ParseSize(size); ok && (bytes > 0 || flag != "-Xmx") {
			return nil
		}
		fault := &OptionFault{
			Text: word, Why: "needs a whole number above 0, and then k, m or g", Error: fmt.Sprintf("Invalid %s: %s", name, word),
		}
		if corrected := correctSize(size); corrected != "" {
			fault.Corrected = flag + corrected
		}
		return fault
	}
	fault := &OptionFault{
		Text: word, Why: "is not an option, so java takes it for the class to run", Error: "Could not find or load main class " + word,
	}
	if word[0] == '-' {
		fault.Why, fault.Error = "is misspelt", "Unrecognized option: "+word
	}
	if bare := strings.ToLower(strings.TrimLeft(word, "-–—−")); strings.HasPrefix(bare, "xmx") || strings.HasPrefix(bare, "xms") {
		if size := correctSize(bare[len("xmx"):]); size != "" {
			fault.Corrected = "-X" + bare[1:len("xmx")] + size
		}
		return fault
	}
	if word[0] == '-' || strings.Contains(word, ">") {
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

func checkCollectors(words []string) *OptionFault {
	var chosen []string
	for _, name := range []string{"UseSerialGC", "UseParallelGC", "UseConcMarkSweepGC", "UseG1GC", "UseZGC", "UseShenandoahGC"} {
		on := false
		for _, word := range words {
			if strings.HasPrefix(word, "-XX:") && len(word) > len("-XX:") && word[len("-XX:+"):] == name {
				on = word[len("-XX:")] == '+'
			}
		}
		if on {
			chosen = append(chosen, "-XX:+"+name)
		}
	}
	if len(chosen) < 2 {
		return nil
	}
	return &OptionFault{
		Text: chosen[1], Why: "selects a second garbage collector beside " + chosen[0], Error: "Multiple garbage collectors selected",
	}
}
