package caplint.conformance;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.ha.HAServiceProtocol.HAServiceState;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.service.ServiceOperations;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.api.protocolrecords.RefreshQueuesRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.records.NodeAction;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.util.Records;

/**
 * A released ResourceManager with no sockets. All its services are initialised, which is where
 * they read their settings, but only the scheduler and the secret managers are started.
 */
final class Cluster extends ResourceManager {
  private static final Class<?> NODE_LABEL = Reflect.hadoopClass("yarn.api.records.NodeLabel");

  final Events events = new Events();
  final List<NodeId> nodes = new ArrayList<>();
  final Set<String> partitions = new TreeSet<>(Collections.singleton(""));
  int rejectedNodes;
  private boolean lendsNodes;

  @Override
  protected Dispatcher createDispatcher() {
    return events;
  }

  @Override
  protected EventHandler<SchedulerEvent> createSchedulerEventDispatcher() {
    return event -> getResourceScheduler().handle(event);
  }

  /**
   * Starts on the directory that is on the class path. With honourAcls unset, everybody may submit.
   * With preemptable set, queues can be preempted, but no monitor's thread runs.
   */
  void boot(Path scratch, boolean honourAcls, boolean preemptable) throws IllegalAccessException {
    File labelStore = scratch.resolve("labels").toFile();
    if (labelStore.exists()) {
      FileUtil.fullyDelete(labelStore);
    }
    Configuration sealed = new YarnConfiguration();
    Seal.configuration(sealed, scratch);
    if (!honourAcls) {
      sealed.setBoolean(YarnConfiguration.YARN_ACL_ENABLE, false);
    }
    if (preemptable) {
      sealed.setBoolean(YarnConfiguration.RM_SCHEDULER_ENABLE_MONITORS, true);
      sealed.set(YarnConfiguration.RM_SCHEDULER_MONITOR_POLICIES, "");
    }
    Statics.reset(sealed);
    init(sealed);
    events.adopt(getRMContext().getStateStore());
    Reflect.call(getRMContext().getContainerTokenSecretManager(), "rollMasterKey");
    Reflect.call(getRMContext().getNMTokenSecretManager(), "rollMasterKey");
    Reflect.call(getRMContext().getAMRMTokenSecretManager(), "start");
    if (getResourceScheduler() instanceof Service && !isFair()) { // settle does the work of the Fair Scheduler's thread.
      ((Service) getResourceScheduler()).start();
    }
    events.drain();
  }

  /** Ends the threads of a cluster, also of one that did not start. */
  void shutDown() throws IllegalAccessException {
    ServiceOperations.stopQuietly((Service) Reflect.get(this, "activeServices"));
    ServiceOperations.stopQuietly(this);
  }

  boolean hasQueues() {
    return getResourceScheduler().getClass().getSimpleName().equals("CapacityScheduler");
  }

  boolean isFair() {
    return getResourceScheduler().getClass().getSimpleName().equals("FairScheduler");
  }

  void addNodes(List<Question.Nodes> groups) throws Exception {
    for (Question.Nodes group : groups) {
      for (int i = 0; i < group.count; i++) {
        addNode(group.size, group.label, !group.nonExclusive);
      }
    }
  }

  /** Registers a node, and returns it, or null if it is turned away. */
  NodeId addNode(Size size, String label, boolean exclusive) throws Exception {
    NodeId id = nodeId(nodes.size() + rejectedNodes);
    if (label != null) {
      label(id, label, exclusive);
    }
    boolean rejected = Reflect.call(getResourceTrackerService().registerNodeManager(registration(id, size)), "getNodeAction") == NodeAction.SHUTDOWN;
    events.drain();
    if (rejected) {
      rejectedNodes++;
      return null;
    }
    nodes.add(id);
    return id;
  }

  /** Names a node. Nothing ever connects to it. */
  static NodeId nodeId(int number) {
    return NodeId.newInstance("127.0.0.1", 10000 + number);
  }

  static RegisterNodeManagerRequest registration(NodeId id, Size size) {
    RegisterNodeManagerRequest request = Records.newRecord(RegisterNodeManagerRequest.class);
    Reflect.call(request, "setNodeId", id); // These records are interfaces in some releases and classes in others.
    Reflect.call(request, "setResource", size.toResource());
    Reflect.callIfPresent(request, "setNMVersion", "3.0.0");
    return request;
  }

  private void label(NodeId id, String label, boolean exclusive) {
    Object manager = getRMContext().getNodeLabelManager();
    lendsNodes |= !exclusive;
    if (partitions.add(label)) {
      Object record = Reflect.callIfPresent(NODE_LABEL, "newInstance", label, exclusive);
      Reflect.call(manager, "addToCluserNodeLabels", new HashSet<>(Collections.singleton(record == null ? label : record)));
    }
    Reflect.call(manager, "addLabelsToNode", Collections.singletonMap(id, Collections.singleton(label)));
  }

  /** Heartbeats the nodes in turn until several whole rounds place nothing. */
  void settle(List<NodeId> beating) {
    for (int idle = 0; idle < patience(beating); ) {
      int before = containersOn(beating);
      round(beating);
      idle = containersOn(beating) == before ? idle + 1 : 0;
    }
  }

  /** Returns how many idle rounds show that nothing more will be placed. */
  int patience(List<NodeId> beating) {
    // A request borrows from a partition, and in old releases gets past a reservation, only after many missed heartbeats.
    return 3 + (lendsNodes ? nodes.size() : 0) + (NODE_LABEL == null && beating.size() > 1 ? 10 * nodes.size() : 0);
  }

  /** Heartbeats each node once. */
  void round(List<NodeId> beating) {
    ResourceScheduler placer = getResourceScheduler();
    if (isFair()) {
      Reflect.call(placer, "update");
    }
    for (NodeId id : beating) {
      placer.handle(new NodeUpdateSchedulerEvent(getRMContext().getRMNodes().get(id)));
      events.drain();
    }
  }

  /** Returns, for each node, the attempt for which it is reserved, or null. */
  List<Object> reservations() {
    List<Object> attempts = new ArrayList<>();
    for (NodeId id : nodes) {
      RMContainer reserved = ((SchedulerNode) Reflect.call(getResourceScheduler(), isFair() ? "getSchedulerNode" : "getNode", id)).getReservedContainer();
      attempts.add(reserved == null ? null : reserved.getApplicationAttemptId());
    }
    return attempts;
  }

  int containersOn(List<NodeId> some) {
    int count = 0;
    for (NodeId id : some) {
      count += getResourceScheduler().getNodeReport(id).getNumContainers();
    }
    return count;
  }

  /** Does what yarn rmadmin -refreshQueues asks for. */
  void refreshQueues() throws IllegalAccessException {
    Object admin = Reflect.get(this, "adminService");
    if (Reflect.has(admin, "refreshQueues")) {
      Reflect.call(admin, "refreshQueues");
    } else {
      Reflect.callIfPresent(getRMContext(), "setHAServiceState", HAServiceState.ACTIVE);
      Reflect.call(admin, "refreshQueues", Records.newRecord(RefreshQueuesRequest.class));
    }
    events.drain();
  }
}
