package view

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

func (v Queues) isFair() bool { return v.Model.Scheduler == capacity.SchedulerFair }

// sharesMemoryAlone reports whether the queue's fair share has no other resource type.
func sharesMemoryAlone(q *capacity.Queue) bool {
	return q.Fair != nil && q.Parent != nil && !q.Fair.DividesVCores
}

// fairColumns give the Fair Scheduler's own settings. A page leaves out those that no queue has.
func (st shareTable) fairColumns() []column {
	if !st.isFair() {
		return nil
	}
	number := func(f float32) string { return strings.Replace(figure.Decimal(float64(f)), "NaN", figure.Unknown, 1) }
	columns := []column{
		st.each(">WEIGHT", func(q *capacity.Queue, _ *capacity.Share) string {
			if q.Parent == nil {
				return ""
			}
			return number(q.Fair.Weight)
		}),
		st.each(">MINIMUM", func(q *capacity.Queue, _ *capacity.Share) string {
			switch least := q.Fair.Minimum; {
			case least == nil:
				return figure.Unknown
			case least.Equal(capacity.Resource{}):
				return ""
			case st.exact:
				return st.SizeText(least)
			case st.all:
				return st.ReadableSize(least)
			default:
				return figure.Memory(least.MemoryMB)
			}
		}),
		st.each(">APPS", func(q *capacity.Queue, _ *capacity.Share) string {
			if n := q.Fair.MaxRunningApps; n == nil || *n != math.MaxInt32 {
				return figure.Count(n)
			}
			return ""
		}),
	}
	if !st.all {
		return slices.DeleteFunc(columns, func(c column) bool { return strings.Join(c.cells, "") == "" })
	}
	return append(columns,
		st.each("POLICY", func(q *capacity.Queue, _ *capacity.Share) string { return cmp.Or(q.OrderingPolicy, figure.Unknown) }),
		st.eachLeaf(">AM SHARE", func(q *capacity.Queue, _ *capacity.Share) string { return number(q.Fair.MaxAMShare) }))
}

func (v Queues) fairLegend(titles map[string]bool) string {
	var parts []string
	if titles[barTitle] {
		parts = append(parts, printer.BarFull+" steady fair share, "+printer.BarShaded+" can grow.")
	}
	parts = append(parts, "Pairs are steady fair share / maximum. A queue that is created for a job takes a share too.")
	if titles["VCORES"] && slices.ContainsFunc(v.Model.Queues, sharesMemoryAlone) {
		parts = append(parts, "Only the policy drf divides vcores.")
	}
	if titles["APPS"] {
		parts = append(parts, "APPS is maxRunningApps.")
	}
	return strings.Join(parts, " ")
}

type fairJSON struct {
	Weight         *float32  `json:"weight"`
	Minimum        *sizeJSON `json:"minimum"`
	Policy         *string   `json:"policy"`
	DividesVCores  bool      `json:"divides_vcores"`
	MaxRunningApps *int      `json:"max_running_apps"`
	MaxAMShare     *float32  `json:"max_am_share"`
}

func jsonFair(q *capacity.Queue) *fairJSON {
	f := q.Fair
	return &fairJSON{
		jsonFraction(f.Weight), jsonSize(f.Minimum), orNull(q.OrderingPolicy), f.DividesVCores, q.MaxParallelApps,
		jsonFraction(f.MaxAMShare),
	}
}

// fairShareContainers counts by memory where the share has nothing else.
func fairShareContainers(m *capacity.Model, q *capacity.Queue) *int {
	share := q.Shares[0].Guaranteed
	if share != nil && sharesMemoryAlone(q) {
		share = new(m.Cluster().With(capacity.MemoryType, share.MemoryMB))
	}
	return m.MinimumContainers(share)
}
