package capacity

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A predictor fills in one Fit.
type predictor struct {
	Fit
	// m holds the job's queue and those of the running applications, also where they are auto-created.
	m     *Model
	job   Job
	queue *Queue
	// created is set if the queue does not exist until the job is accepted.
	created bool
	// explains is set if the limits are to be listed.
	explains bool
	// running lists the queues that are busy first.
	running []runningIn
}

type runningIn struct {
	path  string
	count int
}

// A stagedRequest is a request as one leaf takes it.
type stagedRequest struct {
	admission
	label string
}

func (m *Model) predict(job Job, want figures) (*Fit, error) {
	if m.release.Has(release.MRv1 | release.EarlyYARN) {
		return m.predictOld(job)
	}
	p := &predictor{m: m, job: job, explains: true}
	if m.Scheduler == SchedulerCapacity {
		if err := p.findRunningQueues(); err != nil {
			return nil, err
		}
		if !p.findQueue() {
			return &p.Fit, nil
		}
	}
	if !p.stageAM() {
		return &p.Fit, nil
	}
	p.stageTask()
	if m.Scheduler != SchedulerCapacity {
		p.note("Only the capacity scheduler's queues are modelled, so the counts are unknown. caplint containers shows what fits on a node.")
		return &p.Fit, nil
	}
	if want&wantJob != 0 {
		p.runJob()
	}
	p.countApplications(want)
	return &p.Fit, nil
}

func (p *predictor) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

func (p *predictor) findRunningQueues() error {
	for _, name := range slices.Sorted(maps.Keys(p.job.Running)) {
		placed, grown := p.m.Place(Submission{Queue: name})
		switch {
		case placed.Queue != nil && placed.Refusal != nil:
			p.note("No application can be put in %s first: %s.", placed.Queue.Path, placed.Refusal.Message)
		case placed.Queue != nil:
			p.m, p.running = grown, append(p.running, runningIn{placed.Queue.Path, p.job.Running[name]})
		case placed.Refusal != nil:
			return fmt.Errorf("no application can be running in %s: %s", name, placed.Refusal.Message)
		default:
			return fmt.Errorf("no application can be running in %s: that queue is not known", name)
		}
	}
	return nil
}

// findQueue reports whether the job has a queue that lets it in.
func (p *predictor) findQueue() bool {
	asked := p.job.Queue
	if s := p.job.AM.Queue; asked == "" {
		if !s.Known() {
			p.note("The job's queue is unknown: %s (%s) has no known value.", s.Key, s.Where())
			return false
		}
		asked = s.Value
	}
	placed, grown := p.m.Place(Submission{Queue: asked, User: p.job.User, Groups: p.job.Groups, Application: p.job.Name})
	p.m, p.queue, p.created, p.Steps = grown, placed.Queue, placed.Created, placed.Steps
	if p.queue != nil {
		p.Queue = p.queue.Path
	}
	if placed.Refusal != nil {
		p.refuseJob(placed.Refusal, LimitSubmission)
	}
	return p.queue != nil && placed.Refusal == nil
}

// refuseJob records that no such application gets as far as the queue.
func (p *predictor) refuseJob(r *Refusal, word string) {
	p.Accepted, p.AMStarts, p.Refusal = No, No, r
	p.Containers, p.OneUser, p.ManyUsers = new(0), new(0), new(0)
	p.LimitedBy, p.OneUserLimitedBy, p.ManyUsersLimitedBy = word, word, word
}

// stageAM reports whether the ApplicationMaster's request is accepted.
func (p *predictor) stageAM() bool {
	am := p.stage(p.job.AM, p.queue, true)
	p.AM = am.container
	p.addSteps("AM", am.steps)
	if am.accepted == No {
		p.refuseJob(am.refusal, am.limitedBy)
		p.ApplicationLimits = p.admissionLimits(p.job.AM, am)
	}
	return am.accepted == Yes
}

func (p *predictor) stageTask() {
	task := p.stage(p.job.Task, p.queue, false)
	p.Container, p.Partition = task.container, task.label
	p.addSteps("Container", task.steps)
	p.ContainerLimits = p.admissionLimits(p.job.Task, task)
	if r := p.job.Task; r.Kind == KindSparkExecutor && r.Wanted == nil {
		p.note("%s is not set, so this counts all the executors that the job could get.", r.Count.Key)
	}
	switch {
	case task.accepted == No:
		p.Accepted, p.Refusal, p.Containers, p.LimitedBy = No, task.refusal, new(0), task.limitedBy
	case p.queue == nil:
		p.Accepted = task.accepted
	case p.queue.MaxApplicationsPerUser != nil && *p.queue.MaxApplicationsPerUser > 0 && len(p.running) == 0:
		// That much is known without the nodes.
		p.Accepted = task.accepted
	}
}

func (p *predictor) addSteps(subject string, steps []string) {
	for _, step := range steps {
		p.Steps = append(p.Steps, subject+": "+step)
	}
}

