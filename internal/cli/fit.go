package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/render/view"
)

type fitFlags struct {
	cluster          clusterFlags
	output           outputFlags
	job              capacity.Job
	engine           string
	memory, amMemory sizeFlag
	vcores, amVCores int32
	containers       int32
	resources        map[string]int64
	running          []string
	sparkConf        []string
	state            stateFlag
}

// A sparkFlag is one of spark-submit's flags, which stands for a property.
type sparkFlag struct{ name, key, usage string }

func sparkFlags() []sparkFlag {
	return []sparkFlag{
		{"executor-memory", "spark.executor.memory", "Spark: an executor's heap, `SIZE`"},
		{"executor-cores", "spark.executor.cores", "Spark: an executor's cores, `N`"},
		{"num-executors", "spark.executor.instances", "Spark: ask for `N` executors"},
		{"driver-memory", "spark.driver.memory", "Spark: the driver's heap, `SIZE`"},
		{"driver-cores", "spark.driver.cores", "Spark: the driver's cores, `N`"},
		{"deploy-mode", "spark.submit.deployMode", "Spark: the `MODE`, client or cluster"},
	}
}

func newFitCommand() *cobra.Command {
	var f fitFlags
	cmd := &cobra.Command{
		Use:   "fit [PATH]",
		Short: "Say whether a job runs, how wide, and how many can run at once",
		Long: `Says whether a job is accepted, whether its ApplicationMaster starts, how many containers it
holds at once, and how many such applications run at once. It names the limit that binds and the
smallest change that helps; --explain lists every limit with its arithmetic.

The job is the configured MapReduce job with its map task, unless flags say otherwise.
With --nodes and no files, the cluster runs on Hadoop's defaults.
Exit status 1 means that it is refused, never starts, gets no container, or can run no task.`,
		Example: `  caplint fit /etc/hadoop/conf --nodes 20 --queue etl
  caplint fit . --nodes 20 --memory 4g --vcores 2 --user ann --group analysts
  caplint fit . --nodes 20 --executor-memory 8g --num-executors 50 --deploy-mode cluster
  caplint fit . --nodes 4,label=gpu,yarn.io/gpu=2 --label gpu --resource yarn.io/gpu=1
  caplint fit . --nodes 20 --queue etl --running etl=3
  caplint fit . --nodes 20 --queue etl --state scheduler.json`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.job.Queue, "queue", "", "submit to this `QUEUE` (default: the job's configured one)")
	flags.Var(&f.memory, "memory", "the memory of each container")
	flags.Int32Var(&f.vcores, "vcores", 0, "the vcores of each container, `N`")
	flags.StringToInt64Var(&f.resources, "resource", nil, "more for each container, `TYPE=N`, such as yarn.io/gpu=1")
	flags.Int32Var(&f.containers, "containers", 0, "ask for `N` containers (default: all that it can get)")
	flags.Var(&f.amMemory, "am-memory", "the memory of the ApplicationMaster")
	flags.Int32Var(&f.amVCores, "am-vcores", 0, "the vcores of the ApplicationMaster, `N`")
	flags.StringVar(&f.job.Label, "label", "", "run on the nodes with this `LABEL`")
	flags.StringVar(&f.job.User, "user", "", "submit as `USER`, following mappings and ACLs")
	flags.StringSliceVar(&f.job.Groups, "group", nil, "a `GROUP` of that user, the primary one first (repeatable)")
	flags.StringVar(&f.job.Name, "name", "", "the application's `NAME`, for mappings that read it")
	flags.StringArrayVar(&f.running, "running", nil, "put N such applications in a queue first, `QUEUE=N` (repeatable)")
	flags.StringVar(&f.job.RunningUser, "running-user", "", "the `USER` who owns those (default: each has another)")
	flags.StringVar(&f.engine, "engine", "", "take the job from the settings of `ENGINE`: mapreduce, spark, tez or hive")
	for _, spark := range sparkFlags() {
		flags.String(spark.name, "", spark.usage)
	}
	flags.StringArrayVar(&f.sparkConf, "conf", nil, "Spark: a property, `KEY=VALUE` (repeatable)")
	complete(cmd, "engine", string(capacity.MapReduce), string(capacity.Spark), string(capacity.Tez), string(capacity.Hive))
	complete(cmd, "deploy-mode", "client", "cluster")
	f.state.register(cmd)
	f.cluster.register(cmd)
	f.output.register(cmd)
	f.output.registerExplain(cmd)
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.readSparkFlags(cmd); err != nil {
		return err
	}
	c, err := f.cluster.loadOneOrDefaults(cmd, args)
	if err != nil {
		return err
	}
	job, err := f.describeJob(cmd, c.Model)
	if err != nil {
		return err
	}
	fit, err := c.Model.Fit(job)
	if err != nil {
		return err
	}
	if err := f.output.write(cmd, view.Fit{Subject: c.Subject, Job: job, Fit: fit}); err != nil {
		return err
	}
	starved := fit.Containers != nil && *fit.Containers == 0 && fit.LimitedBy != capacity.LimitRequested
	return badAnswerIf(c.wontRun() || fit.Accepted == capacity.No || fit.AMStarts == capacity.No || starved || job.Task.RunsNoTask() != nil)
}

