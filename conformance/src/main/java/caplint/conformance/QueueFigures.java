package caplint.conformance;

import static caplint.conformance.Reflect.call;
import static caplint.conformance.Reflect.callIfPresent;
import static caplint.conformance.Reflect.has;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** Reads the capacity scheduler's queues. A figure that a release does not keep is left out. */
final class QueueFigures {
  private QueueFigures() {}

  static List<Answer> describeAll(Cluster cluster) {
    List<Answer> described = new ArrayList<>();
    for (Object queue : all(cluster)) {
      described.add(describe(cluster, queue));
    }
    return described;
  }

  /** Returns every queue, each parent before its children. */
  static List<Object> all(Cluster cluster) {
    List<Object> queues = new ArrayList<>();
    collect(cluster.isFair() ? FairFigures.root(cluster) : call(cluster.getResourceScheduler(), "getRootQueue"), queues);
    return queues;
  }

  private static void collect(Object queue, List<Object> queues) {
    queues.add(queue);
    List<?> children = (List<?>) call(queue, "getChildQueues");
    for (int i = 0; children != null && i < children.size(); i++) {
      collect(children.get(i), queues);
    }
  }

  static Answer describe(Cluster cluster, Object queue) {
    if (cluster.isFair()) {
      return FairFigures.describe(cluster, queue);
    }
    boolean leaf = has(queue, "getMaxApplicationsPerUser");
    List<Answer> shares = new ArrayList<>();
    for (String partition : cluster.partitions) {
      shares.add(share(queue, partition, leaf));
    }
    Answer figures = new Answer()
        .with("path", call(queue, "getQueuePath"))
        .with("leaf", leaf)
        .with("state", call(queue, "getState").toString())
        .with("shares", shares);
    if (!leaf) {
      return figures;
    }
    Collection<?> labels = (Collection<?>) callIfPresent(queue, "getAccessibleNodeLabels");
    return figures
        .with("labels", labels == null ? null : new TreeSet<Object>(labels))
        .with("default_label", callIfPresent(queue, "getDefaultNodeLabelExpression"))
        .with("max_applications", call(queue, "getMaxApplications"))
        .with("max_applications_per_user", call(queue, "getMaxApplicationsPerUser"))
        .with("max_active_applications", callIfPresent(queue, "getMaximumActiveApplications"))
        .with("max_active_applications_per_user", callIfPresent(queue, "getMaximumActiveApplicationsPerUser"))
        .with("max_parallel_apps", callIfPresent(queue, "getMaxParallelApps"))
        .with("user_limit_factor", call(queue, "getUserLimitFactor"))
        .with("minimum_user_limit_percent", ((Number) call(queue, "getUserLimit")).floatValue())
        .with("max_allocation", Size.of(callIfPresent(queue, "getMaximumAllocation")))
        .with("max_lifetime", callIfPresent(queue, "getMaximumApplicationLifetime"))
        .with("default_lifetime", callIfPresent(queue, "getDefaultApplicationLifetime"));
  }

  private static Answer share(Object queue, String partition, boolean leaf) {
    Answer share = new Answer().with("partition", partition);
    Object capacities = callIfPresent(queue, "getQueueCapacities");
    if (capacities != null) {
      share.with("absolute_capacity", call(capacities, "getAbsoluteCapacity", partition))
          .with("absolute_max_capacity", call(capacities, "getAbsoluteMaximumCapacity", partition));
    } else if (partition.isEmpty()) {
      share.with("absolute_capacity", call(queue, "getAbsoluteCapacity"))
          .with("absolute_max_capacity", call(queue, "getAbsoluteMaximumCapacity"));
    } else {
      share.with("absolute_capacity", callIfPresent(queue, "getAbsoluteCapacityByNodeLabel", partition))
          .with("absolute_max_capacity", callIfPresent(queue, "getAbsoluteMaximumCapacityByNodeLabel", partition));
    }
    share.with("guaranteed", Size.of(callIfPresent(queue, "getEffectiveCapacity", partition)))
        .with("maximum", Size.of(callIfPresent(queue, "getEffectiveMaxCapacity", partition)));
    if (leaf && has(queue, "calculateAndGetAMResourceLimitPerPartition", partition)) {
      share.with("am_limit", Size.of(call(queue, "calculateAndGetAMResourceLimitPerPartition", partition)));
    } else if (leaf && partition.isEmpty()) {
      share.with("am_limit", Size.of(callIfPresent(queue, "getAMResourceLimit")));
    }
    return share;
  }
}
