package capacity

import (
	"fmt"
	"math"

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
func (m *Model) positiveSlotInt(s Setting, fallback int, hadoop string) int {
	n, known := m.readInt(s, fallback, StopsStart)
	if !known {
		return 0
	}
	if n <= 0 {
		m.refuseValueOnce(Refusal{
			Code: ruleid.SlotSettingOutOfRange, Message: fmt.Sprintf("%s is %d, and must be above 0", s.Key, n),
			Hadoop: fmt.Sprint(hadoop, n), Remedy: "Raise it, or remove it to get the default.", Setting: s,
		})
	}
	return max(n, 0)
}

// checkSlotSchedulerSettings returns maximum-system-jobs, or 0 if there is none to go by.
func (m *Model) checkSlotSchedulerSettings() int {
	conf := m.Conf(QueueScheduler)
	m.positiveSlotInt(conf.Get(slotSchedulerPrefix+"init-poll-interval"), 3000, "Invalid initializater poller interval ")
	m.positiveSlotInt(conf.Get(slotSchedulerPrefix+"init-worker-threads"), 5, "Invalid initializater worker thread number ")
	if !m.release.Has(release.SlotQueueLimits) {
		return 0
	}
	return m.positiveSlotInt(conf.Get(slotSchedulerPrefix+"maximum-system-jobs"), 5000, "Invalid maximum system jobs: ")
}

func (m *Model) slotQueueInt(q *Queue, suffix, fallback string) Setting {
	return m.slotQueueSettingOr(q, suffix, fallback, parsesAsOldInt)
}

// SlotUserLimitFactor returns the setting that gives an MRv1 queue its user-limit factor.
func (m *Model) SlotUserLimitFactor(q *Queue) Setting {
	return m.slotQueueSettingOr(q, "user-limit-factor", "default-user-limit-factor", parsesAsOldFloat)
}

// readSlotQueueLimits mirrors CapacitySchedulerQueue.initializeQueue.
func (m *Model) readSlotQueueLimits(q *Queue, percent float32, systemJobs int) {
	q.MinimumUserLimitPercent, q.UserLimitFactor = m.readSlotUserLimit(q), oldNaN()
	const jobsPerUser = "Invalid maximum jobs per user configuration "
	if !m.release.Has(release.SlotQueueLimits) {
		m.positiveSlotInt(m.slotQueueInt(q, "maximum-initialized-jobs-per-user", "default-maximum-initialized-jobs-per-user"), 2, jobsPerUser)
		return
	}
	if factor, known := m.readFloat(m.SlotUserLimitFactor(q), 1, StopsStart); known {
		q.UserLimitFactor = factor
	}
	m.checkActiveTasks(q)
	acceptFactor := m.positiveSlotInt(m.slotQueueInt(q, "init-accept-jobs-factor", "default-init-accept-jobs-factor"), 10, jobsPerUser)
	jobs := float64(float32(float32(systemJobs)*percent)) / 100
	userJobs := float64(jobs*float64(q.MinimumUserLimitPercent)) / 100
	if systemJobs == 0 || acceptFactor == 0 || math.IsNaN(userJobs) {
		return
	}
	active, activePerUser := jvm.Int(math.Ceil(jobs)), jvm.Int(math.Ceil(userJobs))
	q.MaxActiveApplications, q.MaxActiveApplicationsPerUser = new(int(active)), new(int(activePerUser))
	q.MaxApplications, q.MaxApplicationsPerUser = new(int(active*int32(acceptFactor))), new(int(activePerUser*int32(acceptFactor)))
	if *q.MaxApplications < *q.MaxApplicationsPerUser {
		m.refuseValueOnce(Refusal{
			Code:    ruleid.SlotSettingOutOfRange,
			Message: fmt.Sprintf("the %d jobs of queue %s times its accept factor of %d overflow a Java int", active, q.Name, acceptFactor),
			Hadoop:  fmt.Sprintf("Illegal queue configuration for queue '%s'", q.Name), Remedy: "Lower maximum-system-jobs.",
			Setting: m.Conf(QueueScheduler).Get(slotSchedulerPrefix + "maximum-system-jobs"),
		})
	}
}

func (m *Model) readSlotUserLimit(q *Queue) float32 {
	s := m.slotQueueInt(q, "minimum-user-limit-percent", "default-minimum-user-limit-percent")
	percent, known := m.readInt(s, 100, StopsStart)
	switch {
	case !known:
	case percent < 1 || percent > 100:
		m.refuseValueOnce(Refusal{
			Code: ruleid.SlotSettingOutOfRange, Message: fmt.Sprintf("the minimum user limit of queue %s is %d%%, outside 1 to 100", q.Name, percent),
			Hadoop: fmt.Sprintf("Invalid user limit : %d for queue : %s", percent, q.Name),
			Remedy: "Write a whole percentage from 1 to 100; 100 means no limit.", Setting: s,
		})
	default:
		return float32(percent)
	}
	return oldNaN()
}

func (m *Model) checkActiveTasks(q *Queue) {
	queue := m.slotQueueInt(q, "maximum-initialized-active-tasks", "default-maximum-active-tasks-per-queue")
	user := m.slotQueueInt(q, "maximum-initialized-active-tasks-per-user", "default-maximum-active-tasks-per-user")
	queueTasks, queueKnown := m.readInt(queue, 200000, StopsStart)
	userTasks, userKnown := m.readInt(user, 100000, StopsStart)
	if queueKnown && userKnown && queueTasks < userTasks {
		r := Refusal{
			Code:    ruleid.SlotSettingOutOfRange,
			Message: fmt.Sprintf("queue %s may have %d active tasks, fewer than the %d of each of its users", q.Name, queueTasks, userTasks),
			Hadoop:  fmt.Sprintf("Illegal queue configuration for queue '%s'", q.Name),
			Remedy:  fmt.Sprintf("Set %s to %d or less.", user.Key, queueTasks), Setting: queue, Related: []Setting{user},
		}
		if !queue.IsSet() {
			r.Setting, r.Related = user, []Setting{queue}
		}
		m.refuseValueOnce(r)
	}
}
