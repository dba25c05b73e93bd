package view

import (
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Report is the answer of caplint report: the queues, the containers and the findings of one configuration.
type Report struct {
	Containers
	// Title heads the report, unless it is empty.
	Title    string
	Findings []lint.Finding
	Info     bool
	// Busy is the cluster under load, or nil.
	Busy *Simulation
	// Version is caplint's own.
	Version string
}

func (v Report) lint() Lint {
	return Lint{Results: []Result{{v.Subject, v.Findings}}, Info: v.Info, afterOpening: true}
}

func (v Report) Prose(p *printer.Printer) {
	if v.Title != "" {
		p.Heading("%s", v.Title)
	}
	printOpening(p, v.Subject)
	p.Heading("Queues")
	Queues{v.Subject}.tables(p)
	p.Heading("Containers")
	v.printVerdict(p)
	if p.Style.Explain {
		v.printArithmetic(p)
	} else {
		v.printTable(p)
	}
	p.Heading("Findings")
	v.lint().Prose(p)
}

func (v Report) JSON() any {
	return struct {
		header
		Lint       any `json:"lint"`
		Queues     any `json:"queues"`
		Containers any `json:"containers"`
	}{newHeader(), v.lint().JSON(), Queues{v.Subject}.JSON(), v.Containers.JSON()}
}

func (v Report) CSV() printer.Table { return Queues{v.Subject}.CSV() }
