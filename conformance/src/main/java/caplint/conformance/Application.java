package caplint.conformance;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.KillApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.util.Records;

/** Plays a client and its ApplicationMaster, through the services that theirs would call. */
final class Application {
  /** More containers than any question's cluster holds. */
  private static final int ALL_IT_CAN_GET = 100000;

  private final Cluster cluster;
  private final UserGroupInformation user;
  private final ApplicationSubmissionContext context = Records.newRecord(ApplicationSubmissionContext.class);
  private RMApp app;
  private RMAppAttempt registered;
  private UserGroupInformation masterUser;
  private int responseId;

  /** With no AM size the ApplicationMaster runs outside the cluster, and takes no room on a node. */
  Application(Cluster cluster, String user, String queue, Size am) {
    this.cluster = cluster;
    this.user = UserGroupInformation.createRemoteUser(user);
    context.setQueue(queue);
    context.setUnmanagedAM(am == null);
    context.setResource((am == null ? new Size(1, 1) : am).toResource());
    context.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
  }

  Application named(String name) {
    context.setApplicationName(name);
    return this;
  }

  Application labelled(String label) {
    if (label != null) {
      Reflect.call(context, "setNodeLabelExpression", label);
    }
    return this;
  }

  /** Submits, and returns Hadoop's refusal, or null if it accepts. */
  Exception submit() throws Exception {
    context.setApplicationId(cluster.getClientRMService().getNewApplication(GetNewApplicationRequest.newInstance()).getApplicationId());
    Exception refusal = refusalOf(user, () -> cluster.getClientRMService().submitApplication(SubmitApplicationRequest.newInstance(context)));
    if (refusal != null) {
      return refusal;
    }
    app = cluster.getRMContext().getRMApps().get(context.getApplicationId());
    if (app.getState() == RMAppState.FAILED) {
      return new IOException(app.getDiagnostics().toString());
    }
    // If the scheduler throws on an application's first event, Hadoop logs that and leaves it waiting for good.
    return attempt() == null ? new IOException("the application stays in state " + app.getState()) : null;
  }

  /** Asks for all the tasks it can get. Returns Hadoop's refusal, or null. */
  Exception request(Size task) throws Exception {
    return request(task, ALL_IT_CAN_GET);
  }

  /** Plays a heartbeat of the ApplicationMaster, which registers if it is new. Returns Hadoop's refusal, or null. */
  Exception request(Size task, int lacking) throws Exception {
    if (registered != attempt()) {
      register();
    }
    return refusalOf(masterUser, () -> {
      List<ResourceRequest> asks = new ArrayList<>(Collections.singleton(
          ResourceRequest.newInstance(Priority.newInstance(1), ResourceRequest.ANY, task.toResource(), lacking)));
      responseId = cluster.getApplicationMasterService()
          .allocate(AllocateRequest.newInstance(responseId, 0, asks, new ArrayList<>(), null)).getResponseId();
      return null;
    });
  }

  private void register() throws Exception {
    registered = attempt();
    responseId = 0;
    ApplicationAttemptId id = registered.getAppAttemptId();
    Object token = Reflect.construct(AMRMTokenIdentifier.class, id, 0);
    masterUser = UserGroupInformation.createRemoteUser(id.toString());
    masterUser.addTokenIdentifier((AMRMTokenIdentifier) (token != null ? token : Reflect.construct(AMRMTokenIdentifier.class, id)));
    if (!context.getUnmanagedAM()) {
      cluster.events.getEventHandler().handle(new RMAppAttemptEvent(id, RMAppAttemptEventType.LAUNCHED));
      cluster.events.drain();
    }
    masterUser.doAs((PrivilegedExceptionAction<Object>) () ->
        cluster.getApplicationMasterService().registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", 0, "")));
    cluster.events.drain();
  }

  /** Returns the latest attempt. Another starts each time that the ApplicationMaster is preempted. */
  private RMAppAttempt attempt() {
    return app.getCurrentAppAttempt();
  }

  /** Counts the containers that the application holds, its ApplicationMaster's among them. */
  int held() {
    return cluster.getResourceScheduler().getSchedulerAppInfo(attempt().getAppAttemptId()).getLiveContainers().size();
  }

  /** Returns whether the application is gone. */
  boolean kill() throws Exception {
    user.doAs((PrivilegedExceptionAction<Object>) () ->
        cluster.getClientRMService().forceKillApplication(KillApplicationRequest.newInstance(context.getApplicationId())));
    cluster.events.drain();
    return cluster.getRMContext().getRMApps().get(context.getApplicationId()).getState() == RMAppState.KILLED
        && cluster.containersOn(cluster.nodes) == 0;
  }

  /** Returns the size of the ApplicationMaster's container, or null if it has none yet. */
  Size master() {
    Container container = attempt().getMasterContainer();
    return container == null ? null : Size.of(container.getResource());
  }

  /** Returns the containers that the application holds, but for its ApplicationMaster's. */
  List<Container> tasks() {
    List<Container> tasks = new ArrayList<>();
    Container master = attempt().getMasterContainer();
    for (RMContainer held : cluster.getResourceScheduler().getSchedulerAppInfo(attempt().getAppAttemptId()).getLiveContainers()) {
      if (master == null || !master.getId().equals(held.getContainerId())) {
        tasks.add(held.getContainer());
      }
    }
    return tasks;
  }

  /** Returns the capacity scheduler's queue that holds the application. */
  Object queue() {
    Object scheduler = cluster.getResourceScheduler();
    ApplicationAttemptId id = attempt().getAppAttemptId();
    String getter = Reflect.has(scheduler, "getApplicationAttempt", id) ? "getApplicationAttempt" : "getApplication";
    return Reflect.call(Reflect.call(scheduler, getter, id), "getQueue");
  }

  /** An exception of the call is a refusal. One of the events that follow would end a daemon, and is passed on. */
  private Exception refusalOf(UserGroupInformation caller, PrivilegedExceptionAction<Object> call) {
    Exception refusal = null;
    try {
      caller.doAs(call);
    } catch (IOException | InterruptedException | RuntimeException e) {
      refusal = e;
    }
    cluster.events.drain();
    return refusal;
  }
}
