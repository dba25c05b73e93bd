package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/recommend"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// Repackings is the answer of caplint recommend for an existing configuration.
type Repackings struct {
	Subject
	Tasks []recommend.Repacking
}

func (v Repackings) Prose(p *printer.Printer) {
	printOpening(p, v.Subject)
	if len(v.Tasks) == 0 {
		p.Paragraph(printer.Caution, "No task has a size in memory that the nodes are known to take. caplint containers says why.")
		printNotes(p, v.Model.Notes)
		return
	}
	p.Paragraph(printer.Normal, "Each row fills the nodes that the task may use with that task alone. "+
		"Idle memory is what rounding adds and what is left over.")
	t := printer.NewTable("TASK", "OPTION", ">REQUEST", ">CONTAINER", ">CONTAINERS", ">IDLE", "GAIN")
	for _, task := range v.Tasks {
		row := func(kind, option string, f recommend.Fill, gain string) {
			t.Add(kind, option, phrase.Memory(f.RequestMB), phrase.Memory(f.ContainerMB), figure.Number(f.Containers),
				fmt.Sprintf("%s (%d%%)", phrase.Memory(f.IdleMB), f.IdleMB*100/max(task.TotalMB, 1)), gain)
		}
		row(task.Kind, "now", task.Now, "")
		for i, o := range task.Options {
			row("", optionName(i), o.Fill, gainText(task.Now, o.Fill))
			t.Paint(6, printer.Good)
		}
	}
	p.Table(t)
	if !p.Markdown {
		p.Gap()
	}
	for _, task := range v.Tasks {
		switch {
		case task.Now.IdleMB == 0:
			p.List(printer.Normal, task.Kind+": ", []string{"It fills the nodes exactly."})
		case len(task.Options) == 0:
			p.List(printer.Normal, task.Kind+": ", []string{"No size from half to twice this one packs much better."})
		}
		for i, o := range task.Options {
			p.List(printer.Normal, fmt.Sprintf("%s %s: ", task.Kind, optionName(i)), v.changeTexts(o))
		}
	}
	printNotes(p, v.Model.Notes)
}

func optionName(i int) string { return string(rune('A' + i)) }

func gainText(now, then recommend.Fill) string {
	var parts []string
	if more := then.Containers - now.Containers; more > 0 {
		parts = append(parts, figure.Number(more)+" more")
	} else if more < 0 {
		parts = append(parts, figure.Number(-more)+" fewer")
	}
	if more := then.RequestMB - now.RequestMB; more > 0 {
		parts = append(parts, "each "+phrase.Memory(more)+" larger")
	} else if more < 0 {
		parts = append(parts, "each "+phrase.Memory(-more)+" smaller")
	}
	return strings.Join(parts, ", ")
}

// changeValue masks a value, which may carry the rest of a task's JVM options.
func (v Repackings) changeValue(c recommend.Setting) string {
	return v.masker().Text(c.Value, v.Model.Conf(capacity.JobClient).Get(c.Key), v.Model.Conf(capacity.TezClient).Get(c.Key))
}

func (v Repackings) changeTexts(o recommend.Option) (texts []string) {
	for _, c := range o.Changes {
		texts = append(texts, c.Key+"="+v.changeValue(c))
	}
	return texts
}

type fillJSON struct {
	RequestMB   int64 `json:"request_mb"`
	ContainerMB int64 `json:"container_mb"`
	Containers  int64 `json:"containers"`
	IdleMB      int64 `json:"idle_mb"`
}

func (v Repackings) JSON() any {
	type changeJSON struct {
		File     string `json:"file"`
		Property string `json:"property"`
		Value    string `json:"value"`
	}
	type optionJSON struct {
		fillJSON
		GainContainers int64        `json:"gain_containers"`
		GainMB         int64        `json:"gain_mb"`
		Changes        []changeJSON `json:"changes"`
	}
	type taskJSON struct {
		Kind    string       `json:"kind"`
		Nodes   int          `json:"nodes"`
		TotalMB int64        `json:"total_mb"`
		Now     fillJSON     `json:"now"`
		Options []optionJSON `json:"options"`
	}
	tasks := []taskJSON{}
	for _, task := range v.Tasks {
		options := []optionJSON{}
		for _, o := range task.Options {
			option := optionJSON{fillJSON(o.Fill), o.Containers - task.Now.Containers, task.Now.IdleMB - o.IdleMB, nil}
			for _, c := range o.Changes {
				option.Changes = append(option.Changes, changeJSON{c.File, c.Key, v.changeValue(c)})
			}
			options = append(options, option)
		}
		tasks = append(tasks, taskJSON{task.Kind, task.Nodes, task.TotalMB, fillJSON(task.Now), options})
	}
	return struct {
		header
		subjectJSON
		Refusals []findingJSON `json:"refusals"`
		Tasks    []taskJSON    `json:"tasks"`
	}{newHeader(), v.subjectJSON(), v.refusalsJSON(), tasks}
}

func (v Repackings) CSV() printer.Table {
	t := printer.NewTable("kind", "option", "request_mb", "container_mb", "containers", "idle_mb", "changes")
	for _, task := range v.Tasks {
		for i, o := range slices.Concat([]recommend.Option{{Fill: task.Now}}, task.Options) {
			name := "now"
			if i > 0 {
				name = optionName(i - 1)
			}
			t.Add(task.Kind, name, figure.Number(o.RequestMB), figure.Number(o.ContainerMB), figure.Number(o.Containers),
				figure.Number(o.IdleMB), strings.Join(v.changeTexts(o), "; "))
		}
	}
	return t
}
