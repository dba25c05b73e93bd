package embedded

import (
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
)

// addReply reads the JSON reply of /conf or of /ws/v1/cluster/scheduler-conf.
func (c *Config) addReply(n *syntax.Node) (found bool) {
	for _, item := range append(n.All("properties"), n.All("property")...) {
		name, value := item.Get("key", "name"), item.Get("value")
		if !name.IsScalar() || value == nil {
			continue
		}
		p := c.propertyOf(name, value)
		c.IsDump = c.IsDump || strings.HasSuffix(item.TextOf("resource"), "-default.xml")
		p.Final = item.TextOf("isFinal") == "true"
		if file := sitefile.OfDumpedKey(strings.TrimSpace(p.Name), item.TextOf("resource")); file != "" {
			c.add(file, p)
			found = found || file != capacity.CoreSite
		}
	}
	if !found {
		delete(c.documents, capacity.CoreSite)
	}
	return found
}
