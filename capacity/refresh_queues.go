package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// checkQueues mirrors validateQueueHierarchy and then each queue's reinitialize.
func (r *refresher) checkQueues() {
	rel := r.running.release
	now := make(map[string]*Queue, len(r.view.Queues))
	for _, q := range r.view.Queues {
		now[q.Path] = q
	}
	// settled are the queues at or below one that has had its finding, or whose new children are unknown.
	settled := map[*Queue]bool{}
	var lowered, drained []*Queue
	for _, old := range r.running.Queues {
		if settled[old] = settled[old.Parent]; settled[old] || old.Dynamic {
			continue
		}
		before := len(r.Refusals)
		q := now[old.Path]
		switch {
		case q == nil && old.Parent != nil && now[old.Parent.Path] != nil && now[old.Parent.Path].incomplete:
			settled[old] = true
		case q == nil:
			r.checkRemoval(old)
		case old.Leaf != q.Leaf || (old.AutoCreation == ManagedCreation) != (q.AutoCreation == ManagedCreation) || old.Reservable && !q.Reservable:
			r.checkConversion(old, q)
		case q.Leaf && rel.Has(release.RefreshGuardsMaxAllocation) && lowersAllocation(old, q):
			lowered = append(lowered, old)
		}
		if len(r.Refusals) > before {
			settled[old] = true
		} else if old.Leaf && (q == nil || !q.Leaf) && !settled[old] && rel.Has(release.RefreshRemovesStopped) {
			drained = append(drained, old)
		}
	}
	if len(lowered) > 0 {
		r.refuseLowering(lowered, now)
	}
	if len(drained) > 0 {
		r.note("It is assumed that no application is left in %s.", listQueuePaths(drained))
	}
	if rel.Has(release.MRv1) {
		r.noteNewMRv1Queues()
	}
}

func (r *refresher) listSetting(q *Queue) Setting {
	if q.Parent == nil {
		return r.view.Conf(ResourceManager).Get("mapred.queue.names")
	}
	return r.view.Conf(QueueScheduler).Get(q.Parent.Key("queues"))
}

// stoppedByNewFile is exact, as QueueState.valueOf is: neither case nor white space may differ.
func (r *refresher) stoppedByNewFile(old *Queue) bool {
	return r.view.Conf(QueueScheduler).Get(old.Key("state")).Value == Stopped
}

func (r *refresher) checkRemoval(old *Queue) {
	rel := r.running.release
	refusal := Refusal{Code: ruleid.RefreshQueueRemoved, Setting: r.listSetting(old)}
	var moved *Queue
	if !rel.Has(release.SubmissionByPath) {
		moved, _ = r.view.schedulerQueue(old.Name)
	}
	switch {
	case moved != nil && rel.Has(release.RefreshRefusesMoves):
		refusal.Code, refusal.Setting = ruleid.RefreshQueueMoved, r.listSetting(moved)
		refusal.Message = fmt.Sprintf("the queue %s moves from %s to %s", old.Name, old.Path, moved.Path)
		refusal.Hadoop = fmt.Sprintf("%s is moved from:%s to:%s after refresh, which is not allowed.", old.Name, old.Path, moved.Path)
		r.replace(old, &refusal)
	case moved != nil:
		r.note("After a refresh %s stays where it is and %s takes no jobs: only a restart moves a queue.", old.Path, moved.Path)
		return
	case !rel.Has(release.RefreshRemovesStopped):
		refusal.Message = fmt.Sprintf("the queue %s is gone, and %s cannot remove a queue on a refresh", old.Path, r.running.Release)
		refusal.Hadoop = old.Name + " cannot be found during refresh!"
		if rel.Has(release.MRv1) {
			refusal.Hadoop = fmt.Sprintf("Couldn't find queue '%s' during refresh!", old.Name)
		}
		r.replace(old, &refusal)
	case old.State != Running || rel.Has(release.RefreshStopsAndRemoves) && r.stoppedByNewFile(old):
		return
	default:
		refusal.Message = fmt.Sprintf("the queue %s is removed while it is running", old.Path)
		refusal.Remedy = fmt.Sprintf("First set %s to STOPPED, refresh, and let the queue drain.", old.Key("state"))
		refusal.Hadoop = old.Path + " is deleted from the new capacity scheduler configuration, but the queue is not yet in stopped state. Current State : RUNNING"
		if rel.Has(release.RefreshStopsAndRemoves) {
			refusal.Hadoop = old.Path + " cannot be deleted from the capacity scheduler configuration, as the queue is not yet in stopped state. Current State : RUNNING"
		}
		r.toStop = append(r.toStop, old)
	}
	r.refuse(refusal)
}

// replace plans for a queue that cannot change in place.
func (r *refresher) replace(old *Queue, refusal *Refusal) {
	if old.State != Stopped && (old.Parent != nil || r.running.release.Has(release.MRv1)) {
		r.toStop = append(r.toStop, old)
	}
	if r.running.release.Has(release.RefreshRemovesStopped) && old.Parent != nil {
		r.toReplace = append(r.toReplace, old)
		refusal.Remedy = "Stop and drain the queue, remove it in one refresh and add it in the next; or restart the ResourceManager."
		return
	}
	r.Restart = true
	refusal.Remedy = fmt.Sprintf("Stop and drain the queue, then restart the %s.", r.running.masterName())
}

