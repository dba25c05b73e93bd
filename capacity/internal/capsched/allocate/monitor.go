package allocate

import (
	"fmt"
	"slices"
	"time"

	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/resource"
)

const (
	// leastQuietPasses is how many passes in a row must kill and change nothing before preemption counts as done.
	leastQuietPasses = 20
	// MaxWaitPasses is the most monitoring intervals that a container's wait for its kill may span.
	MaxWaitPasses = 500
	// MaxPasses is the most passes of the policy after one arrival.
	MaxPasses = 10_000
)

// A monitor runs the preemption policy on a simulation, by a clock of its own.
type monitor struct {
	policy *preempt.Policy
	nowMS  int64
	// quietPasses is enough for any warning to become a kill.
	quietPasses int
	// selection is the policy's as of selectedVersion, and changed lists the leaves that have changed since.
	selection       preempt.Selection
	selectedVersion int
	changed         []*QueueState
}

// A Loss is what preemption took from one application while the cluster settled.
type Loss struct {
	App             *App
	Containers, AMs int
	First, Last     time.Duration
	// Recurs is set if it went on losing after the last new holdings.
	Recurs bool
}

// A Settlement is what preemption did while the cluster settled.
type Settlement struct {
	Losses []Loss
	// Endless is set if the killing led only to holdings that were seen before.
	Endless bool
}

// Then joins a settlement with the one that follows it, whose times then count from the first one's last kill.
func (first Settlement) Then(second Settlement) Settlement {
	var elapsed time.Duration
	for _, loss := range first.Losses {
		elapsed = max(elapsed, loss.Last)
	}
	for _, loss := range second.Losses {
		loss.First, loss.Last = loss.First+elapsed, loss.Last+elapsed
		first.Losses = append(first.Losses, loss)
	}
	first.Endless = second.Endless
	return first
}

// Preempt turns preemption on. Call it before the first application arrives.
func (s *Simulation) Preempt(settings *preempt.Settings) error {
	passes := settings.WaitMS / settings.IntervalMS
	if passes > MaxWaitPasses {
		return fmt.Errorf("max_wait_before_kill spans %d monitoring intervals, and caplint simulates at most %d", passes, MaxWaitPasses)
	}
	quiet := max(leastQuietPasses, int(2*settings.WaitMS/settings.IntervalMS)+2)
	s.monitor = &monitor{policy: preempt.New(s.Cluster, s.tree, settings), quietPasses: quiet}
	return nil
}

// Settle plays heartbeats, and passes of the preemption policy if it is on, until the killing stops or only repeats itself.
func (s *Simulation) Settle() (Settlement, error) {
	var result Settlement
	s.Heartbeats()
	m := s.monitor
	if m == nil || len(s.apps) == 0 {
		return result, nil
	}
	start, seen, lossOf := m.nowMS, map[uint64]bool{s.holdings: true}, map[int]int{}
	for passes, quiet, stale := 0, 0, 0; quiet < m.quietPasses; passes++ {
		if passes == MaxPasses {
			return result, fmt.Errorf("preemption still leads to new holdings after %d passes, which is as far as caplint goes", MaxPasses)
		}
		before, version := s.holdings, s.version
		victims := s.pass()
		quiet++
		stale++
		if len(victims) > 0 || s.holdings != before {
			quiet = 0
			s.recordLosses(&result, lossOf, victims, time.Duration(m.nowMS-start)*time.Millisecond)
			if !seen[s.holdings] {
				seen[s.holdings], stale = true, 1
			}
		}
		if stale > 3*m.quietPasses && quiet == 0 {
			result.Endless = true
			for i := range result.Losses {
				result.Losses[i].Recurs = result.Losses[i].Last.Milliseconds() > m.nowMS-start-int64(stale-1)*m.policy.IntervalMS
			}
			break
		}
		if m.selection.IsEmpty() && s.version == version && s.reservations == 0 && !s.everyHeartbeat {
			m.nowMS += int64(m.quietPasses-quiet) * m.policy.IntervalMS
			break
		}
	}
	return result, nil
}

