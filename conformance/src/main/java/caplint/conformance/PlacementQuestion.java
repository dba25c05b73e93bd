package caplint.conformance;

import java.util.ArrayList;
import java.util.List;

/** Where does each submission land, if it is the first that the cluster sees? */
final class PlacementQuestion {
  private PlacementQuestion() {}

  static void answer(Session session, Cluster first) throws Exception {
    List<Answer> placements = new ArrayList<>();
    session.answer.with("placements", placements);
    Cluster cluster = first;
    int configured = QueueFigures.all(cluster).size();
    for (Question.Submission submission : session.question.submissions) {
      if (QueueFigures.all(cluster).size() != configured) {
        cluster = session.reboot(); // A killed application leaves nothing behind but the queues made for it.
      }
      Application app = new Application(cluster, submission.user, submission.queue, new Size(1, 1)).named(submission.application);
      Exception refusal = app.submit();
      Answer placement = new Answer().with("accepted", refusal == null);
      placements.add(placement);
      if (refusal != null) {
        placement.withError(refusal);
        continue;
      }
      placement.with("queue", Reflect.call(app.queue(), cluster.isFair() ? "getName" : "getQueuePath"));
      if (QueueFigures.all(cluster).size() != configured) {
        cluster.settle(cluster.nodes); // A new queue learns its limits at its first heartbeat.
        placement.with("created", QueueFigures.describe(cluster, app.queue()));
      }
      app.kill();
    }
  }
}
