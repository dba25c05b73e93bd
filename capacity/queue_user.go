package capacity

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	userLimitKey       = "minimum-user-limit-percent"
	userLimitFactorKey = "user-limit-factor"
)

type userWeight struct {
	user    string
	weight  float32
	setting Setting
}

func (b *treeBuilder) readUserLimits(q *Queue) {
	percent, percentOK, factor, factorOK := float32(100), true, float32(1), true
	if b.has(release.GlobalUserLimits) {
		percent, percentOK = b.defaults.userLimit()
		factor, factorOK = b.defaults.userLimitFactor()
	}
	if q.isFlexibleLeaf() {
		factor = -1
	}
	if s := q.peek(userLimitKey); s.Exists() && b.has(release.GlobalUserLimits) {
		percent, percentOK = b.m.readFloat(s, 0, StopsStart)
	} else if s.Exists() {
		whole, ok := b.m.readInt(s, 0, StopsStart)
		percent, percentOK = float32(whole), ok
	}
	if s := q.peek(userLimitFactorKey); s.Exists() {
		factor, factorOK = b.m.readFloat(s, 0, StopsStart)
	}
	q.MinimumUserLimitPercent, q.UserLimitFactor = floatOrNaN(percent, percentOK), floatOrNaN(factor, factorOK)
	q.userLimitsUnknown = !percentOK || !factorOK
}

func floatOrNaN(f float32, known bool) float32 {
	if !known {
		return unknownFraction()
	}
	return f
}

// SettingOrGlobal returns the setting behind a leaf's user-limit-factor, minimum-user-limit-percent,
// maximum-am-resource-percent or max-parallel-apps: its own, unless the one for all queues is set and applies.
func (m *Model) SettingOrGlobal(q *Queue, suffix string) Setting {
	own := q.Setting(suffix)
	isUserLimit := suffix == userLimitKey || suffix == userLimitFactorKey
	if own.Exists() || q.conf == nil || m.seesOnlyTemplate(q) || q.overridesForFlexibleLeaf(suffix) ||
		isUserLimit && !m.release.Has(release.GlobalUserLimits) {
		return own
	}
	if global := q.conf.Get(SchedulerPrefix + suffix); global.Exists() {
		return global
	}
	return own
}

// readUserWeights is getAllUserWeightsForQueue. Templates give weights only where they are all that a queue sees.
func (b *treeBuilder) readUserWeights(q *Queue) {
	if !b.has(release.QueueUserWeights) {
		return
	}
	owner, start := q, "user-settings."
	if b.m.seesOnlyTemplate(q) {
		owner, start = q.Parent, leafTemplatePrefix+start
	}
	for _, key := range owner.keysBelow(start) {
		name, tail, found := strings.Cut(key[owner.prefixLength()+len(start):], ".weight")
		if found && name != "" && (b.has(release.AnyUserHasWeight) || isJavaWord(name)) {
			s := b.conf.Get(key)
			q.weights = append(q.weights, userWeight{name + tail, floatOrNaN(b.m.readFloat(s, 1, StopsStart)), s})
		}
	}
	slices.SortFunc(q.weights, func(a, b userWeight) int { return cmp.Compare(a.user, b.user) })
}

// isJavaWord reports whether \w matches all of the text.
func isJavaWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

// weightOfUser returns the user's weight in the queue, and its setting.
func (m *Model) weightOfUser(q *Queue, user string) (float32, Setting) {
	for at := q; at != nil; at = at.Parent {
		if i, found := slices.BinarySearchFunc(at.weights, user, func(w userWeight, user string) int { return cmp.Compare(w.user, user) }); found {
			return at.weights[i].weight, at.weights[i].setting
		}
	}
	return 1, Setting{Key: q.Key("user-settings." + user + ".weight")}
}

// checkUserWeights holds the weights that reach a leaf to its minimum user limit.
func (b *treeBuilder) checkUserWeights(leaf *Queue) {
	percent := min(100, leaf.MinimumUserLimitPercent)
	for at := leaf; at != nil; at = at.Parent {
		// Many leaves share an ancestor's weights, and most have the same limit.
		if lowest, checked := b.weightsCheckedAt[at]; len(at.weights) == 0 || checked && 100/percent >= lowest {
			continue
		}
		reachAll := true
		for i := range at.weights {
			w := &at.weights[i]
			if outside := w.weight < 0 || w.weight > 100/percent; !outside || b.refused[[2]string{ruleid.UserWeightOutOfRange, w.setting.Key}] {
				continue
			}
			if _, nearest := b.m.weightOfUser(leaf, w.user); nearest.Key == w.setting.Key {
				b.refuseUserWeight(leaf, w, percent)
			} else {
				reachAll = false
			}
		}
		if reachAll && !math.IsNaN(float64(percent)) {
			b.weightsCheckedAt[at] = 100 / percent
		}
	}
}

func (b *treeBuilder) refuseUserWeight(leaf *Queue, w *userWeight, percent float32) {
	percentText := fmt.Sprint(percent)
	if b.has(release.GlobalUserLimits) {
		percentText = jvm.FloatString(percent)
	}
	r := Refusal{
		Code: ruleid.UserWeightOutOfRange, Setting: w.setting,
		Message: fmt.Sprintf("the weight of user %s is %v, and may not be negative", w.user, w.weight),
		Hadoop: fmt.Sprintf(`Weight (%s) for user "%s" must be between 0 and 100 / %s (= %s, the number of concurrent active users in %s)`,
			jvm.FloatString(w.weight), w.user, percentText, jvm.FloatString(100/percent), leaf.Path),
		Remedy: "Give a weight of 0 or more; 1 is an ordinary user's.",
	}
	if w.weight >= 0 {
		r.Related = []Setting{b.m.SettingOrGlobal(leaf, userLimitKey)}
		r.Message = fmt.Sprintf("the weight of user %s is %v, but a minimum user limit of %v%% in %s allows at most %v",
			w.user, w.weight, percent, leaf.Path, 100/percent)
		r.Remedy = fmt.Sprintf("Lower the weight, or set %s to between 1 and %.0f in each leaf that the weight reaches.",
			userLimitKey, max(1, math.Floor(100/max(1, float64(w.weight)))))
	}
	b.refuse(r)
}
