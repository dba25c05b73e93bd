package caplint.conformance;

import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.util.RackResolver;

/** Switches off all that would reach outside the process or make the order of events vary. */
final class Seal {
  private static final String[] SETTINGS = {
    "fs.defaultFS=file:///",
    "fs.scratch.impl=" + ScratchFileSystem.class.getName(),
    "hadoop.security.authentication=simple",
    "hadoop.security.authorization=false",
    "hadoop.security.group.mapping=" + GivenGroups.class.getName(),
    "hadoop.security.token.service.use_ip=false",
    "yarn.authorization-provider=org.apache.hadoop.yarn.security.ConfiguredYarnAuthorizer",
    "yarn.federation.enabled=false",
    "yarn.http.policy=HTTP_ONLY",
    "yarn.node-labels.configuration-type=centralized",
    "yarn.resourcemanager.address=127.0.0.1:0",
    "yarn.resourcemanager.admin.address=127.0.0.1:0",
    "yarn.resourcemanager.bind-host=127.0.0.1",
    "yarn.resourcemanager.configuration.provider-class=org.apache.hadoop.yarn.LocalConfigurationProvider",
    "yarn.resourcemanager.ha.enabled=false",
    "yarn.resourcemanager.hostname=127.0.0.1",
    "yarn.resourcemanager.nodes.exclude-path=",
    "yarn.resourcemanager.nodes.include-path=",
    "yarn.resourcemanager.recovery.enabled=false",
    "yarn.resourcemanager.reservation-system.enable=false",
    "yarn.resourcemanager.resource-tracker.address=127.0.0.1:0",
    "yarn.resourcemanager.scheduler.address=127.0.0.1:0",
    "yarn.resourcemanager.scheduler.monitor.enable=false",
    "yarn.resourcemanager.system-metrics-publisher.enabled=false",
    "yarn.resourcemanager.webapp.address=127.0.0.1:0",
    // The cluster is past its start-up wait, so the largest node caps the maximum allocation.
    "yarn.resourcemanager.work-preserving-recovery.scheduling-wait-ms=-1",
    "yarn.scheduler.capacity.schedule-asynchronously.enable=false",
    "yarn.scheduler.configuration.store.class=file",
    "yarn.scheduler.fair.allocation.file=fair-scheduler.xml",
    "yarn.system-metrics-publisher.enabled=false",
    "yarn.timeline-service.enabled=false",
    "yarn.timeline-service.generic-application-history.enabled=false",
    "yarn.web-proxy.address=127.0.0.1:0",
    "yarn.webapp.api-service.enable=false",
  };

  private Seal() {}

  /** Seals what is set once for the whole process. Call it before any configuration is on the class path. */
  static void process() {
    RackResolver.init(new Configuration(false)); // The first call wins, so no topology script ever runs.
    ProxySelector.setDefault(new ProxySelector() {
      @Override
      public List<Proxy> select(URI uri) {
        throw new HarnessError("refused to connect to " + uri);
      }

      @Override
      public void connectFailed(URI uri, SocketAddress address, IOException cause) {}
    });
  }

  /** Seals one ResourceManager's configuration. Its stores go below the scratch directory. */
  static void configuration(Configuration conf, Path scratch) {
    for (String setting : SETTINGS) {
      int equals = setting.indexOf('=');
      conf.set(setting.substring(0, equals), setting.substring(equals + 1));
    }
    conf.set("yarn.node-labels.fs-store.root-dir", "scratch://" + scratch.resolve("labels"));
    conf.set("yarn.node-attribute.fs-store.root-dir", "scratch://" + scratch.resolve("attributes"));
  }
}
