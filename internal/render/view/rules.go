package view

import (
	"strings"

	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
	"caplint/rules"
)

// Rules is the answer of caplint rules.
type Rules []lint.Rule

func summaryOf(r lint.Rule) string {
	page, _ := rules.PageOf(r.ID)
	return page.Summary
}

func (v Rules) Prose(p *printer.Printer) {
	if p.Markdown {
		// The pages are ours, so their Markdown passes as it is.
		p.Raw("| Rule | Level | Mistake |")
		p.Raw("| --- | --- | --- |")
		for _, r := range v {
			p.Raw("| `" + r.ID + "` | " + r.Severity.String() + " | " + strings.ReplaceAll(summaryOf(r), "|", `\|`) + " |")
		}
		return
	}
	t := printer.NewTable("RULE", "LEVEL", "~MISTAKE")
	for _, r := range v {
		t.Add(r.ID, r.Severity.String(), strings.ReplaceAll(summaryOf(r), "`", ""))
		t.Paint(1, severityTones[r.Severity])
	}
	p.Table(t)
	p.Paragraph(printer.Faint, "%s. caplint explain RULE says why, with examples; --wide shows whole sentences.",
		figure.Plural(len(v), "rule"))
}

type ruleJSON struct {
	ID       string `json:"id"`
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
}

func jsonRule(r lint.Rule) ruleJSON { return ruleJSON{r.ID, r.Severity.String(), summaryOf(r)} }

func (v Rules) JSON() any {
	list := make([]ruleJSON, len(v))
	for i, r := range v {
		list[i] = jsonRule(r)
	}
	return struct {
		header
		Rules []ruleJSON `json:"rules"`
	}{newHeader(), list}
}

func (v Rules) CSV() printer.Table {
	t := printer.NewTable("id", "severity", "summary")
	for _, r := range v {
		t.Add(r.ID, r.Severity.String(), summaryOf(r))
	}
	return t
}

// Explain is the answer of caplint explain.
type Explain struct{ Rule lint.Rule }

func (v Explain) Prose(p *printer.Printer) {
	page, _ := rules.PageOf(v.Rule.ID)
	if p.Markdown {
		p.Raw(strings.TrimRight(page.Markdown, "\n"))
		return
	}
	p.Heading("%s (%s)", v.Rule.ID, v.Rule.Severity)
	var words []string
	flush := func() {
		if len(words) > 0 {
			p.Paragraph(printer.Normal, "%s", strings.ReplaceAll(strings.Join(words, " "), "`", ""))
		}
		words = nil
	}
	inCode := false
	for _, line := range strings.Split(page.Markdown, "\n")[1:] {
		switch {
		case strings.HasPrefix(line, "```"):
			flush()
			inCode = !inCode
			if inCode {
				p.Gap()
			}
			if _, file, named := strings.Cut(line, " "); named {
				p.Raw("  " + p.Paint(printer.Accent, file+":"))
			}
		case inCode, strings.HasPrefix(line, "|"):
			p.Raw(strings.TrimRight("    "+line, " "))
		case strings.HasPrefix(line, "#"):
			flush()
			p.Heading("%s", strings.TrimLeft(line, "# "))
		case line == "":
			flush()
		case strings.HasPrefix(line, "- "):
			flush()
			fallthrough
		default:
			words = append(words, strings.TrimSpace(line))
		}
	}
	flush()
}

func (v Explain) JSON() any {
	page, _ := rules.PageOf(v.Rule.ID)
	return struct {
		header
		ruleJSON
		Markdown string `json:"markdown"`
	}{newHeader(), jsonRule(v.Rule), page.Markdown}
}

func (v Explain) CSV() printer.Table { return Rules{v.Rule}.CSV() }
