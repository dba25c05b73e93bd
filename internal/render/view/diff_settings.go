package view

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/render/printer"
	"caplint/internal/secret"
)

const (
	// minus is the sign, as a hyphen would read as the start of an option.
	minus = "−"
	// longChange is the width from which the words that both values share are left out.
	longChange = 40
	// longKey is the width from which a key loses its start.
	longKey = 52
)

func needsText(needs []compare.Need) string {
	words := make([]string, len(needs))
	for i, need := range needs {
		words[i] = string(need)
	}
	return strings.Join(words, ", ")
}

func (s Subject) settingText(setting capacity.Setting) string {
	switch {
	case !setting.Exists() && !setting.Known():
		return "(unknown)"
	case !setting.Exists():
		return "(unset)"
	}
	text := s.masker().Value(setting)
	if strings.TrimSpace(text) != text && !strings.Contains(text, "\n") || text == "" {
		return `"` + text + `"`
	}
	text = strings.Join(strings.Fields(text), " ")
	if !setting.IsSet() {
		return text + " (default)"
	}
	return text
}

func (d Diff) settingTables(p *printer.Printer) {
	changed := printer.NewTable("SETTING", "~CHANGE", "~NEEDS")
	gone := printer.NewTable("SETTING", "~VALUE", "SET AT")
	defaults := printer.NewTable("SETTING", "~CHANGE")
	folded := false
	for _, s := range d.Settings {
		if d.ChangesScheduler && !p.Style.Explain && (s.File || strings.HasPrefix(s.Key, capacity.SchedulerPrefix)) {
			folded = true
			continue
		}
		if s.Gone {
			gone.Add(s.Key, d.New.settingText(s.New), s.New.Where())
			continue
		}
		key := secret.Name(s.Key)
		if strings.HasPrefix(key, capacity.SchedulerPrefix) && !p.Style.Wide {
			key = "…" + strings.TrimPrefix(key, capacity.SchedulerPrefix)
		}
		if runes := []rune(key); len(runes) > longKey && !p.Style.Wide && !p.Markdown {
			key = "…" + string(runes[len(runes)-longKey+1:])
		}
		changed.Add(key, d.changeText(s, p.Style.Wide), needsText(s.Needs))
	}
	if !slices.ContainsFunc(changed.Rows, func(row []string) bool { return row[2] != string(compare.Refresh) }) {
		changed.Columns = changed.Columns[:2] // The verdict has said it.
		for i, row := range changed.Rows {
			changed.Rows[i] = row[:2]
		}
	}
	for _, s := range d.Defaults {
		s.Old.Origin, s.New.Origin = capacity.FromFile, capacity.FromFile // The heading says that they are defaults.
		defaults.Add(s.Key, d.changeText(s, p.Style.Wide))
	}
	for i, title := range []string{"Settings", "Settings that " + d.New.Model.Release + " no longer reads", "Defaults that change"} {
		if t := []printer.Table{changed, gone, defaults}[i]; len(t.Rows) > 0 {
			p.Heading("%s", title)
			printCutTable(p, t)
		}
	}
	if folded {
		p.Paragraph(printer.Faint, "The two schedulers' own files differ throughout. --explain lists their settings.")
	}
}

// changeText gives "40 → 36", or for a list what it gains and loses. Unless whole is set, long values keep only what differs.
func (d Diff) changeText(s compare.Setting, whole bool) string {
	if s.File {
		return "the file differs"
	}
	old, next := d.Old.settingText(s.Old), d.New.settingText(s.New)
	if whole {
		return old + " → " + next
	}
	if s.Old.IsSet() && s.New.IsSet() {
		if text := listChange(s.Key, old, next); text != "" {
			return text
		}
	}
	if len(old)+len(next) > longChange {
		old, next = differingWords(old, next)
	}
	return old + " → " + next
}

// listChange gives "+growth −dev". It is "" where the values are no lists, or have nothing in common.
func listChange(key, old, next string) string {
	items := func(list string) (inOrder []string, has map[string]bool) {
		has = map[string]bool{}
		for item := range strings.SplitSeq(list, ",") {
			item = strings.TrimSpace(item)
			inOrder, has[item] = append(inOrder, item), true
		}
		return inOrder, has
	}
	oldItems, inOld := items(old)
	newItems, inNew := items(next)
	var changes []string
	// kept returns the items that the other side has too, and notes the rest.
	kept := func(list []string, inOther map[string]bool, sign string) (shared []string) {
		for _, item := range list {
			if inOther[item] {
				shared = append(shared, item)
			} else {
				changes = append(changes, sign+item)
			}
		}
		return shared
	}
	after, before := kept(newItems, inOld, "+"), kept(oldItems, inNew, minus)
	if len(after) == 0 && !strings.HasSuffix(key, ".queues") || inOld[""] != inNew[""] || strings.ContainsAny(old+next, `["`) {
		return ""
	}
	if !slices.Equal(before, after) {
		changes = append(changes, "in a new order")
	}
	return strings.Join(changes, " ")
}

// differingWords leaves out the words with which both values begin and end.
func differingWords(old, next string) (oldPart, newPart string) {
	a, b := strings.Fields(old), strings.Fields(next)
	var lead, trail string
	for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
		a, b, lead = a[1:], b[1:], "… "
	}
	for len(a) > 1 && len(b) > 1 && a[len(a)-1] == b[len(b)-1] {
		a, b, trail = a[:len(a)-1], b[:len(b)-1], " …"
	}
	return lead + strings.Join(a, " ") + trail, lead + strings.Join(b, " ") + trail
}
