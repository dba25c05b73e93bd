package fix

import (
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// otherReleases returns the releases, besides the guess, of the kind that the files are written for.
// A key that only newer ones know rules none out, since Hadoop passes over it in silence.
func otherReleases(guess *capacity.Model) []string {
	guessedMRv1, onYARN := release.Named(guess.Release).Has(release.MRv1), mentionsYARN(guess.Input.Files)
	var names []string
	for _, r := range release.All() {
		possible := r.Has(release.MRv1) && !onYARN || !r.Has(release.MRv1) && !guessedMRv1
		if possible && r.String() != guess.Release {
			names = append(names, r.String())
		}
	}
	return names
}

func mentionsYARN(files capacity.Files) bool {
	for _, d := range files {
		for i := range d.Properties {
			if name := d.Properties[i].Name; strings.HasPrefix(name, "yarn.") || name == "mapreduce.framework.name" {
				return true
			}
		}
	}
	return false
}

// couldBeFor is false of a release that refuses the files, unless the guess does too.
func couldBeFor(other, guess *capacity.Model) bool {
	return other.Loads && (other.Starts != capacity.No || guess.Starts == capacity.No)
}
