package refresh

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// checkQueues mirrors validateQueueHierarchy and then each queue's reinitialize.
func (r *refresher) checkQueues() {
	rel := r.running.Release
	now := make(map[string]*queue.Queue, len(r.view.Tree().Queues))
	for _, q := range r.view.Tree().Queues {
		now[q.Path] = q
	}
	// settled are the queues at or below one that has had its finding, or whose new children are unknown.
	settled := map[*queue.Queue]bool{}
	var lowered, drained []*queue.Queue
	for _, old := range r.running.Tree().Queues {
		settled[old] = settled[old.Parent]
		if settled[old] || old.Dynamic {
			continue
		}
		before := len(r.Refusals)
		q := now[old.Path]
		switch {
		case q == nil && old.Parent != nil && now[old.Parent.Path] != nil && queue.Internal(now[old.Parent.Path]).Incomplete:
			settled[old] = true
		case q == nil:
			r.checkRemoval(old)
		case old.Leaf != q.Leaf ||
			(old.AutoCreation == queue.ManagedCreation) != (q.AutoCreation == queue.ManagedCreation) || old.Reservable && !q.Reservable:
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
		r.note("It is assumed that no application is left in %s.", queue.ListPaths(drained))
	}
	if rel.Has(release.RefreshAddsStopped) {
		r.noteNewMRv1Queues()
	}
}

func (r *refresher) listSetting(q *queue.Queue) conf.Setting {
	if q.Parent == nil {
		return r.view.Conf(conf.ResourceManager).Get("mapred.queue.names")
	}
	return r.view.Conf(conf.QueueScheduler).Get(q.Parent.Key("queues"))
}

// stoppedByNewFile is exact, as QueueState.valueOf is: neither case nor white space may differ.
func (r *refresher) stoppedByNewFile(old *queue.Queue) bool {
	return r.view.Conf(conf.QueueScheduler).Get(old.Key("state")).Value == queue.Stopped
}

func (r *refresher) checkRemoval(old *queue.Queue) {
	rel := r.running.Release
	refused := refusal.Refusal{Code: ruleid.RefreshQueueRemoved, Setting: r.listSetting(old)}
	var moved *queue.Queue
	if !rel.Has(release.SubmissionByPath) {
		moved, _ = r.view.Tree().Lookup(old.Name)
	}
	switch {
	case moved != nil && rel.Has(release.RefreshRefusesMoves):
		refused.Code, refused.Setting = ruleid.RefreshQueueMoved, r.listSetting(moved)
		refused.Message = fmt.Sprintf("the queue %s moves from %s to %s", old.Name, old.Path, moved.Path)
		refused.Hadoop = fmt.Sprintf("%s is moved from:%s to:%s after refresh, which is not allowed.", old.Name, old.Path, moved.Path)
		r.replace(old, &refused)
	case moved != nil:
		r.note("After a refresh %s stays where it is and %s takes no jobs: only a restart moves a queue.", old.Path, moved.Path)
		return
	case !rel.Has(release.RefreshRemovesStopped):
		refused.Message = fmt.Sprintf("the queue %s is gone, and %s cannot remove a queue on a refresh", old.Path, r.running.Release)
		refused.Hadoop = fmt.Sprintf(daemonOf(r.running.Set).missingQueue, old.Name)
		r.replace(old, &refused)
	case old.State != queue.Running || rel.Has(release.RefreshStopsAndRemoves) && r.stoppedByNewFile(old):
		return
	default:
		refused.Message = fmt.Sprintf("the queue %s is removed while it is running", old.Path)
		refused.Remedy = fmt.Sprintf("First set %s to STOPPED, refresh, and let the queue drain.", old.Key("state"))
		refused.Hadoop = old.Path +
			" is deleted from the new capacity scheduler configuration, but the queue is not yet in stopped state. Current State : RUNNING"
		if rel.Has(release.RefreshStopsAndRemoves) {
			refused.Hadoop = old.Path + " cannot be deleted from the capacity scheduler configuration, " +
				"as the queue is not yet in stopped state. Current State : RUNNING"
		}
		r.toStop = append(r.toStop, old)
	}
	r.refuse(refused)
}

// replace plans for a queue that cannot change in place.
func (r *refresher) replace(old *queue.Queue, refused *refusal.Refusal) {
	if old.State != queue.Stopped && (old.Parent != nil || old.Leaf) {
		r.toStop = append(r.toStop, old)
	}
	if r.running.Has(release.RefreshRemovesStopped) && old.Parent != nil {
		r.toReplace = append(r.toReplace, old)
		refused.Remedy = "Stop and drain the queue, remove it in one refresh and add it in the next; or restart the ResourceManager."
		return
	}
	r.Restart = true
	refused.Remedy = fmt.Sprintf("Stop and drain the queue, then restart the %s.", daemonOf(r.running.Set).name)
}

func (r *refresher) checkConversion(old, q *queue.Queue) {
	rel := r.running.Release
	refused := refusal.Refusal{Code: ruleid.RefreshQueueConverted, Setting: q.Setting("queues"),
		Hadoop: fmt.Sprintf("Trying to reinitialize %s from %s", old.Path, q.Path)}
	switch {
	case queue.Internal(q).Incomplete && q.Leaf:
		return
	case old.AutoCreation == queue.ManagedCreation:
		refused.Setting, refused.Message = q.Setting("auto-create-child-queue.enabled"), old.Path+" stops creating its children"
		refused.Hadoop = "Cannot convert auto create enabled parent queue: " + old.Path + " to leaf queue"
		r.replace(old, &refused)
	case !old.Leaf && q.AutoCreation == queue.ManagedCreation:
		refused.Setting, refused.Message = q.Setting("auto-create-child-queue.enabled"),
			"the parent queue "+old.Path+" starts to create its children"
		refused.Hadoop = "Can not convert parent queue: " + old.Path +
			" to auto create enabled parent queue since it could have other pre-configured queues which is not supported"
		r.replace(old, &refused)
	case old.Reservable && (!q.Leaf || !rel.Has(release.RefreshRemovesStopped)):
		refused.Setting, refused.Message = q.Setting("reservable"), old.Path+" stops being reservable"
		r.replace(old, &refused)
	case !rel.Has(release.RefreshRemovesStopped):
		refused.Message = fmt.Sprintf("%s changes between leaf and parent, which %s cannot do on a refresh", old.Path, r.running.Release)
		r.replace(old, &refused)
	case q.Leaf || old.State != queue.Running,
		rel.Has(release.RefreshConvertsByState) && q.State != queue.Running,
		rel.Has(release.RefreshStopsAndConverts) && r.stoppedByNewFile(old):
		return
	default:
		if q.AutoCreation == queue.ManagedCreation {
			refused.Setting = q.Setting("auto-create-child-queue.enabled")
		} else if len(q.Children) == 0 {
			refused.Setting = q.Setting("auto-queue-creation-v2.enabled")
		}
		refused.Message = fmt.Sprintf("the leaf %s becomes a parent while it is running", old.Path)
		refused.Remedy = fmt.Sprintf("First set %s to STOPPED, refresh, and let the queue drain.", old.Key("state"))
		refused.Hadoop = "Can not convert the leaf queue: " + old.Path +
			" to parent queue since it is not yet in stopped state. Current State : RUNNING"
		r.toStop = append(r.toStop, old)
	}
	r.refuse(refused)
}

func lowersAllocation(old, q *queue.Queue) bool {
	return old.MaxAllocation != nil && q.MaxAllocation != nil && !resource.FitsIn(*old.MaxAllocation, *q.MaxAllocation)
}

// refuseLowering gives one refusal for each setting that lowers the maximum allocation of some leaves.
func (r *refresher) refuseLowering(leaves []*queue.Queue, now map[string]*queue.Queue) {
	r.Restart = true
	var causes []conf.Setting
	byKey := map[string][]*queue.Queue{}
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
		refused := refusal.Refusal{Code: ruleid.RefreshAllocationLowered,
			Setting: cause, Remedy: "Restart the ResourceManager: a refresh can only raise it.",
			Message: fmt.Sprintf("the maximum allocation of %s falls from %s to %s", queue.ListPaths(byKey[cause.Key]), was, will),
			Hadoop: fmt.Sprintf(
				"Trying to reinitialize %s the maximum allocation size can not be decreased! Current setting: %s, trying to set it to: %s",
				old.Path, resource.JavaString(was), resource.JavaString(will))}
		if before := r.running.Conf(conf.QueueScheduler).Get(cause.Key); !cause.IsSet() &&
			before.Property != nil && r.notReadOnRefresh(before) {
			refused.Setting = before
			refused.Remedy = "Move the setting to yarn-site.xml. " + refreshSources(r.running)
		}
		r.refuse(refused)
	}
}

