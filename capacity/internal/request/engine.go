package request

import (
	"fmt"

	"caplint/capacity/internal/cluster"
	"caplint/internal/release"
)

// An Engine is a kind of job whose settings caplint reads.
type Engine string

// The engines.
const (
	MapReduce Engine = "mapreduce"
	Spark     Engine = "spark"
	Tez       Engine = "tez"
	// Hive is Hive on Tez.
	Hive Engine = "hive"
)

// OfEngine returns the requests of an engine's ApplicationMaster and of its tasks. MapReduce's, whose task is the map,
// are among those that the scheduler gives as configured.
func OfEngine(c *cluster.Cluster, engine Engine, configured []Request) (am, task Request, err error) {
	switch {
	case engine != MapReduce && engine != Spark && engine != Tez && engine != Hive:
		err = fmt.Errorf("unknown engine %q: use %s, %s, %s or %s", engine, MapReduce, Spark, Tez, Hive)
	case engine == MapReduce:
		for _, r := range configured {
			switch r.Kind {
			case KindMap:
				task = r
			case KindAM:
				am = r
			}
		}
	case !c.Has(release.RunsSparkAndTez):
		err = fmt.Errorf("only MapReduce jobs are modelled on Hadoop %s", c.Release)
	case engine == Spark:
		am, task = sparkRequests(c)
	case engine == Hive && hiveEngine(c).IsSet() && hiveEngine(c).Known() && hiveEngine(c).Value != "tez":
		s := hiveEngine(c)
		err = fmt.Errorf("only Hive on Tez is modelled, and %s is %q (%s): name the engine that runs its queries",
			s.Key, s.Value, s.Where())
	case engine == Hive:
		am, task = hiveAMRequest(c), hiveTaskRequest(c)
	default:
		am, task = tezRequest(c, KindTezAM), tezRequest(c, KindTezTask)
	}
	return am, task, err
}
