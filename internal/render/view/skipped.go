package view

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/render/printer"
)

type skippedJSON struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// distinctFiles keeps each file once, with its first reason.
func distinctFiles(files []capacity.SkippedFile) []capacity.SkippedFile {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(files), func(f capacity.SkippedFile) bool {
		repeat := seen[f.File]
		seen[f.File] = true
		return repeat
	})
}

func jsonSkipped(files []capacity.SkippedFile) []skippedJSON {
	list := []skippedJSON{}
	for _, f := range distinctFiles(files) {
		list = append(list, skippedJSON{f.File, f.Reason})
	}
	return list
}

// shownSkipped is how many files that were not read are named, unless the style is wide.
const shownSkipped = 5

// printSkipped names the files that bear on the answer and were not read, each once.
func printSkipped(p *printer.Printer, files ...[]capacity.SkippedFile) {
	var lines []string
	for _, f := range distinctFiles(slices.Concat(files...)) {
		lines = append(lines, f.File+": "+f.Reason+".")
	}
	if more := len(lines) - shownSkipped; more > 1 && !p.Style.Wide {
		lines = append(lines[:shownSkipped], fmt.Sprintf("and %d more (show with --wide)", more))
	}
	if len(lines) > 0 && !p.Markdown {
		p.Gap()
	}
	p.List(printer.Caution, "Not read: ", lines)
}
