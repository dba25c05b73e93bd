package view

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/render/printer"
	"caplint/internal/secret"
)

type changeJSON struct {
	// Kind is setting, default, cluster, queue or container.
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	// Where is the partition of a queue or of the cluster, or a container's node group.
	Where *string `json:"where"`
	Field string  `json:"field"`
	Old   any     `json:"old"`
	New   any     `json:"new"`
	Needs string  `json:"needs"`
	// Indirect marks a queue whose own settings did not change.
	Indirect bool `json:"indirect"`
}

func (s Subject) settingJSON(setting capacity.Setting) any {
	if !setting.Exists() {
		return nil
	}
	return s.masker().Value(setting)
}

func (d Diff) changes() []changeJSON {
	changes := []changeJSON{}
	for i, s := range slices.Concat(d.Settings, d.Defaults) {
		c := changeJSON{
			Kind: "setting", Subject: secret.Name(s.Key), Field: "value",
			Old: d.Old.settingJSON(s.Old), New: d.New.settingJSON(s.New), Needs: needsText(s.Needs),
		}
		if i >= len(d.Settings) {
			c.Kind = "default"
		} else if s.Gone {
			c.Field, c.Old, c.New = "read", true, false
		}
		changes = append(changes, c)
	}
	for i, kind := range []string{"cluster", "queue", "container"} {
		for _, row := range [][]compare.Row{d.Cluster, d.Queues, d.Containers}[i] {
			figures := row.Figures
			if row.Added || row.Removed {
				figures = slices.Concat([]compare.Figure{{Field: "exists", Old: row.Removed, New: row.Added}}, figures)
			}
			for _, f := range figures {
				if f.Changed() {
					changes = append(changes, changeJSON{
						kind, row.Subject, &row.Where, f.Field, f.Old, f.New, needsText(row.Needs), row.Indirect,
					})
				}
			}
		}
	}
	return changes
}

func (d Diff) JSON() any {
	return struct {
		header
		Refreshes *bool          `json:"refreshes"`
		Starts    *bool          `json:"starts"`
		Old       subjectJSON    `json:"old"`
		New       subjectJSON    `json:"new"`
		Needs     []compare.Need `json:"needs"`
		Steps     []string       `json:"steps"`
		Findings  []findingJSON  `json:"findings"`
		Gone      int            `json:"findings_gone"`
		Changes   []changeJSON   `json:"changes"`
		Notes     []string       `json:"notes"`
		Unread    []string       `json:"unread"`
	}{newHeader(), jsonVerdict(d.Refresh.Accepted), jsonVerdict(d.New.Model.Starts), d.Old.subjectJSON(), d.New.subjectJSON(),
		orEmpty(d.Needs()), orEmpty(d.steps()), d.New.findingsJSON(d.Findings), d.Gone, d.changes(), orEmpty(d.notes()),
		orEmpty(d.Unread)}
}

func (d Diff) CSV() printer.Table {
	cell := func(value any) string {
		if value == nil {
			return ""
		}
		return fmt.Sprint(value)
	}
	t := printer.NewTable("kind", "subject", "where", "field", "old", "new", "needs", "indirect")
	for _, c := range d.changes() {
		where := ""
		if c.Where != nil {
			where = *c.Where
		}
		t.Add(c.Kind, c.Subject, where, c.Field, cell(c.Old), cell(c.New), c.Needs, cell(c.Indirect))
	}
	return t
}
