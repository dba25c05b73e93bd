package tree

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (b *builder) readUserLimits(q *queue.Queue) {
	percent, percentOK, factor, factorOK := float32(100), true, float32(1), true
	if b.Has(release.GlobalUserLimits) {
		percent, percentOK = b.defaults.userLimit()
		factor, factorOK = b.defaults.userLimitFactor()
	}
	if queue.IsFlexibleLeaf(q) {
		factor = -1
	}
	if s := queue.Peek(q, queue.UserLimitKey); s.Exists() && b.Has(release.GlobalUserLimits) {
		percent, percentOK = b.log.Float(s, 0, refusal.StopsStart)
	} else if s.Exists() {
		whole, ok := b.log.Int(s, 0, refusal.StopsStart)
		percent, percentOK = float32(whole), ok
	}
	if s := queue.Peek(q, queue.UserLimitFactorKey); s.Exists() {
		factor, factorOK = b.log.Float(s, 0, refusal.StopsStart)
	}
	q.MinimumUserLimitPercent, q.UserLimitFactor = floatOrNaN(percent, percentOK), floatOrNaN(factor, factorOK)
	queue.Internal(q).UserLimitsUnknown = !percentOK || !factorOK
}

func floatOrNaN(f float32, known bool) float32 {
	if !known {
		return queue.UnknownFraction()
	}
	return f
}

// readUserWeights is getAllUserWeightsForQueue. Templates give weights only where they are all that a queue sees.
func (b *builder) readUserWeights(q *queue.Queue) {
	if !b.Has(release.QueueUserWeights) {
		return
	}
	owner, start := q, "user-settings."
	if b.Tree.SeesOnlyTemplate(q) {
		owner, start = q.Parent, queue.LeafTemplatePrefix+start
	}
	for _, key := range queue.KeysBelow(owner, start) {
		name, tail, found := strings.Cut(strings.TrimPrefix(key, owner.Key(start)), ".weight")
		if found && name != "" && (b.Has(release.AnyUserHasWeight) || isJavaWord(name)) {
			s := b.conf.Get(key)
			queue.Internal(q).Weights = append(queue.Internal(q).Weights,
				queue.UserWeight{User: name + tail, Weight: floatOrNaN(b.log.Float(s, 1, refusal.StopsStart)), Setting: s})
		}
	}
	slices.SortFunc(queue.Internal(q).Weights, func(a, b queue.UserWeight) int { return cmp.Compare(a.User, b.User) })
}

// isJavaWord reports whether \w matches all of the text.
func isJavaWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

// checkUserWeights holds the weights that reach a leaf to its minimum user limit.
func (b *builder) checkUserWeights(leaf *queue.Queue) {
	percent := min(100, leaf.MinimumUserLimitPercent)
	for at := leaf; at != nil; at = at.Parent {
		// Many leaves share an ancestor's weights, and most have the same limit.
		if lowest, checked := b.weightsCheckedAt[at]; len(queue.Internal(at).Weights) == 0 || checked && 100/percent >= lowest {
			continue
		}
		reachAll := true
		for i := range queue.Internal(at).Weights {
			w := &queue.Internal(at).Weights[i]
			if outside := w.Weight < 0 || w.Weight > 100/percent; !outside ||
				b.refused[[2]string{ruleid.UserWeightOutOfRange, w.Setting.Key}] {
				continue
			}
			if _, nearest := b.Tree.WeightOfUser(leaf, w.User); nearest.Key == w.Setting.Key {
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

func (b *builder) refuseUserWeight(leaf *queue.Queue, w *queue.UserWeight, percent float32) {
	percentText := fmt.Sprint(percent)
	if b.Has(release.GlobalUserLimits) {
		percentText = jvm.FloatString(percent)
	}
	r := refusal.Refusal{
		Code: ruleid.UserWeightOutOfRange, Setting: w.Setting,
		Message: fmt.Sprintf("the weight of user %s is %v, and may not be negative", w.User, w.Weight),
		Hadoop: fmt.Sprintf(`Weight (%s) for user "%s" must be between 0 and 100 / %s (= %s, the number of concurrent active users in %s)`,
			jvm.FloatString(w.Weight), w.User, percentText, jvm.FloatString(100/percent), leaf.Path),
		Remedy: "Give a weight of 0 or more; 1 is an ordinary user's.",
	}
	if w.Weight >= 0 {
		r.Related = []conf.Setting{b.Tree.SettingOrGlobal(leaf, queue.UserLimitKey)}
		r.Message = fmt.Sprintf("the weight of user %s is %v, but a minimum user limit of %v%% in %s allows at most %v",
			w.User, w.Weight, percent, leaf.Path, 100/percent)
		r.Remedy = fmt.Sprintf("Lower the weight, or set %s to between 1 and %.0f in each leaf that the weight reaches.",
			queue.UserLimitKey, max(1, math.Floor(100/max(1, float64(w.Weight)))))
	}
	b.refuse(r)
}
