package spark

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
)

// Memory is the sum that gives a container's memory.
type Memory struct {
	Heap Term
	// overhead is fixed where factor is 0, and else is the least that the factor gives.
	overhead      Term
	factor        float64
	factorSetting conf.Setting
	// extras are off-heap and PySpark memory.
	extras []Term
}

// A Term is one part of a container's memory.
type Term struct {
	Setting conf.Setting
	MB      int64
	what    string
}

// asInt is the term as Spark adds it up: cut to 32 bits, so that a size given in bytes may come out as anything.
func (t Term) asInt() int64 { return int64(int32(t.MB)) }

// OverheadMB returns what Spark adds to the heap for the rest of the JVM.
func (m Memory) OverheadMB() int64 {
	if m.factor == 0 {
		return m.overhead.asInt()
	}
	return max(int64(jvm.Int(m.factor*float64(m.Heap.MB))), m.overhead.MB)
}

// OverheadSetting returns the setting that decides the overhead.
func (m Memory) OverheadSetting() conf.Setting {
	if m.factor != 0 && m.OverheadMB() > m.overhead.MB {
		return m.factorSetting
	}
	return m.overhead.Setting
}

func (m Memory) total() int64 {
	total := m.Heap.MB + m.OverheadMB()
	for _, t := range m.extras {
		total += t.asInt()
	}
	return total
}

// sum is the arithmetic as a sentence.
func (m Memory) sum() string {
	why := m.overhead.Setting.Where()
	if m.factor != 0 {
		why = fmt.Sprintf("%v of the heap, at least %d", m.factor, m.overhead.MB)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d MB heap (%s) + %d MB overhead (%s)", m.Heap.MB, m.Heap.Setting.Where(), m.OverheadMB(), why)
	for _, t := range m.extras {
		fmt.Fprintf(&b, " + %d MB %s (%s)", t.asInt(), t.what, t.Setting.Where())
	}
	return fmt.Sprintf("%s = %d MB.", &b, m.total())
}

// LargestHeap returns the heap whose container is just within a size, as the value to type. It is "" if Spark takes no such heap.
func (m Memory) LargestHeap(sizeMB int64) string {
	heap := int64(sort.Search(int(min(sizeMB, math.MaxInt32))+1, func(heap int) bool {
		m.Heap.MB = int64(heap)
		return m.total() > sizeMB
	})) - 1
	if heap < leastHeapMB {
		return ""
	}
	return fmt.Sprintf("%dm", heap)
}

// Largest returns the largest of the terms that the user set, which is the likeliest mistake in a container that is too large.
func (m Memory) Largest() Term {
	overhead := Term{Setting: m.OverheadSetting(), MB: m.overhead.MB}
	if m.factor != 0 {
		overhead.MB = m.OverheadMB()
	}
	largest := m.Heap
	for _, t := range append(slices.Clone(m.extras), overhead) {
		if t.Setting.IsSet() && (t.MB > largest.MB || !largest.Setting.IsSet()) {
			largest = t
		}
	}
	return largest
}

// Shrink returns the change to the largest term that brings the container within a size, and words it to start a sentence.
// It reports false if no value of that term would.
func (m Memory) Shrink(sizeMB int64) (string, refusal.Change, bool) {
	t := m.Largest()
	room := sizeMB - m.total() + t.asInt()
	_, suffix, _ := splitNumber(t.Setting.Value)
	value, why := fmt.Sprintf("%dm", room), ""
	switch {
	case t.Setting.Key == m.Heap.Setting.Key:
		value, why = m.LargestHeap(sizeMB), ", which leaves room for the overhead"
		room, _ = parseSize(value, mebibyte) // It is 0 where no heap fits.
	case room < 1:
		value = ""
	case t.Setting.Key == m.factorSetting.Key:
		value = fmt.Sprint(math.Floor(100*float64(room)/float64(m.Heap.MB)) / 100)
		if room < m.overhead.MB || value == "0" {
			value = ""
		} else if meant := fractionMeant(m.factor, ""); meant != "" && m.factor*float64(m.Heap.MB) <= 100*float64(room) {
			return fmt.Sprintf("Set %s to %s, as it is a fraction of the heap", t.Setting.Key, meant), change(t.Setting, meant), true
		}
	}
	if inBytes := t.MB / mebibyte; suffix == "" && inBytes >= 64 && inBytes <= room {
		value = sizeText(inBytes)
		return fmt.Sprintf("Set %s to %s, as a bare number counts megabytes here", t.Setting.Key, value), change(t.Setting, value), true
	}
	return fmt.Sprintf("Set %s to at most %s%s", t.Setting.Key, value, why), change(t.Setting, value), value != ""
}
