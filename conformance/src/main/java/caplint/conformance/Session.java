package caplint.conformance;

import java.nio.file.Path;

/** The answer to one question, and the ResourceManagers, one after another, that it takes. */
final class Session {
  final Question question;
  final ConfigPath configs;
  final Answer answer = new Answer();
  private final Path scratch;
  private Cluster cluster;

  Session(Question question, ConfigPath configs, Path scratch) {
    this.question = question;
    this.configs = configs;
    this.scratch = scratch;
  }

  Answer run() throws Exception {
    configs.use(question.dir);
    GivenGroups.BY_USER.clear();
    question.submissions.forEach(s -> GivenGroups.BY_USER.put(s.user, s.groups));
    try {
      try {
        start();
      } catch (RuntimeException | StackOverflowError e) {
        return answer.with("starts", false).withError(e);
      }
      answer.with("starts", true);
      try {
        cluster.addNodes(question.nodes);
        ask();
      } catch (RuntimeException e) {
        answer.with("crashes", true).withError(e); // A daemon exits when its scheduler throws.
      }
      return answer;
    } finally {
      cluster.shutDown();
    }
  }

  private void ask() throws Exception {
    switch (question.kind.replaceFirst("^fair-", "")) {
      case "config":
        ConfigQuestion.answer(this, cluster);
        break;
      case "fit":
        FitQuestion.answer(this, cluster);
        break;
      case "busy":
      case "preemption":
        BusyQuestion.answer(this, cluster);
        break;
      case "placement":
        PlacementQuestion.answer(this, cluster);
        break;
      case "refresh":
        refresh();
        break;
      default:
        throw new HarnessError("no such kind of question: " + question.kind);
    }
  }

  private void refresh() throws IllegalAccessException {
    configs.use(question.nextDir);
    try {
      if (cluster.isFair()) {
        FairFigures.reload(cluster);
        answer.with("queues", QueueFigures.describeAll(cluster));
      } else {
        cluster.refreshQueues();
      }
      answer.with("refreshes", true);
    } catch (RuntimeException e) {
      answer.with("refreshes", false).withError(e);
    }
  }

  private void start() throws IllegalAccessException {
    cluster = new Cluster();
    cluster.boot(scratch, question.kind.endsWith("placement"), question.kind.equals("preemption"));
  }

  /** Replaces the ResourceManager with a new one that has no nodes. */
  Cluster boot() throws IllegalAccessException {
    cluster.shutDown();
    try {
      start();
    } catch (RuntimeException e) {
      throw new HarnessError("a second ResourceManager does not start: " + Answer.rootCause(e));
    }
    return cluster;
  }

  /** Replaces the ResourceManager with a new one that has the question's nodes. */
  Cluster reboot() throws Exception {
    boot().addNodes(question.nodes);
    return cluster;
  }
}