func (r *refresher) notReadOnRefresh(s conf.Setting) bool {
	return r.running.Has(release.RefreshReadsAfresh) &&
		slices.ContainsFunc([]string{conf.CoreSite, conf.MapredSite}, func(name string) bool {
			doc := r.running.Input.Files[name]
			return doc != nil && doc.Source == s.Property.Span.Source
		})
}

// loweringCause returns the nearest maximum-allocation setting that differs between the two configurations.
func (r *refresher) loweringCause(old, q *queue.Queue) conf.Setting {
	unit, name := "-mb", resource.MemoryType
	if old.MaxAllocation.MemoryMB <= q.MaxAllocation.MemoryMB {
		unit, name = "-vcores", resource.VCoresType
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
	was, will := r.running.Conf(conf.QueueScheduler), r.view.Conf(conf.QueueScheduler)
	for _, key := range keys {
		if strings.TrimSpace(was.Get(key).Value) != strings.TrimSpace(will.Get(key).Value) {
			return will.Get(key)
		}
	}
	return will.Get(keys[len(keys)-1])
}

func (r *refresher) noteNewMRv1Queues() {
	added := slices.DeleteFunc(slices.Clone(r.view.Tree().Queues), func(q *queue.Queue) bool {
		return r.running.Tree().AtPath(q.Path) != nil
	})
	if len(added) > 0 {
		r.note("A refresh adds %s as stopped; a second refresh starts it.", queue.ListPaths(added))
	}
}
