// Package view lays out each command's answer as prose, JSON and CSV. Its Subject masks the secrets.
package view

import "caplint/internal/render/printer"

// A View is one command's answer.
type View interface {
	// Prose writes the text and the Markdown, which differ only in what the printer makes of each block.
	Prose(p *printer.Printer)
	// JSON returns a value to encode, whose first field is "schema".
	JSON() any
	// CSV returns the rows for CSV, with raw numbers.
	CSV() printer.Table
}
