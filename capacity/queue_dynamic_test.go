package capacity

import (
	"fmt"
	"strings"
	"testing"
)

const flexibleKey = ".auto-queue-creation-v2."

func TestCreatedQueueSettings(t *testing.T) {
	for _, c := range []struct {
		name, settings, path string
		want                 map[string]string // by releases
	}{
		{"managed template",
			oneManaged + "root.m.leaf-queue-template.capacity=20 ; root.m.leaf-queue-template.user-limit-factor=3", "root.m.kim",
			map[string]string{"3.1-": "factor 3, AM 0.1, 1000 applications"}},
		{"settings for all queues", oneManaged + "root.m.leaf-queue-template.capacity=20 ; .maximum-am-resource-percent=0.5", "root.m.kim",
			map[string]string{"3.1-3.3": "factor 1, AM 0.1, 1000 applications", "3.4.1-": "factor 1, AM 0.5, 1000 applications"}},
		{"a managed leaf's own keys", oneManaged +
			"root.m.kim.maximum-applications=7 ; root.m.kim.user-limit-factor=2 ; root.m.leaf-queue-template.user-limit-factor=3",
			"root.m.kim", map[string]string{"3.1-3.3": "factor 3, AM 0.1, 0 applications", "3.4.1-": "factor 3, AM 0.1, 7 applications"}},
		{"dotted user", oneManaged + "root.m.leaf-queue-template.capacity=20", "root.m.kim.lee",
			map[string]string{"3.1-3.3": "factor 1, AM 0.1, 1000 applications"}},
		{"flexible defaults", oneFlexible + ".maximum-am-resource-percent=0.5", "root.f.kim",
			map[string]string{"3.4.1-": "factor -1, AM 1, 5000 applications"}},
		{"a leaf template beats a nearer one for all", oneFlexible + "root.f" + flexibleKey + "template.user-limit-factor=2 ; " +
			"root.*" + flexibleKey + "leaf-template.user-limit-factor=3",
			"root.f.kim", map[string]string{"3.4.1-": "factor 3, AM 1, 5000 applications"}},
		{"own factor shuts the template out", oneFlexible + "root.f" + flexibleKey + "template.user-limit-factor=2 ; " +
			"root.f.kim.user-limit-factor=3 ; root.f.kim.maximum-applications=7",
			"root.f.kim", map[string]string{"3.4.1-": "factor -1, AM 1, 7 applications"}},
		{"two levels", oneFlexible + "root.f" + flexibleKey +
			"template.maximum-applications=7 ; root.f.*" + flexibleKey + "template.maximum-am-resource-percent=0.3",
			"root.f.team.kim", map[string]string{"3.4.1-": "factor -1, AM 0.3, 5000 applications"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for releases, want := range c.want {
				for _, name := range queueReleases(t, releases) {
					m := resolveQueueCase(t, name, c.settings, queueCluster(false)...)
					grown, q, refusal := m.withDynamicQueue(c.path)
					if refusal != nil {
						t.Fatalf("%s: %s", name, refusal.Message)
					}
					percent, _ := grown.AMPercent(q, "")
					if got := fmt.Sprintf("factor %v, AM %v, %s applications",
						q.UserLimitFactor, percent, figureText(q.MaxApplications)); got != want {
						t.Errorf("%s: got %s, want %s", name, got, want)
					}
					if old, _ := m.FindQueue(c.path); old != nil || len(m.Queues) != 3 || len(m.Queues[2].Children) != 0 {
						t.Errorf("%s: the first model has changed", name)
					}
				}
			}
		})
	}
}

func TestCreatedQueuesAddUp(t *testing.T) {
	m := resolveQueueCase(t, "3.4.1", oneFlexible+"root.f"+flexibleKey+"max-queues=2", queueCluster(false)...)
	m, _, _ = m.withDynamicQueue("root.f.kim")
	m, lee, _ := m.withDynamicQueue("root.f.lee")
	if kim, _ := m.FindQueue("kim"); kim.Shares[0].AbsoluteCapacity != 0.25 || lee.Shares[0].AbsoluteCapacity != 0.25 {
		t.Errorf("kim has %v and lee %v, want a quarter each", kim.Shares[0].AbsoluteCapacity, lee.Shares[0].AbsoluteCapacity)
	}
	if _, _, refusal := m.withDynamicQueue("root.f.max"); refusal == nil {
		t.Error("a third queue was created")
	}
}

func TestCreationRefusals(t *testing.T) {
	for _, c := range []struct {
		name, settings, path, key string
		// foreseen is set if no leaf at all can be created.
		foreseen bool
	}{
		{"no such parent", oneFlexible + "root.a.priority=1", "root.a.kim", "root.queues", false},
		{"too deep", oneFlexible + "root.a.priority=1", "root.f.x.y.z", "root.f" + flexibleKey + "maximum-queue-depth", false},
		{"no depth", oneFlexible + flexibleKey + "maximum-queue-depth=0", "root.f.kim", flexibleKey[1:] + "maximum-queue-depth", true},
		{"percentages", oneFlexible + "root.f.queues=b ; root.f.b.capacity=100", "root.f.kim", "root.f" + flexibleKey + "enabled", true},
		{"no room", oneManaged + "root.m.auto-create-child-queue.max-queues=0",
			"root.m.kim", "root.m.auto-create-child-queue.max-queues", true},
		{"no capacity left", oneManaged + "root.m.queues=b ; root.m.b.capacity=100 ; root.m.leaf-queue-template.capacity=1 ; " +
			"root.m.auto-create-child-queue.fail-on-exceeding-parent-capacity=true",
			"root.m.kim", "root.m.auto-create-child-queue.fail-on-exceeding-parent-capacity", true},
		{"bad template", oneManaged + "root.m.leaf-queue-template.ordering-policy=drf",
			"root.m.kim", "root.m.leaf-queue-template.ordering-policy", true},
		{"bad wildcard template", oneFlexible + "root.*" + flexibleKey + "template.maximum-applications=x", "root.f.kim",
			"root.*" + flexibleKey + "template.maximum-applications", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := resolveQueueCase(t, "3.4.1", c.settings, queueCluster(false)...)
			_, q, refusal := m.withDynamicQueue(c.path)
			if q != nil || refusal == nil || refusal.Effect != StopsJob ||
				strings.TrimPrefix(refusal.Setting.Key, SchedulerPrefix) != c.key {
				t.Fatalf("got %v and %+v", q, refusal)
			}
			if foreseen := m.CreationRefusals(); c.foreseen != (len(foreseen) == 1 && foreseen[0].Setting.Key == refusal.Setting.Key) {
				t.Errorf("foreseen: %+v", foreseen)
			}
			if m.Starts != Yes || len(m.Refusals) > 0 {
				t.Errorf("start-up is refused: %+v", m.Refusals)
			}
		})
	}
}

// withDynamicQueue auto-creates the leaf at path, whatever the placement rules say.
func (m *Model) withDynamicQueue(path string) (*Model, *Queue, *Refusal) {
	s, r := m.master.Capacity().WithDynamicQueue(path)
	if r != nil {
		return m, nil, r
	}
	grown := *m.master
	grown.Scheduler = s
	return newModel(&grown), s.Queues().AtPath(path), nil
}
