// Package predict answers for jobs under the Capacity Scheduler: it places each, checks its requests and plays them.
package predict

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A predictor fills in one Fit.
type predictor struct {
	fit.Prediction
	// scheduler has the queues of the prediction.
	scheduler scheduler.Scheduler
	// created is set if the queue does not exist until the job is accepted.
	created bool
	// explains is set if the limits are to be listed.
	explains bool
	// running lists the queues that are busy first.
	running []runningIn
	// preemption is set where it is on and others are there first, unless it is unknown.
	preemption        *preempt.Settings
	preemptionUnknown bool
}

type runningIn struct {
	path  string
	count int
}

// A stagedRequest is a request as one leaf takes it.
type stagedRequest struct {
	admission.Result
	label string
}

// Job works out the wanted counts for a job under the Capacity Scheduler.
func Job(c *cluster.Cluster, s scheduler.Scheduler, job fit.Job, want fit.Counts) (*fit.Fit, error) {
	s, err := withLeavesOf(c, s, job.State)
	if err != nil {
		return nil, err
	}
	p := &predictor{Prediction: fit.Prediction{Cluster: c, Tree: s.Queues(), Job: job}, scheduler: s, explains: true}
	if err := p.findRunningQueues(); err != nil {
		return nil, err
	}
	if !p.placeJob() || !p.stageAM() {
		return &p.Fit, nil
	}
	p.stageTask()
	if want.Containers {
		p.runJob()
	}
	p.countApplications(want)
	return &p.Fit, nil
}

// IdleApplications returns how many such applications run at once in a leaf of an idle cluster, for one user and for many.
func IdleApplications(c *cluster.Cluster, tree *queue.Tree, leaf *queue.Queue, job fit.Job) (oneUser, manyUsers *int) {
	p := &predictor{Prediction: fit.Prediction{Cluster: c, Tree: tree, Job: job, Leaf: leaf}}
	if p.stageAM() {
		p.countApplications(fit.Counts{OneUser: true, ManyUsers: true})
	}
	return p.OneUser, p.ManyUsers
}

func (p *predictor) findRunningQueues() error {
	for _, name := range slices.Sorted(maps.Keys(p.Job.Running)) {
		placed, grown := p.scheduler.Place(submission.Submission{Queue: name})
		switch {
		case placed.Queue != nil && placed.Refusal != nil:
			p.Note("No application can be put in %s first: %s.", placed.Queue.Path, placed.Refusal.Message)
		case placed.Queue != nil:
			p.scheduler, p.Tree = grown, grown.Queues()
			p.running = append(p.running, runningIn{placed.Queue.Path, p.Job.Running[name]})
		case placed.Refusal != nil:
			return fmt.Errorf("no application can be running in %s: %s", name, placed.Refusal.Message)
		default:
			return fmt.Errorf("no application can be running in %s: that queue is not known", name)
		}
	}
	return nil
}

// placeJob reports whether the job has a queue that lets it in.
func (p *predictor) placeJob() bool {
	asked, known := p.AskedQueue(p.Job.AM.Queue)
	if !known {
		return false
	}
	placed, grown := p.scheduler.Place(submission.Submission{Queue: asked, User: p.Job.User, Groups: p.Job.Groups, Application: p.Job.Name})
	p.scheduler, p.Tree, p.created = grown, grown.Queues(), placed.Created
	p.RecordPlacement(placed)
	return p.Leaf != nil && placed.Refusal == nil
}

// stageAM reports whether the ApplicationMaster's request is accepted.
func (p *predictor) stageAM() bool { return p.RecordAM(p.stage(p.Job.AM, p.Leaf, true).Result) }

func (p *predictor) stageTask() {
	task := p.stage(p.Job.Task, p.Leaf, false)
	p.Partition = task.label
	p.RecordTask(task.Result)
	if perUser := p.Leaf.MaxApplicationsPerUser; perUser != nil && *perUser > 0 && !p.isBusy() {
		// That much is known without the nodes.
		p.Accepted = task.Accepted
	}
}

// stage checks a request's size and label against a leaf.
func (p *predictor) stage(r request.Request, q *queue.Queue, isAM bool) stagedRequest {
	if isAM {
		r = fit.AsAM(r)
	}
	sizedBy := q
	if isAM && p.created && q == p.Leaf {
		sizedBy = nil
	}
	staged := stagedRequest{Result: admission.Admit(p.Cluster, p.Tree, r, sizedBy)}
	source := r.Label
	if fallback := p.Conf(conf.ResourceManager).Get("yarn.resourcemanager.node-labels.am.default-node-label-expression"); isAM &&
		p.Has(release.LabelsAMs) && !source.Exists() {
		source = fallback
	}
	switch {
	case p.Job.Label != "":
		staged.label, source = p.Job.Label, conf.Setting{}
	case !p.Has(release.LabelsNodes):
	case source.Exists():
		staged.label = source.Text("")
	default:
		staged.label, source = q.DefaultLabel, q.InheritedSetting("default-node-label-expression")
	}
	if staged.label == "" || staged.Accepted != refusal.Yes {
		return staged
	}
	if refused, known := p.labelRefusal(staged.label, q, source); refused != nil || !known {
		staged.Accepted, staged.Container = refusal.Unknown, nil
		if known {
			staged.Accepted, staged.Refusal, staged.LimitedBy = refusal.No, refused, limitedby.Label
		}
	}
	return staged
}

// labelRefusal mirrors the checks on labels in SchedulerUtils.normalizeAndValidateRequest.
func (p *predictor) labelRefusal(label string, q *queue.Queue, source conf.Setting) (r *refusal.Refusal, known bool) {
	r = &refusal.Refusal{Code: ruleid.RequestInvalid, Effect: refusal.StopsJob, Setting: source}
	switch {
	case !p.LabelsEnabled():
		r.Message = fmt.Sprintf("the job asks for the label %s, and node labels are not enabled", label)
		r.Hadoop = "Invalid resource request, node label not enabled but request contains label expression"
		r.Setting, r.Remedy = p.Conf(conf.ResourceManager).Get("yarn.node-labels.enabled"),
			"Set yarn.node-labels.enabled to true, on Hadoop 2.6 or later."
	case strings.Contains(label, "&&"):
		r.Message = fmt.Sprintf("the job asks for several labels (%s), and may name one", label)
		r.Hadoop, r.Remedy = "specified more than one node label in a node label expression", "Name one label."
	case !q.CanAccess(label):
		r.Message = fmt.Sprintf("queue %s may not use nodes labelled %s", q.Path, label)
		r.Hadoop = fmt.Sprintf("Invalid resource request, queue=%s doesn't have permission to access all labels in resource request.",
			q.Name)
		r.Setting = q.InheritedSetting("accessible-node-labels")
		r.Remedy = fmt.Sprintf("Add %s to the queue's accessible-node-labels, and give it a capacity there.", label)
	case p.PartitionIndex(label) >= 0:
		return nil, true
	case p.Total() == nil:
		p.Note("The job asks for the label %s. Describe those nodes with --nodes COUNT,label=%s.", label, label)
		return nil, false
	default:
		r.Message = fmt.Sprintf("the job asks for the label %s, and no node carries it", label)
		r.Hadoop = "Invalid label resource request, cluster do not contain , label= " + label
		r.Remedy = fmt.Sprintf("Label some nodes. If the cluster has them, describe them with --nodes COUNT,label=%s.", label)
	}
	return r, true
}
