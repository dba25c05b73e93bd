package startup

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/value"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// checkHeartbeatInterval is a check of ResourceManager.validateConfigs.
func (ch *checker) checkHeartbeatInterval(c *conf.Conf) {
	expiry, heartbeat := c.Get("yarn.nm.liveness-monitor.expiry-interval-ms"),
		c.Get("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms")
	if !expiry.IsSet() && !heartbeat.IsSet() {
		return
	}
	after, afterOK := ch.interval(expiry)
	if every, everyOK := ch.interval(heartbeat); afterOK && everyOK && after < every {
		ch.refuseIntervals(expiry, heartbeat,
			fmt.Sprintf("a node expires after %d ms of silence, but reports only every %d ms", after, every),
			fmt.Sprintf("Nodemanager expiry interval should be no less than heartbeat interval, %s=%d, %s=%d",
				expiry.Key, after, heartbeat.Key, every))
	}
}

// checkTokenIntervals is the check in the constructors of the ResourceManager's three token secret managers.
func (ch *checker) checkTokenIntervals(c *conf.Conf) {
	for _, pair := range [...]struct{ tokens, holder string }{{"container-tokens", "nm"}, {"nm-tokens", "nm"}, {"am-rm-tokens", "am"}} {
		rolling := c.Get("yarn.resourcemanager." + pair.tokens + ".master-key-rolling-interval-secs")
		expiry := c.Get("yarn." + pair.holder + ".liveness-monitor.expiry-interval-ms")
		// A release that has the check was seen to fail on an interval of 0.
		if !rolling.IsSet() && !expiry.IsSet() ||
			!slices.ContainsFunc(ch.Release.Failures(rolling.Key), func(f release.Failure) bool { return f.Fault == release.Zero }) {
			continue
		}
		seconds, secondsOK := ch.interval(rolling)
		millis, millisOK := ch.interval(expiry)
		if !secondsOK || !millisOK || seconds*1000 > jvm.Long(float64(millis)*1.5)*2 {
			continue
		}
		ch.refuseIntervals(rolling, expiry,
			fmt.Sprintf("the keys of %s roll every %d s, which must be more than three times the expiry interval of %d ms",
				pair.tokens, seconds, millis),
			rolling.Key+" should be more than 3 X "+expiry.Key)
	}
}

func (ch *checker) refuseIntervals(larger, smaller conf.Setting, message, hadoop string) {
	r := refusal.Refusal{
		Code: ruleid.ValuesOutOfOrder, Effect: refusal.StopsStart, Setting: larger,
		Related: []conf.Setting{smaller}, Message: message, Hadoop: hadoop,
		Remedy: fmt.Sprintf("Raise %s, or lower %s.", larger.Key, smaller.Key),
	}
	if !larger.IsSet() {
		r.Setting, r.Related = smaller, []conf.Setting{larger}
	}
	if !ch.log.IsRefused(r.Setting.Key) {
		ch.log.Refuse(r)
	}
}

// interval reads a whole number, or a duration in milliseconds, and reports false if it is unknown or malformed.
func (ch *checker) interval(s conf.Setting) (int64, bool) {
	k, _ := ch.Release.Key(s.Key)
	n, err := value.DurationMillis(s.Text(k.Default))
	_, faulty := value.Fault(ch.Set, s)
	return n, err == nil && s.Known() && !faulty
}