// stage checks a request's size and label against a leaf, which may be nil.
func (p *predictor) stage(r Request, q *Queue, isAM bool) stagedRequest {
	if isAM && !r.IsAM() {
		r.Kind = KindAM
	}
	sizedBy := q
	if isAM && p.created && q == p.queue {
		sizedBy = nil
	}
	staged := stagedRequest{admission: p.m.admit(r, sizedBy)}
	if q == nil {
		return staged
	}
	source := r.Label
	if fallback := p.m.Conf(ResourceManager).Get("yarn.resourcemanager.node-labels.am.default-node-label-expression"); isAM &&
		p.m.release.Has(release.LabelsAMs) && !source.Exists() {
		source = fallback
	}
	switch {
	case p.job.Label != "":
		staged.label, source = p.job.Label, Setting{}
	case !p.m.release.Has(release.LabelsNodes):
	case source.Exists():
		staged.label = source.Text("")
	default:
		staged.label, source = q.DefaultLabel, q.InheritedSetting("default-node-label-expression")
	}
	if staged.label == "" || staged.accepted != Yes {
		return staged
	}
	if refusal, known := p.labelRefusal(staged.label, q, source); refusal != nil || !known {
		staged.accepted, staged.container = Unknown, nil
		if known {
			staged.accepted, staged.refusal, staged.limitedBy = No, refusal, LimitLabel
		}
	}
	return staged
}

// labelRefusal mirrors the checks on labels in SchedulerUtils.normalizeAndValidateRequest.
func (p *predictor) labelRefusal(label string, q *Queue, source Setting) (r *Refusal, known bool) {
	r = &Refusal{Code: ruleid.RequestInvalid, Effect: StopsJob, Setting: source}
	switch m := p.m; {
	case !m.labelsEnabled():
		r.Message = fmt.Sprintf("the job asks for the label %s, and node labels are not enabled", label)
		r.Hadoop = "Invalid resource request, node label not enabled but request contains label expression"
		r.Setting, r.Remedy = m.Conf(ResourceManager).Get("yarn.node-labels.enabled"), "Set yarn.node-labels.enabled to true, on Hadoop 2.6 or later."
	case strings.Contains(label, "&&"):
		r.Message = fmt.Sprintf("the job asks for several labels (%s), and may name one", label)
		r.Hadoop, r.Remedy = "specified more than one node label in a node label expression", "Name one label."
	case !q.CanAccess(label):
		r.Message = fmt.Sprintf("queue %s may not use nodes labelled %s", q.Path, label)
		r.Hadoop = fmt.Sprintf("Invalid resource request, queue=%s doesn't have permission to access all labels in resource request.", q.Name)
		r.Setting = q.InheritedSetting("accessible-node-labels")
		r.Remedy = fmt.Sprintf("Add %s to the queue's accessible-node-labels, and give it a capacity there.", label)
	case m.partitionIndex(label) >= 0:
		return nil, true
	case m.Cluster() == nil:
		p.note("The job asks for the label %s. Describe those nodes with --nodes COUNT,label=%s.", label, label)
		return nil, false
	default:
		r.Message = fmt.Sprintf("the job asks for the label %s, and no node carries it", label)
		r.Hadoop = "Invalid label resource request, cluster do not contain , label= " + label
		r.Remedy = fmt.Sprintf("Label some nodes. If the cluster has them, describe them with --nodes COUNT,label=%s.", label)
	}
	return r, true
}

// rejectionRefusal words a submission that a count of applications turns away.
func (p *predictor) rejectionRefusal(s *simulation, why stop, u *simUser) *Refusal {
	q := s.queues[p.queue]
	r := &Refusal{Code: ruleid.JobQueueFull, Effect: StopsJob, Setting: q.Setting("maximum-applications"),
		Remedy: fmt.Sprintf("Raise %s.", q.Key("maximum-applications"))}
	switch {
	case why.queue.Parent == nil:
		r.Setting = p.m.Conf(QueueScheduler).Get(SchedulerPrefix + "maximum-applications")
		r.Message = fmt.Sprintf("the cluster takes at most %d applications", s.maxApplications)
		r.Hadoop, r.Remedy = "Maximum system application limit reached,cannot accept submission of application", fmt.Sprintf("Raise %s.", r.Setting.Key)
	case why.limit == LimitApplications:
		r.Message = fmt.Sprintf("queue %s takes at most %d applications", q.Path, *q.MaxApplications)
		r.Hadoop = fmt.Sprintf("Queue %s already has %d applications, cannot accept submission of application", q.Path, q.applications)
	default:
		r.Message = fmt.Sprintf("queue %s takes at most %d applications from one user", q.Path, *q.MaxApplicationsPerUser)
		r.Hadoop = fmt.Sprintf("Queue %s already has %d applications from user %s cannot accept submission of application",
			q.Path, u.applications, cmp.Or(u.name, "USER"))
	}
	return r
}
