package caplint.conformance;

import static caplint.conformance.Reflect.call;
import static caplint.conformance.Reflect.callIfPresent;
import static caplint.conformance.Reflect.has;

import java.util.Collections;
import java.util.Locale;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.util.resource.Resources;

/** Reads the Fair Scheduler's queues. A figure that a release does not keep is left out. */
final class FairFigures {
  private FairFigures() {}

  static Object root(Cluster cluster) {
    return call(call(cluster.getResourceScheduler(), "getQueueManager"), "getRootQueue");
  }

  static Answer describe(Cluster cluster, Object queue) {
    Object scheduler = cluster.getResourceScheduler();
    Object allocations = call(scheduler, "getAllocationConfiguration");
    String name = (String) call(queue, "getName");
    Resource maximum = Resources.componentwiseMin((Resource) call(queue, "getMaxShare"), (Resource) call(scheduler, "getClusterResource"));
    Answer share = new Answer().with("guaranteed", Size.of(call(queue, "getSteadyFairShare"))).with("maximum", Size.of(maximum));
    Answer fair = new Answer()
        .with("weight", weight(queue))
        .with("minimum", Size.of(call(queue, "getMinShare")))
        .with("policy", call(call(queue, "getPolicy"), "getName").toString().toLowerCase(Locale.ROOT))
        .with("max_am_share", call(allocations, "getQueueMaxAMShare", name))
        .with("preemptable", callIfPresent(queue, "isPreemptable"))
        .with("min_share_timeout", call(queue, "getMinSharePreemptionTimeout"))
        .with("fair_share_timeout", call(queue, "getFairSharePreemptionTimeout"));
    return new Answer()
        .with("path", name)
        .with("leaf", queue.getClass().getSimpleName().equals("FSLeafQueue"))
        .with("shares", Collections.singletonList(share))
        .with("max_parallel_apps", call(allocations, "getQueueMaxApps", name))
        .with("max_allocation", Size.of(callIfPresent(scheduler, "getMaximumResourceCapability", name)))
        .with("fair", fair);
  }

  private static Object weight(Object queue) {
    if (has(queue, "getWeight")) {
      return call(queue, "getWeight");
    }
    Object memory = Reflect.hadoopClass("yarn.server.resourcemanager.resource.ResourceType").getEnumConstants()[0];
    return call(call(queue, "getWeights"), "getWeight", memory);
  }

  /** Reads the allocation file that is now on the class path. Unlike refreshQueues, it passes a failure on. */
  static void reload(Cluster cluster) throws IllegalAccessException {
    Object loader = Reflect.get(cluster.getResourceScheduler(), "allocsLoader");
    Reflect.set(loader, "allocFile", call(loader, "getAllocationFile", cluster.getConfig()));
    call(loader, "reloadAllocations");
    // The thread that watches the file does this every ten seconds.
    callIfPresent(Reflect.get(loader, "reloadListener"), "onCheck");
    // Steady shares count a removed queue until the next node or queue comes.
    call(root(cluster), "recomputeSteadyShares");
  }
}
