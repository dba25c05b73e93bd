package queues

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/lint"
)

func checkUnreadCapacities(p *lint.Pass) {
	for _, u := range p.Model.UnreadCapacities {
		if p.Flagged(u.Setting.Key) {
			continue
		}
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s does not get %s as it is written: %s", u.Queue.Path, strings.TrimSpace(u.Setting.Value), u.Reason),
			Remedy:  u.Remedy, Setting: u.Setting,
		})
	}
}

// checkMaximumRange covers the maximums outside 0 to 100 that Hadoop lets through.
func checkMaximumRange(p *lint.Pass) {
	for _, q := range p.Model.Queues {
		if len(q.Shares) == 0 || q.Dynamic {
			continue
		}
		s := q.Shares[0]
		outside := s.RelativeMaxCapacity > 1 || s.RelativeMaxCapacity < 0
		if !outside || s.Mode == capacity.AbsoluteMode || p.FlaggedAtLeast(s.MaxCapacity.Key, lint.Warning) {
			continue
		}
		effect := "its parent's maximum still binds it, but its limits are worked out from the larger figure"
		if s.RelativeMaxCapacity < 0 {
			effect = "Hadoop takes that as 0, so the queue gets nothing"
		}
		p.Report(lint.Finding{
			Severity: lint.Warning,
			Message:  fmt.Sprintf("the maximum-capacity of %s is %s%%, outside 0 to 100: %s", q.Path, s.MaxCapacity.Text(""), effect),
			Remedy:   "Write 100 for no maximum.",
			Setting:  *s.MaxCapacity, Changes: []capacity.Change{{Setting: *s.MaxCapacity, Value: "100"}},
		})
	}
}
