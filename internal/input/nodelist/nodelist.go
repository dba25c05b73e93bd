// Package nodelist turns the ResourceManager's list of nodes into node groups.
package nodelist

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

const maxResourceTypes = 100

// Parse reads a reply of /ws/v1/cluster/nodes, in JSON or XML, and groups the nodes that are alike.
// It leaves out those on which the scheduler places nothing, such as lost and unhealthy ones.
func Parse(source *xmlconf.Source) ([]capacity.Nodes, error) {
	nodes, err := parseNodes(source)
	if err != nil {
		return nil, err
	}
	var groups []capacity.Nodes
	index := map[string]int{}
	for i, n := range nodes {
		if state := n.TextOf("state"); state != "RUNNING" && state != "NEW" && state != "" {
			continue
		}
		group, err := readNode(n)
		if err != nil {
			return nil, fmt.Errorf("%s: node %d %w", source.Path, i+1, err)
		}
		key := group.Label + " " + group.Size.String()
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, group)
		}
		groups[index[key]].Count++
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("%s: it lists no running node; expected the reply of /ws/v1/cluster/nodes", source.Path)
	}
	return groups, nil
}

func parseNodes(source *xmlconf.Source) ([]*syntax.Node, error) {
	if strings.HasPrefix(strings.TrimSpace(source.Text), "<") {
		if strings.Count(source.Text, "<") > syntax.MaxValues {
			return nil, fmt.Errorf("%s: %w", source.Path, xmlconf.PastLimit(xmlconf.Span{}, syntax.MaxValues, "tags in a list of nodes"))
		}
		root, err := syntax.ParseXML(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Path, err)
		}
		return root.Get("nodes").All("node"), nil
	}
	roots, failure := syntax.ParseJSON(source)
	if failure != nil {
		return nil, fmt.Errorf("%s:%d: %w", source.Path, failure.Span.Position().Line, failure)
	}
	var nodes []*syntax.Node
	for _, root := range roots {
		nodes = append(append(nodes, root.Get("nodes").All("node")...), root.All("node")...)
	}
	return nodes, nil
}

// readNode takes the size from totalResource, which 2.x lacks, or else adds what is used to what is free.
func readNode(n *syntax.Node) (group capacity.Nodes, err error) {
	add := func(name string, amounts ...*syntax.Node) {
		for _, amount := range amounts {
			if amount == nil {
				continue
			}
			value, parseErr := strconv.ParseInt(amount.Text, 10, 48)
			group.Size = group.Size.With(name, group.Size.Get(name)+value)
			if parseErr != nil {
				err = fmt.Errorf("has an amount of %s that is not a whole number", name)
			}
		}
	}
	parts := []*syntax.Node{n.Get("totalResource")}
	if parts[0] != nil {
		add(capacity.MemoryType, parts[0].Get("memory"))
		add(capacity.VCoresType, parts[0].Get("vCores"))
	} else {
		parts = []*syntax.Node{n.Get("usedResource"), n.Get("availableResource")}
		add(capacity.MemoryType, n.Get("usedMemoryMB"), n.Get("availMemoryMB"))
		add(capacity.VCoresType, n.Get("usedVirtualCores"), n.Get("availableVirtualCores"))
	}
	for _, part := range parts {
		resources := part.Get("resourceInformations").All("resourceInformation")
		if len(resources) > maxResourceTypes {
			return group, fmt.Errorf("has more than %d resource types", maxResourceTypes)
		}
		for _, resource := range resources {
			name := resource.TextOf("name")
			if name != capacity.MemoryType && name != capacity.VCoresType && resource.TextOf("value") != "0" {
				add(name, resource.Get("value"))
			}
		}
	}
	if labels := n.All("nodeLabels"); len(labels) > 0 {
		group.Label = labels[0].Text
	}
	if err == nil && (group.Size.MemoryMB <= 0 || group.Size.VCores < 0) {
		err = errors.New("has no size: expected totalResource, or usedMemoryMB and availMemoryMB")
	}
	return group, err
}
