import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationResponse;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.YarnClusterMetrics;
import org.apache.hadoop.yarn.api.records.impl.pb.ProtoUtils;
import org.apache.hadoop.yarn.api.records.impl.pb.ResourcePBImpl;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.client.api.impl.YarnClientImpl;
import org.apache.hadoop.yarn.util.Records;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcTimeout;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import scala.concurrent.Future;
import scala.reflect.ClassTag;

/** What takes the place of the cluster. Nothing here opens a connection. */
public final class StandIns {
  private StandIns() {}

  /** A ResourceManager that takes every application, and has the maximum allocation of the generated yarn-site.xml. */
  static final class Yarn extends YarnClientImpl {
    static final ApplicationId ID = ApplicationId.newInstance(1, 1);
    ApplicationSubmissionContext submitted;

    @Override
    protected void serviceStart() {}

    @Override
    public YarnClusterMetrics getYarnClusterMetrics() {
      return YarnClusterMetrics.newInstance(1);
    }

    @Override
    public YarnClientApplication createApplication() {
      ApplicationSubmissionContext context = Records.newRecord(ApplicationSubmissionContext.class);
      context.setApplicationId(ID);
      Resource maximum = Resource.newInstance(getConfig().getInt("yarn.scheduler.maximum-allocation-mb", 0), 64);
      return new YarnClientApplication(GetNewApplicationResponse.newInstance(ID, maximum, maximum), context);
    }

    @Override
    public ApplicationId submitApplication(ApplicationSubmissionContext context) {
      submitted = context;
      return ID;
    }
  }

  /** Gives a SparkContext whose master is yarn a scheduler that waits for no ApplicationMaster. */
  public static final class ClusterManager implements ExternalClusterManager {
    @Override
    public boolean canCreate(String master) {
      return master.equals("yarn");
    }

    @Override
    public TaskScheduler createTaskScheduler(SparkContext context, String master) {
      return new TaskSchedulerImpl(context);
    }

    @Override
    public SchedulerBackend createSchedulerBackend(SparkContext context, String master, TaskScheduler scheduler) {
      return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, context.env().rpcEnv());
    }

    @Override
    public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
      ((TaskSchedulerImpl) scheduler).initialize(backend);
    }
  }

  /** Spares the staging directory a run of chmod and of ls for each file. */
  public static final class Files extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus status = super.getFileStatus(path);
      return new FileStatus(status.getLen(), status.isDirectory(), 1, status.getBlockSize(), status.getModificationTime(), status.getPath());
    }
  }

  /** A driver that has had no executor yet. */
  static final class Driver extends RpcEndpointRef {
    Driver(SparkConf conf) {
      super(conf);
    }

    @Override
    public RpcAddress address() {
      return null;
    }

    @Override
    public String name() {
      return "driver";
    }

    @Override
    public void send(Object message) {}

    @Override
    @SuppressWarnings("unchecked")
    public <T> Future<T> ask(Object message, RpcTimeout timeout, ClassTag<T> type) {
      return scala.concurrent.Future$.MODULE$.successful((T) Integer.valueOf(0));
    }
  }

  /** Leaves ClusterManager, which the working directory lists, as the only one for the master yarn. */
  static ClassLoader hidingYarnClusterManager() {
    return new ClassLoader(StandIns.class.getClassLoader()) {
      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> found = Collections.list(super.getResources(name));
        found.removeIf(url -> name.endsWith("ExternalClusterManager") && url.getProtocol().equals("jar"));
        return Collections.enumeration(found);
      }
    };
  }

  static Resource asRecord(Resource resource) throws Exception {
    if (resource instanceof ResourcePBImpl) {
      return resource;
    }
    Object proto = ProtoUtils.class.getMethod("convertToProtoFormat", Resource.class).invoke(null, resource);
    return ResourcePBImpl.class.getConstructor(proto.getClass()).newInstance(proto);
  }
}
