package xmlconf

import (
	"fmt"

	"caplint/internal/ruleid"
)

// The limits on one file together with all that it includes. They are far above real use.
const (
	// MaxBytes bounds a file, and the sum of a file, its includes and its expanded entities.
	MaxBytes = 64 << 20
	// MaxProperties bounds the properties, and separately the comments, of one document.
	MaxProperties = 1_000_000

	maxDepth        = 100
	maxAttributes   = 100
	maxIncludes     = 1000
	maxIncludeDepth = 20
	maxExpansions   = 50_000
	maxEntityBytes  = 8 << 20
	maxEntityDepth  = 20
	maxProblems     = 10_000
)

// PastLimit returns caplint's refusal of an input that has more than limit of something.
func PastLimit(at Span, limit int, what string) *Problem {
	const mebibyte = 1 << 20
	amount := fmt.Sprint(limit)
	if limit >= mebibyte && limit%mebibyte == 0 {
		amount = fmt.Sprint(limit/mebibyte, " MiB of")
	}
	return &Problem{
		Code: ruleid.InputLimit, Fatal: true, Ours: true, Span: at,
		Message: fmt.Sprintf("caplint reads no more than %s %s", amount, what),
		Remedy:  "This limit is caplint's, not Hadoop's, and far above real use: check that this is the file you meant.",
	}
}

// unsupported returns caplint's refusal of something that Hadoop may well read.
func unsupported(at Span, what string) *Problem {
	return &Problem{
		Code: ruleid.InputLimit, Fatal: true, Ours: true, Span: at,
		Message: "caplint does not read " + what, Remedy: "Hadoop may read it. Write the file in plain UTF-8 XML to have it checked.",
	}
}
