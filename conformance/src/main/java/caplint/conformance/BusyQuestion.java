package caplint.conformance;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.util.Clock;

/** Who gets what when several jobs run at once? docs/simulate.md defines the rounds and passes. */
final class BusyQuestion {
  private static final String PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption.";
  private static final int MOST_PASSES = 10000;

  private final Cluster cluster;
  private final Question question;
  /** One for each job that has arrived, or null for one that was refused. */
  private final List<Application> applications = new ArrayList<>();
  private ProportionalCapacityPreemptionPolicy policy;
  private long now;
  private long quietPasses;
  private boolean asking;
  private boolean settles = true;

  private BusyQuestion(Cluster cluster, Question question) {
    this.cluster = cluster;
    this.question = question;
  }

  static void answer(Session session, Cluster cluster) throws Exception {
    BusyQuestion busy = new BusyQuestion(cluster, session.question);
    if (session.question.kind.equals("preemption")) {
      busy.startPolicy();
    }
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    busy.run();
    session.answer.with("busy", new Answer().with("held", busy.held()).with("settles", busy.settles));
    if (session.question.timed) {
      session.answer.with("nanoseconds", ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    }
  }

  private void startPolicy() {
    CapacityScheduler scheduler = (CapacityScheduler) cluster.getResourceScheduler();
    Clock clock = () -> now;
    policy = new ProportionalCapacityPreemptionPolicy(cluster.getRMContext(), scheduler, clock);
    Configuration conf = scheduler.getConfiguration();
    quietPasses = Math.max(20, 2 * conf.getLong(PREEMPTION + "max_wait_before_kill", 15000) / policy.getMonitoringInterval() + 2);
  }

  private void run() throws Exception {
    asking = !question.together;
    for (Question.BusyJob job : question.jobs) {
      Thread.sleep(2); // Fair ordering breaks ties by the millisecond of submission.
      Application application = new Application(cluster, job.user, job.queue, job.am).labelled(job.label);
      applications.add(application.submit() == null ? application : null);
      settle();
    }
    if (question.together) {
      asking = true;
      askAgain();
      settle();
    }
  }

  private List<Integer> held() {
    List<Integer> held = new ArrayList<>();
    for (Application application : applications) {
      held.add(application == null ? 0 : application.held());
    }
    return held;
  }

  private void askAgain() throws Exception {
    for (int i = 0; asking && i < applications.size(); i++) {
      Question.BusyJob job = question.jobs.get(i);
      Application application = applications.get(i);
      if (application != null && application.held() > 0) {
        application.request(job.task, job.containers + 1 - application.held());
      }
    }
  }

  /** Plays rounds of heartbeats until several in a row change no container and no reservation. */
  private void heartbeats() throws Exception {
    for (int quiet = 0; quiet < cluster.patience(cluster.nodes); quiet++) {
      List<Object> before = Arrays.asList(held(), cluster.reservations());
      cluster.round(cluster.nodes);
      if (!before.equals(Arrays.asList(held(), cluster.reservations()))) {
        quiet = -1;
        askAgain();
      }
    }
  }

  /** Plays passes of the policy until the killing stops, or leads only to holdings that were seen before. */
  private void settle() throws Exception {
    heartbeats();
    Set<List<Integer>> seen = new HashSet<>();
    seen.add(held());
    for (int passes = 0, quiet = 0, stale = 0; policy != null && quiet++ < quietPasses; ) {
      if (++passes > MOST_PASSES) {
        throw new HarnessError("preemption leads to ever new holdings");
      }
      List<Integer> before = held();
      now += policy.getMonitoringInterval();
      try {
        policy.editSchedule();
      } catch (RuntimeException e) {
        // SchedulingMonitor logs it, and tries again at the next interval.
      }
      cluster.events.drain();
      boolean killed = !held().equals(before);
      if (killed) {
        askAgain();
      }
      heartbeats();
      if (killed || !held().equals(before)) {
        quiet = 0;
      }
      stale = seen.add(held()) ? 1 : stale + 1;
      if (stale > 3 * quietPasses && quiet == 0) {
        settles = false;
        return;
      }
    }
  }
}
