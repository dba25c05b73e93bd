package caplint.conformance;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.yarn.api.records.NodeId;

/**
 * Counts containers per node, on a cluster of its own with one queue and no labels. It fills one
 * node at a time while one like it and all others stay empty, so that no limit of the queue binds.
 */
final class Packer {
  private final Session session;
  /** One node of each group, or null where the group is turned away. */
  private final List<NodeId> nodes = new ArrayList<>();
  private Cluster cluster;

  Packer(Session session) {
    this.session = session;
  }

  List<Answer> packings() throws Exception {
    session.configs.useOneQueue();
    emptyCluster();
    JobRequests configured = new JobRequests();
    List<Answer> packings = new ArrayList<>();
    for (Question.Request request : session.question.requests) {
      Answer packing = new Answer();
      packings.add(packing);
      Size size;
      try {
        size = request.size != null ? request.size : configured.size(request.kind);
      } catch (RuntimeException e) {
        packing.withError(e);
        continue;
      }
      pack(size, packing.with("requested", size));
    }
    return packings;
  }

  private void emptyCluster() throws Exception {
    cluster = session.boot();
    nodes.clear();
    for (Question.Nodes group : session.question.nodes) {
      nodes.add(cluster.addNode(group.size, null, true));
      cluster.addNode(group.size, null, true);
    }
  }

  /** Makes way for the next application. 2.3 cannot kill one whose ApplicationMaster is unmanaged. */
  private void clear(Application app) throws Exception {
    if (!app.kill()) {
      emptyCluster();
    }
  }

  private void pack(Size size, Answer packing) throws Exception {
    List<Integer> perNode = new ArrayList<>();
    for (int group = 0; group < session.question.nodes.size(); group++) {
      Application app = new Application(cluster, "u0", "default", null);
      Exception refusal = app.submit();
      if (refusal != null) {
        packing.withError(refusal);
        return;
      }
      refusal = app.request(size);
      packing.with("accepted", refusal == null);
      if (refusal != null) {
        packing.withError(refusal);
        clear(app);
        return;
      }
      NodeId node = nodes.get(group);
      cluster.settle(node == null ? Collections.emptyList() : Collections.singletonList(node));
      perNode.add(app.tasks().size());
      app.tasks().stream().findAny().ifPresent(task -> packing.with("container", Size.of(task.getResource())));
      clear(app);
    }
    packing.with("per_node", perNode);
  }
}
