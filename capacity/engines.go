package capacity

import (
	"iter"

	"caplint/capacity/internal/spark"
)

// SparkSetting returns a property as the model's line of Spark reads it: under its former name if need be, and with
// its variables expanded. One that the line lacks is unset.
func (m *Model) SparkSetting(key string) Setting { return spark.Setting(m.master.Cluster, key) }

// SparkFault is ValueFault for one of Spark's properties.
func (m *Model) SparkFault(key string) (Refusal, bool) { return spark.Fault(m.master.Cluster, key) }

// SparkKeys yields the names of Spark's properties that are modelled, each with whether the model's line of Spark has it.
func (m *Model) SparkKeys() iter.Seq2[string, bool] { return spark.Keys(m.master.Spark) }
