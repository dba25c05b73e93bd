package recommend

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A Fill is how one size of task fills the nodes. A node group whose count is unknown counts as one node.
type Fill struct {
	RequestMB, ContainerMB int64
	Containers             int64
	// IdleMB is the memory of the full nodes that no task asked for: what rounding adds, and what is left over.
	IdleMB int64
}

// An Option is a change that packs one kind of task better.
type Option struct {
	Fill
	Changes []Setting
}

// A Repacking is how one kind of task fills the nodes now, and the nearest ways to do better.
type Repacking struct {
	Kind string
	// Nodes counts those on which the task can run, and TotalMB is their memory.
	Nodes   int
	TotalMB int64
	Now     Fill
	Options []Option
}

// Repack looks at each configured task whose packing is known.
func Repack(m *capacity.Model) []Repacking {
	var all []Repacking
	for _, r := range m.Requests() {
		now, nodeSizes, ok := fill(m, r)
		if r.IsAM() || !ok {
			continue
		}
		k := Repacking{Kind: r.Kind, Now: now, TotalMB: now.IdleMB + now.Containers*now.RequestMB}
		usable := usableBy(m, r)
		for _, g := range m.NodeGroups {
			if usable(g) {
				k.Nodes += max(g.Count, 1)
			}
		}
		// An option must win back a quarter of the idle memory, and a hundredth of all.
		gains := func(f Fill) bool { return now.IdleMB-f.IdleMB >= max(now.IdleMB/4, k.TotalMB/100, 1) }
		smaller, larger := nearSizes(m, r, nodeSizes)
		for _, sizes := range [][]int64{smaller, larger} {
			if o, found := firstGain(m, r, sizes, gains); found {
				k.Options = append(k.Options, o)
			}
		}
		if o, found := finerStep(m, r, gains); found {
			k.Options = append(k.Options, o)
		}
		all = append(all, k)
	}
	return all
}

// fill also returns the memory of a node of each group. It reports false if the request is refused or a figure is unknown.
func fill(m *capacity.Model, r capacity.Request) (f Fill, nodeSizes []int64, ok bool) {
	packings, err := m.Pack(r, "")
	if err != nil || r.Size == nil || r.Size.MemoryMB <= 0 {
		return f, nil, false
	}
	usable := usableBy(m, r)
	for i, p := range packings {
		g := m.NodeGroups[i]
		if !usable(g) {
			continue
		}
		if p.Unused == nil {
			return f, nil, false
		}
		nodes, each := int64(max(g.Count, 1)), int64(*p.PerNode)
		nodeMB := p.Unused.MemoryMB + each*p.Container.MemoryMB
		f.RequestMB, f.ContainerMB = r.Size.MemoryMB, p.Container.MemoryMB
		f.Containers += nodes * each
		f.IdleMB += nodes * (nodeMB - each*r.Size.MemoryMB)
		nodeSizes = append(nodeSizes, nodeMB)
	}
	return f, nodeSizes, len(nodeSizes) > 0
}

// usableBy tells the groups on which the request can run: those of its label, and if it has none, those that lend their nodes too.
func usableBy(m *capacity.Model, r capacity.Request) func(capacity.NodeGroup) bool {
	label := r.Label.Text("")
	if q, _ := m.FindQueue(r.Queue.Text("default")); q != nil && label == "" {
		label = q.DefaultLabel
	}
	open := map[string]bool{}
	for _, p := range m.Partitions {
		open[p.Name] = p.Name == label || label == "" && !p.Exclusive
	}
	return func(g capacity.NodeGroup) bool { return g.Registers && open[g.Label] }
}

func stepOf(m *capacity.Model, r capacity.Request) int64 {
	if m.SlotMemory != nil {
		return m.SlotMemory.Of(r.Kind).Slot.MB
	}
	return m.Allocation.Increment.MemoryMB
}

// nearSizes lists, nearest first, the largest size for each count of containers on a node, from half to twice the request.
func nearSizes(m *capacity.Model, r capacity.Request, nodeSizes []int64) (smaller, larger []int64) {
	const counts, kindsOfNode = 16, 8
	asked, step := r.Size.MemoryMB, stepOf(m, r)
	slices.Sort(nodeSizes)
	nodeSizes = slices.Compact(nodeSizes)
	sizes := map[int64]bool{}
	for _, nodeMB := range nodeSizes[max(len(nodeSizes)-kindsOfNode, 0):] {
		for n := max(nodeMB/asked-counts, 1); n <= nodeMB/asked+counts; n++ {
			sizes[nodeMB/n/step*step] = true
		}
	}
	sizes[2*asked/step*step] = true // Where vcores run out first, the count is far below what memory allows.
	for _, size := range slices.Sorted(maps.Keys(sizes)) {
		switch {
		case size*2 >= asked && size < asked:
			smaller = append(smaller, size)
		case size > asked && size <= asked*2:
			larger = append(larger, size)
		}
	}
	slices.Reverse(smaller)
	return smaller, larger
}