func (s *Simulation) recordLosses(into *Settlement, lossOf map[int]int, victims []*preempt.Container, at time.Duration) {
	for _, c := range victims {
		i, known := lossOf[c.App]
		if !known {
			i, lossOf[c.App] = len(into.Losses), len(into.Losses)
			into.Losses = append(into.Losses, Loss{App: s.apps[c.App], First: at})
		}
		loss := &into.Losses[i]
		loss.Last = at
		if c.AM {
			loss.AMs++
		} else {
			loss.Containers++
		}
	}
}

// PolicyThrows reports whether the latest pass of the preemption policy ended in an exception.
func (s *Simulation) PolicyThrows() bool { return s.monitor != nil && s.monitor.selection.Throws }

// Swing plays on where killing never ends, and calls sample after each pass.
func (s *Simulation) Swing(sample func()) {
	for range 3 * s.monitor.quietPasses {
		s.pass()
		sample()
	}
}

// pass advances the clock by one interval, runs the policy, and lets the nodes heartbeat. It returns what was killed.
func (s *Simulation) pass() []*preempt.Container {
	m := s.monitor
	m.nowMS += m.policy.IntervalMS
	if m.selectedVersion != s.version || s.everyHeartbeat {
		m.selection, m.selectedVersion = m.policy.Select(s.snapshot()), s.version
	}
	victims := m.policy.Victims(m.selection, m.nowMS)
	for _, c := range m.selection.Reservations {
		if c.Reserved {
			s.unreserve(s.nodes[c.Node].keptFor, c)
		}
	}
	victims = slices.DeleteFunc(victims, func(c *preempt.Container) bool { return !s.kill(c) })
	for _, c := range victims {
		if c.AM {
			s.endAttempt(s.apps[c.App])
		}
	}
	for _, c := range victims {
		if c.AM {
			s.resetAttempt(s.apps[c.App])
			s.startAttempt(s.apps[c.App])
		}
	}
	s.Heartbeats()
	return victims
}

// kill mirrors completedContainer. It reports false for a container that was only reserved.
func (s *Simulation) kill(c *preempt.Container) bool {
	app := s.apps[c.App]
	d := &app.task
	i, running := slices.BinarySearchFunc(app.tasks, c, bySerial)
	switch {
	case running:
		app.tasks = slices.Delete(app.tasks, i, i+1)
	case c == app.amContainer:
		d, app.amContainer = &app.am, nil
	case c.Reserved:
		s.unreserve(s.nodes[c.Node].keptFor, c)
		return false
	default:
		return false
	}
	s.hold(d, c.Node, c.Size, -1)
	s.charge(app, c.Partition, resource.Times(c.Size, -1))
	s.releases++
	s.toAsk = append(s.toAsk, app)
	return true
}

// endAttempt mirrors CapacityScheduler.doneApplicationAttempt, for an application that has lost its ApplicationMaster.
func (s *Simulation) endAttempt(app *App) {
	q := app.queue
	for len(app.tasks) > 0 {
		s.kill(app.tasks[len(app.tasks)-1])
	}
	for _, d := range []*demand{&app.am, &app.task} {
		for len(d.reservations) > 0 {
			s.unreserve(d, d.reservations[0])
		}
	}
	if app.task.pending > 0 {
		s.countPending(&app.task, 0)
	}
	s.reorder(q)
	app.stage, q.active = parked, slices.DeleteFunc(q.active, func(other *App) bool { return other == app })
	s.chargeAMShare(app, -1)
	s.countRunnable(app, -1)
	if app.user.applications == 0 {
		q.removeUser(app.user)
	}
	q.lastActivation.tried = 0
	s.activateWaiting(q)
	s.parked = slices.DeleteFunc(s.parked, s.unpark)
}
