package caplint.conformance;

import java.util.ArrayList;
import java.util.List;

/** One line of input. The Go type question.Question documents the fields. */
final class Question {
  String kind;
  String dir;
  String nextDir;
  List<Nodes> nodes = new ArrayList<>();
  List<Request> requests = new ArrayList<>();
  Job job;
  List<Submission> submissions = new ArrayList<>();
  List<BusyJob> jobs = new ArrayList<>();
  boolean together;
  boolean timed;

  static final class Nodes {
    int count;
    Size size;
    String label;
    boolean nonExclusive;
  }

  static final class Request {
    String kind;
    Size size;
  }

  static final class Job {
    String queue;
    String label;
    Size am;
    Size task;
    List<Running> running = new ArrayList<>();
  }

  static final class BusyJob {
    String queue;
    String user;
    String label;
    Size am;
    Size task;
    int containers;
  }

  static final class Running {
    String queue;
    int count;
  }

  static final class Submission {
    String user;
    List<String> groups = new ArrayList<>();
    String queue;
    String application;
  }
}
