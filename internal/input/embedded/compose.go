package embedded

import (
	"cmp"
	"path/filepath"
	"strings"

	"caplint/internal/input/syntax"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// readService gives a Compose service the variables of its env_file, each under the next, and then those of its environment.
func (x *extractor) readService(n *syntax.Node, c *Config, s scope) {
	var paths []string
	for _, item := range n.All("env_file") {
		name := cmp.Or(item.Text, item.TextOf("path"))
		path := filepath.Join(filepath.Dir(x.file.Source.Path), name)
		switch env := x.envFile(path); {
		case env != nil && len(env.SiteFiles()) > 0:
			c.layOver(env)
			c.EnvFiles, paths = append(c.EnvFiles, env.source), append(paths, path)
		case env == nil && item.TextOf("required") != "false":
			c.unseen = "what " + name + " puts into"
		}
	}
	inner := extractor{file: x.file, visited: map[*syntax.Node]bool{}}
	if environment := n.Get("environment"); environment != nil {
		inner.walk(environment, s.below("environment"))
	}
	for _, own := range inner.configs {
		c.layOver(own)
	}
	// Services that take the same files and add nothing have one config between them.
	if key := strings.Join(paths, "\n"); len(inner.configs) == 0 {
		if x.plainServices[key] {
			clear(c.documents)
		}
		x.plainServices[key], c.IsEnvFile = true, len(paths) == 1
	}
}

// envFile reads a file once. It returns nil if that cannot be done.
func (x *extractor) envFile(path string) *Config {
	if c, seen := x.envFiles[path]; seen || x.file.Open == nil {
		return c
	}
	x.envFiles[path] = nil
	data, err := x.file.Open(path)
	if err != nil {
		return nil
	}
	file := &File{Source: xmlconf.DecodeText(path, data)}
	file.mask()
	c := newConfig(file, "", 0)
	if failure := c.addEnvFile(compose); failure != nil {
		return nil // The search reports it, as no config covers the file.
	}
	x.envFiles[path] = c
	return c
}

// An expansion is the way in which a tool fills in the values of environment variables.
type expansion uint8

const (
	// otherTool leaves ${NAME} and $(NAME) to the deployment. Hadoop's own variables have lower-case names with dots.
	otherTool expansion = iota
	// kubernetes is otherTool, and writes $ for $$.
	kubernetes
	// compose fills in $name and ${name}, writes $ for $$, and refuses any other ${.
	compose
	// anyEnvFile is compose, but lets Hadoop's ${a.b} pass, since docker run does.
	anyEnvFile
	// quoted text stays as it is.
	quoted
)

// expand returns the value that the container gets, or the first variable that it depends on.
func (e expansion) expand(value string) (plain, variable string, refused bool) {
	const upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"
	if e == quoted {
		return value, "", false
	}
	letters, openings := upper, "{("
	if e >= compose {
		letters, openings = upper+"abcdefghijklmnopqrstuvwxyz", "{"
	}
	var b strings.Builder
	for rest := value; ; {
		before, after, found := strings.Cut(rest, "$")
		b.WriteString(before)
		if !found {
			return b.String(), "", false
		}
		b.WriteByte('$')
		if rest = after; strings.HasPrefix(after, "$") && e != otherTool {
			rest = after[1:]
			continue
		}
		isBracketed := after != "" && strings.IndexByte(openings, after[0]) >= 0
		if isBracketed {
			after = after[1:]
		}
		tail := strings.TrimLeft(after, letters)
		name := after[:len(after)-len(tail)]
		isClosed := tail != "" && strings.IndexByte("}):-?+", tail[0]) >= 0
		switch {
		case name != "" && name[0] > '9' && (isBracketed && isClosed || !isBracketed && e >= compose):
			return value, name, false
		case isBracketed && e == compose:
			return value, "", true
		}
	}
}

func composeRefusal(key string, at xmlconf.Span) xmlconf.Problem {
	return xmlconf.Problem{
		Code: ruleid.MalformedInput, Fatal: true, Ours: true, Span: at, Key: key,
		Message: "Compose refuses this value: it takes ${ for the start of one of its own variables",
		Remedy:  "Write $${ to pass a variable on to Hadoop.",
	}
}
