package mrv1

import (
	"fmt"
	"math"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func parsesAsOldInt(value string) bool {
	_, err := jvm.ConfInt(value)
	return err == nil
}

func parsesAsOldFloat(value string) bool {
	_, err := jvm.ParseFloat(value)
	return err == nil
}

// positiveSlotInt returns 0 for a value that is unknown, or not above 0, which it refuses with the given message.
func (b *builder) positiveSlotInt(s conf.Setting, fallback int, hadoop string) int {
	n, known := b.log.Int(s, fallback, refusal.StopsStart)
	if !known {
		return 0
	}
	if n <= 0 {
		b.log.RefuseValueOnce(refusal.Refusal{
			Code: ruleid.SlotSettingOutOfRange, Message: fmt.Sprintf("%s is %d, and must be above 0", s.Key, n),
			Hadoop: fmt.Sprint(hadoop, n), Remedy: "Raise it, or remove it to get the default.", Setting: s,
		})
	}
	return max(n, 0)
}

// checkSlotSchedulerSettings returns maximum-system-jobs, or 0 if there is none to go by.
func (b *builder) checkSlotSchedulerSettings() int {
	settings := b.Conf(conf.QueueScheduler)
	b.positiveSlotInt(settings.Get(slotSchedulerPrefix+"init-poll-interval"), 3000, "Invalid initializater poller interval ")
	b.positiveSlotInt(settings.Get(slotSchedulerPrefix+"init-worker-threads"), 5, "Invalid initializater worker thread number ")
	if !b.Has(release.SlotQueueLimits) {
		return 0
	}
	return b.positiveSlotInt(settings.Get(slotSchedulerPrefix+"maximum-system-jobs"), 5000, "Invalid maximum system jobs: ")
}

func slotQueueInt(set *conf.Set, q *queue.Queue, suffix, fallback string) conf.Setting {
	return slotQueueSettingOr(set, q, suffix, fallback, parsesAsOldInt)
}

// UserLimitFactor returns the setting that gives an MRv1 queue its user-limit factor.
func UserLimitFactor(set *conf.Set, q *queue.Queue) conf.Setting {
	return slotQueueSettingOr(set, q, "user-limit-factor", "default-user-limit-factor", parsesAsOldFloat)
}

// readSlotQueueLimits mirrors CapacitySchedulerQueue.initializeQueue.
func (b *builder) readSlotQueueLimits(q *queue.Queue, percent float32, systemJobs int) {
	q.MinimumUserLimitPercent, q.UserLimitFactor = b.readSlotUserLimit(q), queue.UnknownFraction()
	const jobsPerUser = "Invalid maximum jobs per user configuration "
	if !b.Has(release.SlotQueueLimits) {
		b.positiveSlotInt(slotQueueInt(b.Set, q,
			"maximum-initialized-jobs-per-user", "default-maximum-initialized-jobs-per-user"), 2, jobsPerUser)
		return
	}
	if factor, known := b.log.Float(UserLimitFactor(b.Set, q), 1, refusal.StopsStart); known {
		q.UserLimitFactor = factor
	}
	b.checkActiveTasks(q)
	acceptFactor := b.positiveSlotInt(slotQueueInt(b.Set, q,
		"init-accept-jobs-factor", "default-init-accept-jobs-factor"), 10, jobsPerUser)
	jobs := float64(float32(float32(systemJobs)*percent)) / 100
	userJobs := float64(jobs*float64(q.MinimumUserLimitPercent)) / 100
	if systemJobs == 0 || acceptFactor == 0 || math.IsNaN(userJobs) {
		return
	}
	active, activePerUser := jvm.Int(math.Ceil(jobs)), jvm.Int(math.Ceil(userJobs))
	q.MaxActiveApplications, q.MaxActiveApplicationsPerUser = new(int(active)), new(int(activePerUser))
	q.MaxApplications, q.MaxApplicationsPerUser = new(int(active*int32(acceptFactor))), new(int(activePerUser*int32(acceptFactor)))
	if *q.MaxApplications < *q.MaxApplicationsPerUser {
		b.log.RefuseValueOnce(refusal.Refusal{
			Code:    ruleid.SlotSettingOutOfRange,
			Message: fmt.Sprintf("the %d jobs of queue %s times its accept factor of %d overflow a Java int", active, q.Name, acceptFactor),
			Hadoop:  fmt.Sprintf("Illegal queue configuration for queue '%s'", q.Name), Remedy: "Lower maximum-system-jobs.",
			Setting: b.Conf(conf.QueueScheduler).Get(slotSchedulerPrefix + "maximum-system-jobs"),
		})
	}
}

func (b *builder) readSlotUserLimit(q *queue.Queue) float32 {
	s := slotQueueInt(b.Set, q, "minimum-user-limit-percent", "default-minimum-user-limit-percent")
	percent, known := b.log.Int(s, 100, refusal.StopsStart)
	switch {
	case !known:
	case percent < 1 || percent > 100:
		b.log.RefuseValueOnce(refusal.Refusal{
			Code:    ruleid.SlotSettingOutOfRange,
			Message: fmt.Sprintf("the minimum user limit of queue %s is %d%%, outside 1 to 100", q.Name, percent),
			Hadoop:  fmt.Sprintf("Invalid user limit : %d for queue : %s", percent, q.Name),
			Remedy:  "Write a whole percentage from 1 to 100; 100 means no limit.", Setting: s,
		})
	default:
		return float32(percent)
	}
	return queue.UnknownFraction()
}

func (b *builder) checkActiveTasks(q *queue.Queue) {
	ofQueue := slotQueueInt(b.Set, q, "maximum-initialized-active-tasks", "default-maximum-active-tasks-per-queue")
	user := slotQueueInt(b.Set, q, "maximum-initialized-active-tasks-per-user", "default-maximum-active-tasks-per-user")
	queueTasks, queueKnown := b.log.Int(ofQueue, 200000, refusal.StopsStart)
	userTasks, userKnown := b.log.Int(user, 100000, refusal.StopsStart)
	if queueKnown && userKnown && queueTasks < userTasks {
		r := refusal.Refusal{
			Code: ruleid.SlotSettingOutOfRange,
			Message: fmt.Sprintf("queue %s may have %d active tasks, fewer than the %d of each of its users",
				q.Name, queueTasks, userTasks),
			Hadoop: fmt.Sprintf("Illegal queue configuration for queue '%s'", q.Name),
			Remedy: fmt.Sprintf("Set %s to %d or less.", user.Key, queueTasks), Setting: ofQueue, Related: []conf.Setting{user},
		}
		if !ofQueue.IsSet() {
			r.Setting, r.Related = user, []conf.Setting{ofQueue}
		}
		b.log.RefuseValueOnce(r)
	}
}
