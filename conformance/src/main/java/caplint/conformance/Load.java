package caplint.conformance;

import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.io.DataInputByteBuffer;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationClientProtocol;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.ContainerManagementProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersResponse;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.server.api.ResourceTracker;
import org.apache.hadoop.yarn.server.api.ServerRMProxy;
import org.apache.hadoop.yarn.server.api.protocolrecords.NodeHeartbeatRequest;
import org.apache.hadoop.yarn.server.api.records.MasterKey;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.util.Records;

/**
 * Runs a question's jobs on a running daemon, playing its NodeManagers, clients and ApplicationMasters over RPC on loopback.
 * Before the last job it saves /ws/v1/cluster/scheduler in both formats. In the end it writes what each job holds.
 *
 * <p>Usage: Load QUESTION_JSON, in the directory for scheduler.json, scheduler.xml and held.json, with the daemon's files on the class path.
 */
public final class Load {
  private static final int QUIET_ROUNDS = 12;
  private static final int HEARTBEAT_MS = 40;

  private final YarnConfiguration conf = new YarnConfiguration();
  private final ResourceTracker tracker = ServerRMProxy.createRMProxy(conf, ResourceTracker.class);
  private final List<NodeHeartbeatRequest> nodes = new ArrayList<>();
  private final List<Master> masters = new ArrayList<>();
  /** The tokens of each ApplicationMaster that the daemon has launched, by the number of its job. */
  private final Map<String, ByteBuffer> launched = new ConcurrentHashMap<>();

  private Load() throws Exception {}

  /** One job's ApplicationMaster. */
  private final class Master {
    private final Question.BusyJob job;
    private final String number = String.valueOf(masters.size());
    private final Set<Object> containers = new HashSet<>();
    private ApplicationMasterProtocol scheduler;
    private int responseId;

    Master(Question.BusyJob job) {
      this.job = job;
    }

    int held() {
      return scheduler == null ? 0 : 1 + containers.size();
    }

    void heartbeat() throws Exception {
      List<ResourceRequest> asks = new ArrayList<>();
      if (scheduler == null) {
        if (!launched.containsKey(number)) {
          return;
        }
        register();
        asks.add(ResourceRequest.newInstance(Priority.newInstance(1), ResourceRequest.ANY, job.task.toResource(), job.containers));
      }
      AllocateResponse response = scheduler.allocate(AllocateRequest.newInstance(responseId, 0, asks, new ArrayList<>(), null));
      responseId = response.getResponseId();
      response.getAllocatedContainers().forEach(container -> containers.add(container.getId()));
    }

    private void register() throws Exception {
      DataInputByteBuffer tokens = new DataInputByteBuffer();
      tokens.reset(launched.get(number));
      Credentials credentials = new Credentials();
      credentials.readTokenStorageStream(tokens);
      UserGroupInformation user = UserGroupInformation.createRemoteUser(job.user);
      user.addCredentials(credentials);
      scheduler = proxy(user, ApplicationMasterProtocol.class);
      scheduler.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", 0, ""));
    }
  }

  public static void main(String[] args) {
    try {
      new Load().run(Harness.GSON.fromJson(args[0], Question.class));
      Runtime.getRuntime().halt(0);
    } catch (Throwable e) {
      e.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(1); // The RPC servers' threads would keep the JVM up.
    }
  }

  private void run(Question question) throws Exception {
    for (Question.Nodes group : question.nodes) {
      for (int i = 0; i < group.count; i++) {
        addNode(group.size);
      }
    }
    for (Question.BusyJob job : question.jobs) {
      if (masters.size() == question.jobs.size() - 1) {
        save("json");
        save("xml");
      }
      submit(job);
      settle();
    }
    Files.write(Paths.get("held.json"), Harness.GSON.toJson(held()).getBytes("UTF-8"));
  }

  private <T> T proxy(UserGroupInformation user, Class<T> protocol) throws Exception {
    return user.doAs((PrivilegedExceptionAction<T>) () -> ClientRMProxy.createRMProxy(conf, protocol));
  }

