package edit

import (
	"fmt"
	"path/filepath"

	"caplint/xmlconf"
)

// Contents holds files' bytes by their clean path.
type Contents map[string][]byte

// A Result holds the files that change. A new file has no entry in Before.
type Result struct{ Before, After Contents }

// Apply makes the plans' edits in memory. It fails if they overlap, or if a file's encoding lacks a character.
func Apply(plans ...Plan) (Result, error) {
	edits := map[*xmlconf.Source][]xmlconf.Edit{}
	pairs, documents := map[string][]xmlconf.Pair{}, map[string]*xmlconf.Document{}
	for _, p := range plans {
		for _, e := range p.edits {
			edits[e.Span.Source] = append(edits[e.Span.Source], e)
		}
		for _, a := range p.additions {
			pairs[a.path] = append(pairs[a.path], a.pair)
			documents[a.path] = a.document
		}
	}
	result := Result{Before: Contents{}, After: Contents{}}
	for path, d := range documents {
		if d == nil {
			result.After[path] = xmlconf.NewFile(pairs[path]...)
			continue
		}
		e, err := d.Append(pairs[path]...)
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", path, err)
		}
		edits[d.Source] = append(edits[d.Source], e)
	}
	for source, list := range edits {
		path := filepath.Clean(source.Path)
		if _, twice := result.After[path]; twice {
			return Result{}, fmt.Errorf("%s would be edited twice, as two site files include it", path)
		}
		before, err := source.Apply(nil)
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", path, err)
		}
		after, err := source.Apply(list)
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", path, err)
		}
		result.Before[path], result.After[path] = before, after
	}
	return result, nil
}
