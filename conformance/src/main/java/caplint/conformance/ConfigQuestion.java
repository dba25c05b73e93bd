package caplint.conformance;

/** What are the queues' figures, and how many containers fit on each kind of node? */
final class ConfigQuestion {
  private ConfigQuestion() {}

  static void answer(Session session, Cluster cluster) throws Exception {
    Object scheduler = cluster.getResourceScheduler();
    Object total = Reflect.callIfPresent(scheduler, "getClusterResource");
    session.answer.with("rejected_nodes", cluster.rejectedNodes)
        .with("cluster", Size.of(total != null ? total : Reflect.get(scheduler, cluster.hasQueues() ? "clusterResource" : "clusterCapacity")))
        .with("queues", cluster.hasQueues() || session.question.kind.startsWith("fair-") ? QueueFigures.describeAll(cluster) : null);
    if (!session.question.requests.isEmpty()) {
      session.answer.with("packings", new Packer(session).packings());
    }
  }
}
