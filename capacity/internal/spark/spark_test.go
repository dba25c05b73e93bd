package spark_test

import (
	"testing"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/spark"
	"caplint/internal/input/properties"
)

func clusterWith(t testing.TB, line, text string) *cluster.Cluster {
	t.Helper()
	c, err := cluster.New(cluster.Input{
		Release: "3.3", Spark: line, Env: map[string]string{"GIVEN": "2g"},
		Files: conf.Files{conf.SparkDefaults: properties.ParseSparkDefaults(conf.SparkDefaults, []byte(text))},
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestVariables(t *testing.T) {
	const others = "spark.a 1\nspark.b ${spark.a}g\nplain 3g\nspark.wide ${spark.wider}${spark.wider}\n" +
		"spark.wider ${spark.w}${spark.w}${spark.w}${spark.w}${spark.w}${spark.w}${spark.w}${spark.w}\n" +
		"spark.w ${spark.a}${spark.a}${spark.a}${spark.a}${spark.a}${spark.a}${spark.a}${spark.a}\n"
	for written, want := range map[string]string{
		"${spark.b}": "1g", "${env:GIVEN}": "2g", "${spark.yarn.am.memory}": "512m", "${plain}": "${plain}", "${spark.a": "${spark.a",
		"${env:OTHER}": "unknown", "${system:user.name}": "unknown", "${spark.yarn.queue}": "unknown", "${spark.wide}": "unknown",
	} {
		s := spark.Setting(clusterWith(t, "", others+"spark.yarn.queue "+written), "spark.yarn.queue")
		if !s.Known() {
			s.Value = "unknown"
		}
		if s.Value != want {
			t.Errorf("%s: got %q, want %q", written, s.Value, want)
		}
	}
}

func TestUnknownValueIsNoRefusal(t *testing.T) {
	job := spark.Resolve(clusterWith(t, "", "spark.executor.memoryOverhead ${env:OTHER}"))
	if job.Executor.Size != nil || len(job.Refusals) > 0 || job.AM.Size == nil {
		t.Errorf("got %+v", job)
	}
}

func TestEachMistakeIsRefusedOnce(t *testing.T) {
	job := spark.Resolve(clusterWith(t, "", "spark.executor.memory 1.5g\nspark.executor.cores two\nspark.task.cpus 4\nspark.master YARN"))
	if len(job.Refusals) != 3 {
		t.Errorf("got %+v", job.Refusals)
	}
}

// FuzzResolve holds that any file gives complete refusals, and no size for a refused container.
func FuzzResolve(f *testing.F) {
	f.Add("spark.executor.memory 4g\nspark.executor.memoryOverhead ${spark.x}\nspark.x 9223372036854775807p")
	f.Add("spark.executor.extraJavaOptions -Xss1k 'a\nspark.driver.extraJavaOptions \"\\\nspark.network.timeout 9d")
	f.Add("spark.task.resource.gpu.amount 0.5\nspark.executor.resource.gpu.amount 1\nspark.task.cpus 1\nspark.executor.cores 4")
	f.Fuzz(func(t *testing.T, text string) {
		for _, line := range []string{"2.4", "3.0", "4"} {
			job := spark.Resolve(clusterWith(t, line, text))
			for _, c := range []spark.Container{job.AM, job.Executor} {
				if c.Size != nil && c.Refusal != nil {
					t.Errorf("a refused container has a size: %+v", c)
				}
				c.Memory.Shrink(8192)
			}
			for _, why := range job.Refusals {
				if why.Message == "" || why.Remedy == "" || why.Setting.Key == "" {
					t.Errorf("an incomplete refusal: %+v", why)
				}
			}
		}
	})
}
