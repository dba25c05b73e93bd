package view

import (
	"cmp"
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/render/escape"
	"caplint/internal/render/printer"
	"caplint/lint"
)

type fitJobJSON struct {
	Queue       *string      `json:"queue"`
	Partition   string       `json:"partition"`
	Kind        string       `json:"kind"`
	Accepted    *bool        `json:"accepted"`
	Refusal     *findingJSON `json:"refusal"`
	AMStarts    *bool        `json:"am_starts"`
	RequestedAM *sizeJSON    `json:"requested_am"`
	Requested   *sizeJSON    `json:"requested"`
	AM          *sizeJSON    `json:"am"`
	Container   *sizeJSON    `json:"container"`
	Wanted      *int         `json:"wanted"`
	Containers  *int         `json:"containers"`
	LimitedBy   *string      `json:"limited_by"`
	HeldByQueue *string      `json:"held_by_queue"`
	HeldByUser  *string      `json:"held_by_user"`
	Preemption  *string      `json:"preemption"`
	Limits      []limitJSON  `json:"limits"`
	Steps       []string     `json:"steps"`
}

type fitApplicationsJSON struct {
	OneUser            *int        `json:"one_user"`
	ManyUsers          *int        `json:"many_users"`
	OneUserLimitedBy   *string     `json:"one_user_limited_by"`
	ManyUsersLimitedBy *string     `json:"many_users_limited_by"`
	Limits             []limitJSON `json:"limits"`
}

// settingPlaceJSON names a key, and the line that sets it if one does.
type settingPlaceJSON struct {
	Property *string `json:"property"`
	File     *string `json:"file"`
	Line     *int    `json:"line"`
}

type limitJSON struct {
	Name       string `json:"name"`
	Allows     *int   `json:"allows"`
	Binds      bool   `json:"binds"`
	PerUser    bool   `json:"per_user"`
	Arithmetic string `json:"arithmetic"`
	settingPlaceJSON
}

type adviceChangeJSON struct {
	settingPlaceJSON
	// Value is null if the property is to be removed.
	Value *string `json:"value"`
}

type adviceJSON struct {
	Count     string             `json:"count"`
	Changes   []adviceChangeJSON `json:"changes"`
	MoreNodes int                `json:"more_nodes"`
	NodeGroup *string            `json:"node_group"`
	Gives     int                `json:"gives"`
	LimitedBy string             `json:"limited_by"`
}

func (v Fit) JSON() any {
	f := v.Fit
	job := fitJobJSON{
		Queue: orNull(f.Queue), Partition: f.Partition, Kind: v.Job.Task.Kind,
		Accepted: jsonVerdict(f.Accepted), AMStarts: jsonVerdict(f.AMStarts),
		RequestedAM: jsonSize(v.Job.AM.Size), Requested: jsonSize(v.Job.Task.Size), AM: jsonSize(f.AM), Container: jsonSize(f.Container),
		Wanted: v.Job.Task.Wanted, Containers: f.Containers, LimitedBy: orNull(f.LimitedBy),
		HeldByQueue: orNull(f.HeldByQueue), HeldByUser: orNull(f.HeldByUser), Preemption: orNull(f.Preemption),
		Limits: v.limitsJSON(f.ContainerLimits), Steps: escape.All(f.Steps, v.mask),
	}
	if why := v.obstacle(); why != nil {
		job.Refusal = &v.findingsJSON([]lint.Finding{v.Masked(lint.Locate(lint.FromRefusal(*why), v.Model))})[0]
	}
	advice := []adviceJSON{}
	for _, a := range f.Advice {
		changes := []adviceChangeJSON{}
		for _, c := range a.Changes {
			changes = append(changes, adviceChangeJSON{settingPlace(c.Setting), orNull(c.Value)})
		}
		advice = append(advice, adviceJSON{a.Count, changes, a.MoreNodes, orNull(a.NodeGroup), a.Gives, a.LimitedBy})
	}
	applications := fitApplicationsJSON{
		f.OneUser, f.ManyUsers, orNull(f.OneUserLimitedBy), orNull(f.ManyUsersLimitedBy), v.limitsJSON(f.ApplicationLimits),
	}
	subject := v.subjectJSON()
	subject.Notes = escape.All(slices.Concat(f.Notes, subject.Notes), v.mask)
	return struct {
		header
		subjectJSON
		Refusals     []findingJSON       `json:"refusals"`
		Job          fitJobJSON          `json:"job"`
		Applications fitApplicationsJSON `json:"applications"`
		Advice       []adviceJSON        `json:"advice"`
	}{newHeader(), subject, v.refusalsJSON(), job, applications, advice}
}

func (v Fit) limitsJSON(limits []capacity.Limit) []limitJSON {
	out := []limitJSON{}
	for _, l := range limits {
		out = append(out, limitJSON{l.Name, l.Allows, l.Binds, l.PerUser, v.mask(l.Arithmetic), settingPlace(l.Setting)})
	}
	return out
}

func settingPlace(s capacity.Setting) settingPlaceJSON {
	place := settingPlaceJSON{Property: orNull(s.Key)}
	if s.Origin == capacity.FromFile && s.Property != nil {
		span := s.Property.ValueSpan
		place.File, place.Line = &span.Source.Path, new(span.Position().Line)
	}
	return place
}

func (v Fit) CSV() printer.Table {
	t := printer.NewTable("count", "limit", "allows", "binds", "property", "file", "line", "arithmetic")
	f := v.Fit
	t.Add(capacity.CountContainers, f.LimitedBy, csvCount(f.Containers), "true", "", "", "", "")
	t.Add(capacity.CountOneUser, f.OneUserLimitedBy, csvCount(f.OneUser), "true", "", "", "", "")
	t.Add(capacity.CountManyUsers, f.ManyUsersLimitedBy, csvCount(f.ManyUsers), "true", "", "", "", "")
	for i, limits := range [][]capacity.Limit{f.ContainerLimits, f.ApplicationLimits} {
		for _, l := range v.limitsJSON(limits) {
			t.Add([]string{"container_limit", "application_limit"}[i], l.Name, csvCount(l.Allows), fmt.Sprint(l.Binds),
				*cmp.Or(l.Property, new("")), *cmp.Or(l.File, new("")), csvCount(l.Line), l.Arithmetic)
		}
	}
	return t
}