func firstGain(m *capacity.Model, r capacity.Request, sizes []int64, gains func(Fill) bool) (Option, bool) {
	for _, size := range sizes {
		if f, _, ok := fill(m, r.With(capacity.MemoryType, size)); ok && gains(f) {
			if o, found := resize(m, r, size); found && gains(o.Fill) {
				return o, true
			}
		}
	}
	return Option{}, false
}

// resize finds the settings that make the request a given size.
func resize(m *capacity.Model, r capacity.Request, mb int64) (Option, bool) {
	if r.Kind == capacity.KindSparkExecutor {
		return resizeExecutor(m, r, mb)
	}
	value := mb
	if r.Memory.Key == "mapred.task.maxvmem" {
		value *= 1024 * 1024 // This key counts bytes.
	}
	changes := []Setting{change(r.Memory.Key, value)}
	// A heap that is written out keeps its part of the container.
	rawOpts := r.Opts.Value
	if r.Opts.Property != nil {
		rawOpts = r.Opts.Property.Value
	}
	if xmx := jvm.LastOption(rawOpts, "-Xmx"); xmx != "" && r.HeapMB != nil && r.Opts.IsSet() {
		heap := min(*r.HeapMB*mb/r.Size.MemoryMB, heapOf(mb))
		opts := strings.ReplaceAll(rawOpts, xmx, fmt.Sprintf("-Xmx%dm", heap))
		if fault := jvm.CheckOptions(opts); fault != nil && fault.Corrected != "" {
			opts = strings.ReplaceAll(opts, fault.Text, fault.Corrected) // An -Xms above the new heap.
		}
		changes = append(changes, change(ownOptionsKey(m, r), opts))
	}
	return try(m, r.Kind, changes)
}

// ownOptionsKey leaves alone the options that maps and reduces share, where the release has a key for each.
func ownOptionsKey(m *capacity.Model, r capacity.Request) string {
	hadoop := release.Named(m.Release)
	switch {
	case r.Opts.Key != "mapred.child.java.opts":
	case hadoop.Has(release.YARN):
		return "mapreduce." + r.Kind + ".java.opts"
	case hadoop.Has(release.SlotOptsPerKind):
		return "mapred." + r.Kind + ".child.java.opts"
	}
	return r.Opts.Key
}

// resizeExecutor keeps what is asked for beside the heap and its overhead, such as off-heap memory.
func resizeExecutor(m *capacity.Model, r capacity.Request, mb int64) (Option, bool) {
	share := mb
	for range 2 {
		heap, overhead := splitOverhead(share)
		if heap < leastPerCoreMB-leastSparkOverhead {
			break
		}
		changes := []Setting{change(r.Memory.Key, fmt.Sprintf("%dm", heap)), change("spark.executor.memoryOverhead", overhead)}
		o, ok := try(m, r.Kind, changes)
		if ok && o.RequestMB == mb {
			return o, true
		}
		share -= extraExecutorMB(m, r)
	}
	return Option{}, false
}

// extraExecutorMB asks the model what an executor takes beside its heap and overhead.
func extraExecutorMB(m *capacity.Model, r capacity.Request) int64 {
	_, probe, ok := resolveWith(m, r.Kind, []Setting{change(r.Memory.Key, "1024m"), change("spark.executor.memoryOverhead", gb)})
	if !ok || probe.Size == nil {
		return 0
	}
	return probe.Size.MemoryMB - 2*gb
}

// finerStep keeps the request, and halves the step of allocation until it rounds to less.
func finerStep(m *capacity.Model, r capacity.Request, gains func(Fill) bool) (Option, bool) {
	if m.SlotMemory != nil || m.Container(r).MemoryMB == r.Size.MemoryMB {
		return Option{}, false
	}
	key := m.Allocation.Bounds[capacity.MemoryType].Increment.Key
	for step := int64(gb); step >= 128; step /= 2 {
		if step >= stepOf(m, r) {
			continue
		}
		if o, ok := try(m, r.Kind, []Setting{change(key, step)}); ok && gains(o.Fill) {
			return o, true
		}
	}
	return Option{}, false
}

func change(key string, value any) Setting {
	return Setting{File: capacity.UsualFile(key), Key: key, Value: fmt.Sprint(value)}
}

// try resolves the configuration with the changes made, so that an option's figures are the model's.
func try(m *capacity.Model, kind string, changes []Setting) (Option, bool) {
	changed, r, ok := resolveWith(m, kind, changes)
	if !ok {
		return Option{}, false
	}
	f, _, ok := fill(changed, r)
	return Option{f, changes}, ok
}

// overridden returns the input as if the changes had been edited in.
func overridden(in capacity.Input, changes []Setting) capacity.Input {
	overrides := map[string]string{}
	maps.Copy(overrides, in.Overrides)
	for _, c := range changes {
		overrides[c.Key] = c.Value
	}
	in.Overrides = overrides
	return in
}

func resolveWith(m *capacity.Model, kind string, changes []Setting) (*capacity.Model, capacity.Request, bool) {
	changed, err := capacity.Resolve(overridden(m.Input, changes))
	if err != nil || changed.Starts == capacity.No && m.Starts != capacity.No {
		return nil, capacity.Request{}, false
	}
	for _, r := range changed.Requests() {
		if r.Kind == kind {
			return changed, r, true
		}
	}
	return nil, capacity.Request{}, false
}
