package embedded

import "caplint/internal/input/syntax"

func (c *Config) addEMR(file string, properties *syntax.Node) {
	d := c.document(file)
	d.Partial = true
	d.Notes = []string{"EMR sets node sizes, task sizes and allocation bounds by instance type. " +
		"Where this file does not, Hadoop's defaults are used: give the real ones with --nodes and -D."}
	for key, value := range properties.Entries {
		c.add(file, c.propertyOf(key, value))
	}
}
