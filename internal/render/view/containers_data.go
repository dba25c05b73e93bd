package view

import (
	"caplint/internal/render/printer"
)

type packingJSON struct {
	NodeGroup    string    `json:"node_group"`
	Kind         string    `json:"kind"`
	Requested    *sizeJSON `json:"requested"`
	Accepted     *bool     `json:"accepted"`
	Container    *sizeJSON `json:"container"`
	PerNode      *int      `json:"per_node"`
	LimitedBy    *string   `json:"limited_by"`
	Unused       *sizeJSON `json:"unused"`
	SlotsPerTask *int      `json:"slots_per_task"`
	Steps        []string  `json:"steps"`
}

type nodeGroupJSON struct {
	Name      string    `json:"name"`
	Count     *int      `json:"count"`
	Label     string    `json:"label"`
	Size      *sizeJSON `json:"size"`
	Registers bool      `json:"registers"`
}

// A stepJSON has one of property with value, request_mb, request_vcores and node_vcores.
type stepJSON struct {
	Kind          string  `json:"kind"`
	NodeGroup     string  `json:"node_group"`
	Property      *string `json:"property"`
	Value         *string `json:"value"`
	RequestMB     *int64  `json:"request_mb"`
	RequestVCores *int64  `json:"request_vcores"`
	NodeVCores    *int64  `json:"node_vcores"`
	PerNode       int     `json:"per_node"`
}

func (v Containers) stepJSON() *stepJSON {
	s := v.Step
	if s == nil {
		return nil
	}
	out := &stepJSON{
		Kind: v.Packings[s.Group].Request.Kind, NodeGroup: v.Packings[s.Group].NodeGroup, PerNode: s.PerNode,
		RequestMB: orNull(s.RequestMB), RequestVCores: orNull(s.RequestVCores), NodeVCores: orNull(s.NodeVCores),
	}
	if s.Setting != nil {
		out.Property, out.Value = &s.Setting.Key, &s.Setting.Value
	}
	return out
}

func (v Containers) packingsJSON() []packingJSON {
	requests := []packingJSON{}
	for _, k := range v.Packings {
		requests = append(requests, packingJSON{k.NodeGroup, k.Request.Kind, jsonSize(k.Request.Size), jsonVerdict(k.Accepted),
			jsonSize(k.Container), k.PerNode, orNull(k.LimitedBy), jsonSize(k.Unused), k.SlotsPerTask, v.PackingSteps(k)})
	}
	return requests
}

func (v Containers) JSON() any {
	groups := []nodeGroupJSON{}
	for _, g := range v.Model.NodeGroups {
		groups = append(groups, nodeGroupJSON{g.Name, orNull(g.Count), g.Label, jsonSize(g.Size), g.Registers})
	}
	return struct {
		header
		subjectJSON
		Refusals   []findingJSON   `json:"refusals"`
		NodeGroups []nodeGroupJSON `json:"node_groups"`
		Requests   []packingJSON   `json:"requests"`
		Advice     *stepJSON       `json:"advice"`
	}{newHeader(), v.subjectJSON(), v.refusalsJSON(), groups, v.packingsJSON(), v.stepJSON()}
}

func (v Containers) CSV() printer.Table {
	t := printer.NewTable("node_group", "kind", "accepted", "per_node", "limited_by", "slots_per_task",
		"requested_memory_mb", "requested_vcores", "container_memory_mb", "container_vcores", "unused_memory_mb", "unused_vcores")
	for _, k := range v.Packings {
		row := []string{k.NodeGroup, k.Request.Kind, csvVerdict(k.Accepted), csvCount(k.PerNode), k.LimitedBy, csvCount(k.SlotsPerTask)}
		t.Add(append(row, csvSizes(k.Request.Size, k.Container, k.Unused)...)...)
	}
	return t
}
