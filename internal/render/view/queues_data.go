package view

import (
	"strconv"

	"caplint/capacity"
	"caplint/internal/render/printer"
)

type queueJSON struct {
	Path                 string    `json:"path"`
	Partition            string    `json:"partition"`
	Leaf                 bool      `json:"leaf"`
	State                *string   `json:"state"`
	AbsoluteCapacity     *float32  `json:"absolute_capacity"`
	AbsoluteMaxCapacity  *float32  `json:"absolute_max_capacity"`
	Guaranteed           *sizeJSON `json:"guaranteed"`
	Maximum              *sizeJSON `json:"maximum"`
	GuaranteedContainers *int      `json:"guaranteed_containers"`
	MaximumContainers    *int      `json:"maximum_containers"`
	Fair                 *fairJSON `json:"fair,omitempty"`
	*leafJSON
	*slotsJSON
}

type leafJSON struct {
	AMLimit                      *sizeJSON `json:"am_limit"`
	MaxApplications              *int      `json:"max_applications"`
	MaxApplicationsPerUser       *int      `json:"max_applications_per_user"`
	MaxActiveApplications        *int      `json:"max_active_applications,omitempty"`
	MaxActiveApplicationsPerUser *int      `json:"max_active_applications_per_user,omitempty"`
	MaximumAllocation            *sizeJSON `json:"maximum_allocation"`
	UserLimitFactor              *float32  `json:"user_limit_factor"`
	*accessJSON
}

type accessJSON struct {
	OneUserShare *float32        `json:"one_user_share"`
	OneUser      *sizeJSON       `json:"one_user"`
	Submitters   *submittersJSON `json:"submitters"`
	Preemptible  *bool           `json:"preemptible"`
}

type submittersJSON struct {
	Everyone bool     `json:"everyone"`
	Users    []string `json:"users"`
	Groups   []string `json:"groups"`
}

func jsonAccess(a *capacity.UserAccess) *accessJSON {
	if a == nil {
		return &accessJSON{}
	}
	out := &accessJSON{OneUserShare: jsonFraction(a.Share), OneUser: jsonSize(a.Maximum), Preemptible: jsonVerdict(a.Preemptible)}
	if a.SubmittersKnown {
		out.Submitters = &submittersJSON{a.Submitters.Everyone, orEmpty(a.Submitters.Users), orEmpty(a.Submitters.Groups)}
	}
	return out
}

func csvAccess(a *capacity.UserAccess) []string {
	if a == nil {
		a = &capacity.UserAccess{Preemptible: capacity.Unknown}
	}
	submitters := ""
	if a.SubmittersKnown {
		submitters = a.Submitters.String()
	}
	return append(csvSizes(a.Maximum), csvVerdict(a.Preemptible), submitters)
}

type slotsJSON struct {
	MapSlots         *int     `json:"map_slots"`
	ReduceSlots      *int     `json:"reduce_slots"`
	MaxMapSlots      *int     `json:"max_map_slots"`
	MaxReduceSlots   *int     `json:"max_reduce_slots"`
	ExactMapSlots    *float64 `json:"exact_map_slots"`
	ExactReduceSlots *float64 `json:"exact_reduce_slots"`
}

func jsonSlots(s *capacity.QueueSlots) *slotsJSON {
	if s == nil {
		return &slotsJSON{}
	}
	return &slotsJSON{&s.Guaranteed.Map, &s.Guaranteed.Reduce, s.MaxMap, s.MaxReduce, &s.ExactMap, &s.ExactReduce}
}

type partitionJSON struct {
	Name      string    `json:"name"`
	Exclusive bool      `json:"exclusive"`
	Total     *sizeJSON `json:"total"`
}

func (v Queues) JSON() any {
	m := v.Model
	partitions := []partitionJSON{}
	queues := make([]queueJSON, 0, len(m.Queues)*len(m.Partitions))
	slots := v.IsMRv1()
	for i, partition := range m.Partitions {
		partitions = append(partitions, partitionJSON{partition.Name, partition.Exclusive, jsonSize(partition.Total)})
		for _, q := range m.Queues {
			s := ShareOf(q, i)
			row := queueJSON{
				Path: q.Path, Partition: partition.Name, Leaf: q.Leaf, State: orNull(q.State),
				AbsoluteCapacity: jsonFraction(s.AbsoluteCapacity), AbsoluteMaxCapacity: jsonFraction(s.AbsoluteMaxCapacity),
				Guaranteed: jsonSize(s.Guaranteed), Maximum: jsonSize(s.Maximum),
				GuaranteedContainers: m.MinimumContainers(s.Guaranteed), MaximumContainers: m.MinimumContainers(s.Maximum),
			}
			if q.Fair != nil {
				row.Fair, row.GuaranteedContainers = jsonFair(q), fairShareContainers(m, q)
			}
			if q.Leaf {
				row.leafJSON = &leafJSON{jsonSize(s.AMLimit), q.MaxApplications, q.MaxApplicationsPerUser,
					q.MaxActiveApplications, q.MaxActiveApplicationsPerUser, jsonSize(q.MaxAllocation), jsonFraction(q.UserLimitFactor),
					jsonAccess(m.UserAccess(q, i))}
			}
			if slots {
				row.slotsJSON = jsonSlots(q.Slots)
			}
			queues = append(queues, row)
		}
	}
	return struct {
		header
		subjectJSON
		Refusals   []findingJSON   `json:"refusals"`
		Cluster    *sizeJSON       `json:"cluster"`
		Partitions []partitionJSON `json:"partitions"`
		Queues     []queueJSON     `json:"queues"`
	}{newHeader(), v.subjectJSON(), v.refusalsJSON(), jsonSize(m.Cluster()), partitions, queues}
}

func (v Queues) CSV() printer.Table {
	if v.IsMRv1() {
		t := printer.NewTable("path", "state", "absolute_capacity", "map_slots", "reduce_slots", "max_map_slots", "max_reduce_slots")
		for _, q := range v.Model.Queues {
			s := jsonSlots(q.Slots)
			t.Add(q.Path, q.State, csvFraction(ShareOf(q, 0).AbsoluteCapacity),
				csvCount(s.MapSlots), csvCount(s.ReduceSlots), csvCount(s.MaxMapSlots), csvCount(s.MaxReduceSlots))
		}
		return t
	}
	t := printer.NewTable("path", "partition", "leaf", "state", "absolute_capacity", "absolute_max_capacity",
		"guaranteed_memory_mb", "guaranteed_vcores", "maximum_memory_mb", "maximum_vcores",
		"am_limit_memory_mb", "am_limit_vcores", "max_applications", "max_applications_per_user",
		"one_user_memory_mb", "one_user_vcores", "preemptible", "submitters")
	for i, partition := range v.Model.Partitions {
		for _, q := range v.Model.Queues {
			s := ShareOf(q, i)
			row := []string{
				q.Path, partition.Name, strconv.FormatBool(q.Leaf), q.State,
				csvFraction(s.AbsoluteCapacity), csvFraction(s.AbsoluteMaxCapacity),
			}
			row = append(row, csvSizes(s.Guaranteed, s.Maximum, s.AMLimit)...)
			row = append(row, csvCount(q.MaxApplications), csvCount(q.MaxApplicationsPerUser))
			t.Add(append(row, csvAccess(v.Model.UserAccess(q, i))...)...)
		}
	}
	return t
}
