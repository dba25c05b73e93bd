package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/input"
	"caplint/internal/input/joblist"
	"caplint/internal/spell"
)

// workloadFlags say which jobs run, and on top of what.
type workloadFlags struct {
	jobs, files []string
	together    bool
	state       stateFlag
}

func (f *workloadFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.jobs, "job", nil, "a job, `QUEUE[,KEY=VALUE]...` (repeatable), with keys name, containers, memory,\n"+
		"vcores, am-memory, am-vcores, user, group, engine, label, count or a resource type")
	flags.StringArrayVar(&f.files, "jobs", nil, "a YAML `FILE` of jobs with those keys, which arrive first (repeatable)")
	flags.BoolVar(&f.together, "together", false, "let no job ask for containers until all have arrived")
	f.state.register(cmd)
}

// A stateFlag names a saved reply of the scheduler.
type stateFlag string

func (f *stateFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "state", "", "start from `FILE`, a saved /ws/v1/cluster/scheduler reply")
}

// load returns nil if the flag was not given.
func (f stateFlag) load(cmd *cobra.Command, cluster *clusterFlags) (*capacity.State, error) {
	if f == "" {
		return nil, nil
	}
	state, err := input.LoadState(string(f), input.Options{IncludeRoot: cluster.includeRoot, Stdin: cmd.InOrStdin()})
	if err != nil {
		return nil, fmt.Errorf("--state: %w", err)
	}
	return state, nil
}

func (f *workloadFlags) given() bool { return len(f.jobs)+len(f.files) > 0 || f.state != "" }

func (f *workloadFlags) workload(cmd *cobra.Command, cluster *clusterFlags, m *capacity.Model) (w capacity.Workload, err error) {
	w.Together = f.together
	var described []joblist.Job
	for _, file := range f.files {
		list, err := input.LoadJobs(file, input.Options{IncludeRoot: cluster.includeRoot, Stdin: cmd.InOrStdin()})
		if err != nil {
			return w, fmt.Errorf("--jobs: %w", err)
		}
		described, w.Together = append(described, list.Jobs...), w.Together || list.Together
	}
	for _, text := range f.jobs {
		job, err := joblist.ParseFlag("--job", text)
		if err != nil {
			return w, err
		}
		described = append(described, job)
	}
	reader := jobReader{model: m, configured: map[string]capacity.Job{}, names: map[string]bool{}}
	for _, job := range described {
		if err := reader.add(job); err != nil {
			return w, err
		}
	}
	w.Jobs = reader.jobs
	w.State, err = f.state.load(cmd, cluster)
	return w, err
}

// A jobReader turns descriptions into jobs.
type jobReader struct {
	model *capacity.Model
	// configured holds each engine's job, and names those that jobs were given.
	configured map[string]capacity.Job
	names      map[string]bool
	jobs       []capacity.Job
}

func jobKeys() []string {
	return []string{
		"queue", "name", "containers", "memory", "vcores", "am-memory", "am-vcores", "user", "group", "engine", "label", "count",
	}
}

// jobKey takes the fixed keys in any case, and with an underscore for a dash. Any other is a resource type.
func jobKey(typed string) string {
	if key := strings.ReplaceAll(strings.ToLower(typed), "_", "-"); slices.Contains(jobKeys(), key) {
		return key
	}
	return nodeKey(typed)
}

func (r *jobReader) add(described joblist.Job) error {
	job, err := r.engineJob(described)
	if err != nil {
		return err
	}
	count, given := 1, map[string]bool{}
	for _, field := range described.Fields {
		key := jobKey(field.Key)
		switch {
		case given[key] && key != "group":
			err = errors.New("it is given twice")
		case key == "count":
			count, err = wholeNumber(field.Value, 1)
		default:
			err = r.set(&job, key, field.Value)
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", field.Where, field.Key, err)
		}
		given[key] = true
	}
	switch {
	case job.User == "" && len(job.Groups) > 0:
		return fmt.Errorf("%s: group needs user, without which mappings and ACLs are skipped", described.Where)
	case count > capacity.MaxJobs-len(r.jobs):
		return fmt.Errorf("%s: that makes more than the %d jobs that caplint simulates", described.Where, capacity.MaxJobs)
	}
	for i := range count {
		each := job
		if count > 1 && job.Name != "" {
			each.Name = fmt.Sprint(job.Name, "-", i+1)
		}
		if r.names[each.Name] {
			return fmt.Errorf("%s: another job is already named %s", described.Where, each.Name)
		}
		r.jobs, r.names[each.Name] = append(r.jobs, each), each.Name != ""
	}
	return nil
}

// engineJob returns the configured job of the engine that the description names.
func (r *jobReader) engineJob(described joblist.Job) (job capacity.Job, err error) {
	engine := joblist.Field{Where: described.Where, Value: string(capacity.MapReduce)}
	if i := slices.IndexFunc(described.Fields, func(f joblist.Field) bool { return jobKey(f.Key) == "engine" }); i >= 0 {
		engine = described.Fields[i]
	}
	job, known := r.configured[engine.Value]
	if known || !r.model.Loads {
		return job, nil
	}
	job, err = r.model.ConfiguredJob(capacity.Engine(strings.ToLower(engine.Value)))
	if err != nil {
		return job, fmt.Errorf("%s: %w", engine.Where, err)
	}
	r.configured[engine.Value] = job
	return job, nil
}

func (r *jobReader) set(job *capacity.Job, key, value string) (err error) {
	switch key {
	case "engine":
	case "queue":
		job.Queue = value
	case "name":
		job.Name = value
	case "user":
		job.User = value
	case "group":
		job.Groups = append(job.Groups, value)
	case "label":
		job.Label = value
	case "containers":
		job.Task.Wanted, job.Task.Count = new(int), capacity.Setting{}
		*job.Task.Wanted, err = wholeNumber(value, 0)
	case "memory":
		err = resize(&job.Task, capacity.MemoryType, value)
	case "am-memory":
		err = resize(&job.AM, capacity.MemoryType, value)
	case "am-vcores":
		err = resize(&job.AM, capacity.VCoresType, value)
	default:
		if key != capacity.VCoresType && !slices.Contains(r.model.Allocation.Types, key) {
			return r.unknownKey(key)
		}
		err = resize(&job.Task, key, value)
	}
	return err
}

func (r *jobReader) unknownKey(key string) error {
	known := append(jobKeys(), r.model.Allocation.Types...)
	if meant := cmp.Or(spell.Meant(key, slices.Values(known)), meantNodeKey(key, nil)); slices.Contains(known, meant) {
		return fmt.Errorf("no such key; did you mean %s?", meant)
	}
	return fmt.Errorf("no such key or resource type; the keys are %s", strings.Join(jobKeys(), ", "))
}

func resize(r *capacity.Request, resourceType, value string) error {
	if resourceType != capacity.MemoryType {
		n, err := wholeNumber(value, 0)
		*r = r.With(resourceType, int64(n))
		return err
	}
	mb, err := parseSize(value)
	if err == nil && mb < 1 {
		err = errors.New("expected at least 1 MB")
	}
	*r = r.With(resourceType, mb)
	return err
}

func wholeNumber(text string, least int64) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < least {
		return 0, fmt.Errorf("expected a whole number from %d to 2147483647, not %q", least, text)
	}
	return int(n), nil
}
