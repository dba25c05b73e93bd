package preempt

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/internal/release"
)

const (
	switchKey   = "yarn.resourcemanager.scheduler.monitor.enable"
	policiesKey = "yarn.resourcemanager.scheduler.monitor.policies"
	// Prefix starts the policy's own keys.
	Prefix = "yarn.resourcemanager.monitor.capacity.preemption."
)

// Settings are what ProportionalCapacityPreemptionPolicy reads as it starts.
type Settings struct {
	// IntervalMS is the time between passes, and WaitMS that from a container's warning to its kill.
	IntervalMS, WaitMS int64
	// DeadZone is max_ignored_over_capacity, and PerRound total_preemption_per_round.
	DeadZone float64
	PerRound float32
	// WithinQueues is intra-queue-preemption.enabled.
	WithinQueues bool
	// Balances goes on once every queue has its guarantee, and then waits BalanceWaitMS.
	Balances      bool
	BalanceWaitMS int64

	terminationFactor float64
	conservative      bool
	// forReservations makes room on reserved nodes, and countsReserved has queues ask for what they have reserved as well.
	forReservations, countsReserved bool
	// These are intra-queue-preemption's.
	withinThreshold, withinLimit       float32
	userLimitFirst, withinConservative bool
}

// Read returns nil if nothing is ever preempted. It fails, with a sentence, for preemption that is unknown or not modelled.
func Read(c *cluster.Cluster, tree *queue.Tree) (*Settings, error) {
	if enabled, err := Enabled(c); err != nil || !enabled {
		return nil, err
	}
	if !c.Has(release.SimulatesPreemption) {
		return nil, fmt.Errorf("preemption is modelled on 2.10 and from 3.2 on, not on %s", c.Release)
	}
	r := reader{Conf: c.Conf(conf.QueueScheduler)}
	s := r.settings()
	s.Balances = s.Balances && c.Has(release.PreemptsToBalance)
	if s.IntervalMS <= 0 || s.WaitMS < 0 {
		return nil, fmt.Errorf("preemption every %d ms, with a wait of %d ms, is not modelled", s.IntervalMS, s.WaitMS)
	}
	r.refuse(conf.SchedulerPrefix + "lazy-preemption-enabled")
	if slices.ContainsFunc(tree.Queues, outranksSibling) {
		r.refuse(conf.SchedulerPrefix + "ordering-policy.priority-utilization.underutilized-preemption.enabled")
	}
	return s, r.err
}

func outranksSibling(q *queue.Queue) bool {
	return q.Parent != nil && q.Priority != q.Parent.Children[0].Priority
}

// A reader keeps the last reason for which the policy is unknown.
type reader struct {
	*conf.Conf
	err error
}

func (r *reader) settings() *Settings {
	const within, balance = "intra-queue-preemption.", "preemption-to-balance-queue-after-satisfied."
	order := r.known(r.Get(Prefix + within + "preemption-order-policy")).Text("userlimit_first")
	s := &Settings{
		IntervalMS:         number(r, "monitoring_interval", 3000, conf.Setting.Long),
		WaitMS:             number(r, "max_wait_before_kill", 15000, conf.Setting.Long),
		DeadZone:           number(r, "max_ignored_over_capacity", 0.1, conf.Setting.Double),
		PerRound:           number(r, "total_preemption_per_round", 0.1, conf.Setting.Float),
		terminationFactor:  number(r, "natural_termination_factor", 0.2, conf.Setting.Double),
		conservative:       r.flag("conservative-drf", false),
		forReservations:    r.flag("select_based_on_reserved_containers", false),
		countsReserved:     r.flag("additional_res_balance_based_on_reserved_containers", false),
		Balances:           r.flag(balance+"enabled", false),
		BalanceWaitMS:      number(r, balance+"max-wait-before-kill", 300_000, conf.Setting.Long),
		WithinQueues:       r.flag(within+"enabled", false),
		withinThreshold:    number(r, within+"minimum-threshold", 0.5, conf.Setting.Float),
		withinLimit:        number(r, within+"max-allowable-limit", 0.2, conf.Setting.Float),
		withinConservative: r.flag(within+"conservative-drf", true),
		userLimitFirst:     strings.EqualFold(order, "userlimit_first"),
	}
	if s.BalanceWaitMS <= 0 {
		s.BalanceWaitMS = s.WaitMS
	}
	return s
}

func (r *reader) known(s conf.Setting) conf.Setting {
	if !s.Known() {
		r.err = fmt.Errorf("%s (%s) has no known value", s.Key, s.Where())
	}
	return s
}

func (r *reader) flag(suffix string, fallback bool) bool {
	return r.known(r.Get(Prefix + suffix)).Bool(fallback)
}

// refuse fails the reading if a switch that is not modelled is on.
func (r *reader) refuse(key string) {
	if s := r.known(r.Get(key)); s.Bool(false) {
		r.err = fmt.Errorf("%s (%s) is not modelled", key, s.Where())
	}
}

func number[N any](r *reader, suffix string, fallback N, parse func(conf.Setting, N) (N, error)) N {
	s := r.Get(Prefix + suffix)
	n, err := parse(s, fallback)
	if err != nil {
		r.err = fmt.Errorf("%s (%s) is not a known number", s.Key, s.Where())
		return fallback
	}
	return n
}
