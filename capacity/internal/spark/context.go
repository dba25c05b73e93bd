package spark

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// checkContext refuses what a SparkContext and its YARN client fail on, whatever the job's size.
func (r *reader) checkContext() {
	managed, storage := r.get("spark.memory.fraction"), r.get("spark.memory.storageFraction")
	for _, v := range []*value{&managed, &storage} {
		r.require(v, v.f >= 0 && v.f <= 1, "from 0 to 1", fractionMeant(v.f, "0.5"), v.Key+" should be between 0 and 1")
	}
	if r.has(release.SparkNeedsExecutionMemory) {
		r.require(&managed, managed.f > 0, "above 0", "0.6", "onHeapExecutionMemory must be > 0")
		r.require(&storage, storage.f < 1, "below 1", "0.5", "Storage fraction must be in [0,1)")
	}
	message := r.get("spark.rpc.message.maxSize")
	r.require(&message, message.n <= 2047, "at most 2047", "2047", message.Key+" should not be greater than 2047 MB")
	buffer := r.get("spark.kryoserializer.buffer.max") // SerializerManager has a KryoSerializer, whichever the job uses.
	r.require(&buffer, buffer.n < 2048, "below 2048m", "2047m", buffer.Key+" must be less than 2048 MiB")
	for _, name := range []string{
		"spark.task.maxFailures", "spark.yarn.maxAppAttempts", "spark.yarn.priority", "spark.shuffle.service.port",
		"spark.decommission.enabled", "spark.driver.maxResultSize",
	} {
		r.get(name)
	}
	r.checkTimeouts()
}

// fractionMeant reads a percentage as a fraction.
func fractionMeant(f float64, otherwise string) string {
	if f >= 5 && f < 100 {
		return jvm.FloatString(float32(f / 100))
	}
	return otherwise
}

// checkTimeouts mirrors SparkConf.validateSettings and HeartbeatReceiver.
func (r *reader) checkTimeouts() {
	timeout := r.get("spark.network.timeout")
	heartbeat, check := r.get("spark.executor.heartbeatInterval"), r.get("spark.network.timeoutInterval")
	r.require(&heartbeat, heartbeat.n > 0, "above 0", "10s", "java.lang.IllegalArgumentException")
	refuse := func(interval value, relation, sparkSays string) {
		why := refusal.Refusal{
			Code: ruleid.ValuesOutOfOrder, Hadoop: sparkSays,
			Message: fmt.Sprintf("%s is %d ms, and must be %s the %d s of %s", interval.Key, interval.n, relation, timeout.n, timeout.Key),
		}
		if interval.IsSet() && timeout.n > 1 {
			why.Related = []conf.Setting{timeout.Setting}
			r.refuse(interval, setting(why, interval.Setting, fmt.Sprintf("%ds", max(timeout.n/12, 1))))
			return
		}
		why.Related = []conf.Setting{interval.Setting}
		r.refuse(timeout, setting(why, timeout.Setting, fmt.Sprintf("%ds", max(120, heartbeat.n/500, check.n/500))))
	}
	if timeout.ok && heartbeat.ok && heartbeat.f >= timeout.f*1000 {
		refuse(heartbeat, "below", "The value of spark.network.timeout must be greater than the value of spark.executor.heartbeatInterval")
	}
	if timeout.ok && check.ok && check.f > timeout.f*1000 && r.has(release.SparkChecksTimeoutInterval) &&
		!r.raw("spark.storage.blockManagerHeartbeatTimeoutMs").Exists() && !r.raw("spark.storage.blockManagerSlaveTimeoutMs").Exists() {
		refuse(check, "at most", "spark.network.timeoutInterval should be less than or equal to")
	}
}
