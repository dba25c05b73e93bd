package generate

import "fmt"

// features says which features are worth using on a release. It only steers the generator toward
// configurations that start: injected faults use any feature on any release.
type features struct {
	nodeLabels, sharedLabels, resourceTypes, absolute, managedParents, repeatedNames, weights bool
}

func featuresOf(release string) features {
	var major, minor int
	_, _ = fmt.Sscanf(release, "%d.%d", &major, &minor)
	line := major*100 + minor
	return features{
		nodeLabels:     line >= 206,
		sharedLabels:   line >= 208,
		resourceTypes:  line >= 210,
		absolute:       line >= 301,
		managedParents: line >= 301,
		repeatedNames:  line >= 303,
		weights:        line >= 304, // With them came vectors, flexible auto-creation and JSON rules.
	}
}