  /** Registers a node that listens on a free port, where the daemon launches ApplicationMasters. */
  private void addNode(Size size) throws Exception {
    Object launcher = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {ContainerManagementProtocol.class},
        (self, method, arguments) -> {
          ContainerLaunchContext am = ((StartContainersRequest) arguments[0]).getStartContainerRequests().get(0).getContainerLaunchContext();
          launched.put(am.getCommands().get(0), am.getTokens());
          return StartContainersResponse.newInstance(new HashMap<>(), new ArrayList<>(), new HashMap<>());
        });
    Server server = YarnRPC.create(conf).getServer(ContainerManagementProtocol.class, launcher, new InetSocketAddress("127.0.0.1", 0), conf, null, 1);
    server.start();
    NodeId id = NodeId.newInstance("127.0.0.1", server.getPort());
    // The responses are interfaces in some releases and classes in others.
    Object keys = tracker.registerNodeManager(Cluster.registration(id, size));
    NodeStatus status = Records.newRecord(NodeStatus.class);
    status.setNodeId(id);
    status.setNodeHealthStatus(NodeHealthStatus.newInstance(true, "", 0));
    NodeHeartbeatRequest heartbeat = Records.newRecord(NodeHeartbeatRequest.class);
    heartbeat.setNodeStatus(status);
    heartbeat.setLastKnownContainerTokenMasterKey((MasterKey) Reflect.call(keys, "getContainerTokenMasterKey"));
    heartbeat.setLastKnownNMTokenMasterKey((MasterKey) Reflect.call(keys, "getNMTokenMasterKey"));
    nodes.add(heartbeat);
  }

  private void submit(Question.BusyJob job) throws Exception {
    ApplicationClientProtocol client = proxy(UserGroupInformation.createRemoteUser(job.user), ApplicationClientProtocol.class);
    Master master = new Master(job);
    ContainerLaunchContext am = Records.newRecord(ContainerLaunchContext.class);
    am.setCommands(Collections.singletonList(master.number));
    ApplicationSubmissionContext context = Records.newRecord(ApplicationSubmissionContext.class);
    context.setApplicationId(client.getNewApplication(GetNewApplicationRequest.newInstance()).getApplicationId());
    context.setQueue(job.queue);
    context.setResource(job.am.toResource());
    context.setAMContainerSpec(am);
    client.submitApplication(SubmitApplicationRequest.newInstance(context));
    masters.add(master);
  }

  private List<Integer> held() {
    List<Integer> held = new ArrayList<>();
    masters.forEach(master -> held.add(master.held()));
    return held;
  }

  /** The daemon works in its own time, so this waits for many quiet rounds, and the very first launch takes longest. */
  private void settle() throws Exception {
    for (int quiet = launched.isEmpty() ? -20 * QUIET_ROUNDS : 0; quiet < QUIET_ROUNDS; quiet++) {
      List<Integer> before = held();
      for (NodeHeartbeatRequest heartbeat : nodes) {
        NodeStatus status = heartbeat.getNodeStatus();
        status.setResponseId((Integer) Reflect.call(tracker.nodeHeartbeat(heartbeat), "getResponseId"));
        heartbeat.setNodeStatus(status);
        Thread.sleep(HEARTBEAT_MS);
      }
      for (Master master : masters) {
        master.heartbeat();
      }
      if (!held().equals(before)) {
        quiet = -1;
      }
    }
  }

  private void save(String format) throws Exception {
    URL url = new URL("http://" + conf.get(YarnConfiguration.RM_WEBAPP_ADDRESS) + "/ws/v1/cluster/scheduler");
    java.net.URLConnection connection = url.openConnection(java.net.Proxy.NO_PROXY);
    connection.setRequestProperty("Accept", "application/" + format);
    try (InputStream reply = connection.getInputStream()) {
      Files.copy(reply, Paths.get("scheduler." + format));
    }
  }
}
