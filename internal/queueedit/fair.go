package queueedit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/apportion"
	"caplint/xmlconf"
)

func checkFairRequest(r Request) error {
	switch {
	case len(r.Add)+len(r.Remove) > 0:
		return errors.New("under the Fair Scheduler no sum has to hold: add or remove the <queue> element, and give it a share with --set")
	case r.To != nil:
		return errors.New("the Fair Scheduler has weights only; caplint convert migrates to the Capacity Scheduler")
	case r.Label != "":
		return errors.New("the Fair Scheduler has no labels")
	}
	return nil
}

// planFair changes weights, parents first, and tries them out as overrides.
func (p *planner) planFair() (Result, error) {
	var result Result
	in := p.before.Input
	in.Overrides = map[string]string{}
	for _, listed := range p.before.Queues {
		if !slices.ContainsFunc(listed.Children, func(q *capacity.Queue) bool { return p.hasTarget(q.Path) }) {
			continue
		}
		parent, _ := p.model.FindQueue(listed.Path)
		g, err := p.fairSiblings(parent)
		if err != nil {
			return Result{}, err
		}
		weights, err := p.numbersOf(g)
		if err != nil {
			return Result{}, err
		}
		for i, s := range g.all {
			if weights[i] != s.number() {
				key, value := s.path+"."+capacity.FairWeight, apportion.Text(weights[i])
				in.Overrides[key] = value
				setting := s.queue.Fair.Setting(capacity.FairWeight)
				setting.Key = key
				result.Changes = append(result.Changes, capacity.Change{Setting: setting, Value: value})
				result.Edits = append(result.Edits, weightEdit(s.queue.Fair.Element, setting, value))
			}
		}
		p.model, err = capacity.Resolve(in)
		if err != nil {
			return Result{}, err
		}
	}
	result.Model, result.Notes = p.model, p.notes
	if p.model.Starts == capacity.No {
		return result, nil
	}
	return result, p.verify(p.before)
}

func (p *planner) fairSiblings(parent *capacity.Queue) (siblings, error) {
	g := siblings{parent: parent, whole: parent.Shares[0], mode: capacity.WeightMode}
	for _, q := range parent.Children {
		s := sibling{path: q.Path, queue: q, share: capacity.Share{Mode: capacity.WeightMode, Weight: q.Fair.Weight}, kept: p.kept[q.Path]}
		if share, has := p.targets[q.Path]; has {
			s.target = &share
		}
		switch {
		case !q.Fair.Setting(capacity.FairWeight).Known():
			return g, fmt.Errorf("the weight of %s is unknown: it needs rendering or a variable", q.Path)
		case q.Fair.Element == nil && s.target != nil:
			return g, fmt.Errorf("%s has no <queue> element to hold a weight: declare it first", q.Path)
		case q.Fair.Element == nil:
			s.undeclared = true
		}
		g.all = append(g.all, s)
	}
	return g, nil
}

// weightEdit replaces a queue's weight, or writes one as its first element.
func weightEdit(queue *xmlconf.Element, weight capacity.Setting, value string) xmlconf.Edit {
	if weight.Property != nil {
		return xmlconf.Edit{Span: weight.Property.ValueSpan, Text: value}
	}
	tag, element := queue.Tag, "<weight>"+value+"</weight>"
	if tag == queue.EndTag {
		return xmlconf.Edit{Span: tag, Text: strings.TrimRight(tag.Content(), "/> \t") + ">" + element + "</" + queue.Name + ">"}
	}
	rest := tag.Source.Text[tag.End:]
	space := rest[:len(rest)-len(strings.TrimLeft(rest, " \t\r\n"))]
	return xmlconf.Edit{Span: xmlconf.Span{Source: tag.Source, Start: tag.End, End: tag.End}, Text: space + element}
}