// readSparkFlags turns spark-submit's flags into overrides. As there, a flag of its own wins over --conf.
func (f *fitFlags) readSparkFlags(cmd *cobra.Command) error {
	if _, err := parsePairs("--conf", f.sparkConf); err != nil {
		return err
	}
	properties := slices.Clone(f.sparkConf)
	for _, spark := range sparkFlags() {
		if flag := cmd.Flags().Lookup(spark.name); flag.Changed {
			properties = append(properties, spark.key+"="+flag.Value.String())
		}
	}
	if len(properties) == 0 {
		return nil
	}
	f.engine = cmp.Or(f.engine, string(capacity.Spark))
	if f.engine != string(capacity.Spark) {
		return fmt.Errorf("--engine %s does not go with spark-submit's flags", f.engine)
	}
	f.cluster.defines = append(f.cluster.defines, properties...)
	return nil
}

// describeJob starts from the engine's configured job, and applies the flags that were given.
func (f *fitFlags) describeJob(cmd *cobra.Command, m *capacity.Model) (capacity.Job, error) {
	job, given := f.job, cmd.Flags().Changed
	configured, err := m.ConfiguredJob(capacity.Engine(cmp.Or(f.engine, string(capacity.MapReduce))))
	switch {
	case err != nil:
		return job, err
	case job.User == "" && (given("group") || given("name")):
		return job, fmt.Errorf("--group and --name need --user, without which mappings and ACLs are skipped")
	case f.containers < 0:
		return job, fmt.Errorf("--containers %d: a job cannot ask for fewer than none", f.containers)
	}
	job.AM, job.Task = configured.AM, configured.Task
	resize := func(r *capacity.Request, flag, resourceType string, amount int64) {
		if given(flag) {
			*r = r.With(resourceType, amount)
		}
	}
	resize(&job.Task, "memory", capacity.MemoryType, int64(f.memory))
	resize(&job.Task, "vcores", capacity.VCoresType, int64(f.vcores))
	resize(&job.AM, "am-memory", capacity.MemoryType, int64(f.amMemory))
	resize(&job.AM, "am-vcores", capacity.VCoresType, int64(f.amVCores))
	for _, name := range slices.Sorted(maps.Keys(f.resources)) {
		resize(&job.Task, "resource", name, f.resources[name])
	}
	if given("containers") {
		job.Task.Wanted, job.Task.Count = new(int(f.containers)), capacity.Setting{}
	}
	job.Running, err = parseRunning(f.running)
	if err == nil {
		job.State, err = f.state.load(cmd, &f.cluster)
	}
	return job, err
}

func parseRunning(items []string) (map[string]int, error) {
	running := map[string]int{}
	for _, item := range items {
		queue, count, _ := strings.Cut(item, "=")
		queue = strings.TrimSpace(queue)
		n, err := strconv.ParseUint(count, 10, 31)
		if queue == "" || err != nil {
			return nil, fmt.Errorf("--running %q: expected QUEUE=N, such as etl=3", item)
		}
		running[queue] += int(n)
	}
	return running, nil
}
