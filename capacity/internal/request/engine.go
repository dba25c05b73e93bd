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
)

// OfEngine returns the requests of an engine's ApplicationMaster and of its tasks. MapReduce's, whose task is the map,
// are among those that the scheduler gives as configured.
func OfEngine(c *cluster.Cluster, engine Engine, configured []Request) (am, task Request, err error) {
	switch {
	case engine != MapReduce && engine != Spark && engine != Tez:
		err = fmt.Errorf("unknown engine %q: use %s, %s or %s", engine, MapReduce, Spark, Tez)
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
		am, task = sparkMasterRequest(c), sparkExecutorRequest(c)
	default:
		am, task = tezRequest(c, KindTezAM), tezRequest(c, KindTezTask)
	}
	return am, task, err
}