func (r *refresher) checkConversion(old, q *Queue) {
	rel := r.running.release
	refusal := Refusal{Code: ruleid.RefreshQueueConverted, Setting: q.Setting("queues"),
		Hadoop: fmt.Sprintf("Trying to reinitialize %s from %s", old.Path, q.Path)}
	switch {
	case q.incomplete && q.Leaf:
		return
	case old.AutoCreation == ManagedCreation:
		refusal.Setting, refusal.Message = q.Setting("auto-create-child-queue.enabled"), old.Path+" stops creating its children"
		refusal.Hadoop = "Cannot convert auto create enabled parent queue: " + old.Path + " to leaf queue"
		r.replace(old, &refusal)
	case !old.Leaf && q.AutoCreation == ManagedCreation:
		refusal.Setting, refusal.Message = q.Setting("auto-create-child-queue.enabled"), "the parent queue "+old.Path+" starts to create its children"
		refusal.Hadoop = "Can not convert parent queue: " + old.Path + " to auto create enabled parent queue since it could have other pre-configured queues which is not supported"
		r.replace(old, &refusal)
	case old.Reservable && (!q.Leaf || !rel.Has(release.RefreshRemovesStopped)):
		refusal.Setting, refusal.Message = q.Setting("reservable"), old.Path+" stops being reservable"
		r.replace(old, &refusal)
	case !rel.Has(release.RefreshRemovesStopped):
		refusal.Message = fmt.Sprintf("%s changes between leaf and parent, which %s cannot do on a refresh", old.Path, r.running.Release)
		r.replace(old, &refusal)
	case q.Leaf || old.State != Running,
		rel.Has(release.RefreshConvertsByState) && q.State != Running,
		rel.Has(release.RefreshStopsAndConverts) && r.stoppedByNewFile(old):
		return
	default:
		if q.AutoCreation == ManagedCreation {
			refusal.Setting = q.Setting("auto-create-child-queue.enabled")
		} else if len(q.Children) == 0 {
			refusal.Setting = q.Setting("auto-queue-creation-v2.enabled")
		}
		refusal.Message = fmt.Sprintf("the leaf %s becomes a parent while it is running", old.Path)
		refusal.Remedy = fmt.Sprintf("First set %s to STOPPED, refresh, and let the queue drain.", old.Key("state"))
		refusal.Hadoop = "Can not convert the leaf queue: " + old.Path + " to parent queue since it is not yet in stopped state. Current State : RUNNING"
		r.toStop = append(r.toStop, old)
	}
	r.refuse(refusal)
}

func lowersAllocation(old, q *Queue) bool {
	return old.MaxAllocation != nil && q.MaxAllocation != nil && !old.MaxAllocation.fitsIn(*q.MaxAllocation)
}

// refuseLowering gives one refusal for each setting that lowers the maximum allocation of some leaves.
func (r *refresher) refuseLowering(leaves []*Queue, now map[string]*Queue) {
	r.Restart = true
	var causes []Setting
	byKey := map[string][]*Queue{}
	for _, old := range leaves {
		cause := r.loweringCause(old, now[old.Path])
		if byKey[cause.Key] == nil {
			causes = append(causes, cause)
		}
		byKey[cause.Key] = append(byKey[cause.Key], old)
	}
	for _, cause := range causes {
		old := byKey[cause.Key][0]
		was, will := *old.MaxAllocation, *now[old.Path].MaxAllocation
		refusal := Refusal{Code: ruleid.RefreshAllocationLowered, Setting: cause, Remedy: "Restart the ResourceManager: a refresh can only raise it.",
			Message: fmt.Sprintf("the maximum allocation of %s falls from %s to %s", listQueuePaths(byKey[cause.Key]), was, will),
			Hadoop: fmt.Sprintf("Trying to reinitialize %s the maximum allocation size can not be decreased! Current setting: %s, trying to set it to: %s",
				old.Path, was.javaString(), will.javaString())}
		if before := r.running.Conf(QueueScheduler).Get(cause.Key); !cause.IsSet() && before.Property != nil && r.notReadOnRefresh(before) {
			refusal.Setting = before
			refusal.Remedy = "Move the setting to yarn-site.xml. " + r.running.refreshSources()
		}
		r.refuse(refusal)
	}
}

func (r *refresher) notReadOnRefresh(s Setting) bool {
	return r.running.release.Has(release.RefreshReadsAfresh) && slices.ContainsFunc([]string{CoreSite, MapredSite}, func(name string) bool {
		doc := r.running.Input.Files[name]
		return doc != nil && doc.Source == s.Property.Span.Source
	})
}

// loweringCause returns the nearest maximum-allocation setting that differs between the two configurations.
func (r *refresher) loweringCause(old, q *Queue) Setting {
	unit, name := "-mb", MemoryType
	if old.MaxAllocation.MemoryMB <= q.MaxAllocation.MemoryMB {
		unit, name = "-vcores", VCoresType
	}
	var keys []string
	for at := q; at != nil; at = at.Parent {
		keys = append(keys, at.Key("maximum-allocation"), at.Key("maximum-allocation"+unit))
	}
	for _, other := range r.running.Allocation.Types {
		if old.MaxAllocation.Get(other) > q.MaxAllocation.Get(other) {
			keys = append(keys, "yarn.resource-types."+other+".maximum-allocation", "yarn.resource-types")
		}
	}
	keys = append(keys, "yarn.resource-types."+name+".maximum-allocation", "yarn.scheduler.maximum-allocation"+unit)
	was, will := r.running.Conf(QueueScheduler), r.view.Conf(QueueScheduler)
	for _, key := range keys {
		if strings.TrimSpace(was.Get(key).Value) != strings.TrimSpace(will.Get(key).Value) {
			return will.Get(key)
		}
	}
	return will.Get(keys[len(keys)-1])
}

func (r *refresher) noteNewMRv1Queues() {
	added := slices.DeleteFunc(slices.Clone(r.view.Queues), func(q *Queue) bool { return r.running.queueAtPath(q.Path) != nil })
	if len(added) > 0 {
		r.note("A refresh adds %s as stopped; a second refresh starts it.", listQueuePaths(added))
	}
}
