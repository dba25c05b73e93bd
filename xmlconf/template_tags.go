package xmlconf

import (
	"slices"
	"strings"
)

// A tag is a part of a template that its engine replaces.
type tag struct {
	start, end int
	kind       tagKind
}

type tagKind uint8

const (
	// output writes text that we do not have: an expression or an include.
	output tagKind = iota
	// silent writes nothing: a comment or an assignment.
	silent
	// opens starts a block whose text may be left out or repeated, and closes ends it.
	opens
	closes
	// otherBranch starts a branch with a condition of its own, and lastBranch one with none.
	otherBranch
	lastBranch
)

// A syntax is one kind of tag: its delimiters, and what the code between them does.
type syntax struct {
	opening, closing string
	kindOf           func(code string) tagKind
}

// engineSyntaxes are those of Jinja (Ansible and Salt), Go templates, and ERB and EPP (Chef and Puppet).
func engineSyntaxes() []syntax {
	return []syntax{
		{"{%", "%}", statementKind}, {"{{", "}}", actionKind}, {"<%", "%>", rubyKind},
		{"{#", "#}", func(string) tagKind { return silent }},
	}
}

// terraformSyntaxes also serve envsubst. They clash with Hadoop's own ${name}, so they count only where no other engine's do.
func terraformSyntaxes() []syntax {
	return []syntax{{"%{", "}", statementKind}, {"${", "}", func(string) tagKind { return output }}}
}

// findTags returns the text's tags in order. An opening with no end is plain text. It stops once they are too many.
func findTags(text string, syntaxes []syntax) []tag {
	syntaxes = slices.DeleteFunc(syntaxes, func(s syntax) bool { return !strings.Contains(text, s.opening) })
	var tags []tag
	raw := false
	for at := 0; at < len(text) && len(syntaxes) > 0 && len(tags) <= MaxProperties; at++ {
		i := slices.IndexFunc(syntaxes, func(s syntax) bool { return strings.HasPrefix(text[at:], s.opening) })
		if i < 0 || isEscaped(text, at) {
			continue
		}
		s := syntaxes[i]
		code, _, closed := strings.Cut(text[at+len(s.opening):], s.closing)
		if !closed {
			syntaxes = slices.Delete(syntaxes, i, i+1)
			continue
		}
		t := tag{start: at, end: at + len(s.opening) + len(code) + len(s.closing)}
		at = t.end - 1
		code = strings.Trim(code, "-+~ \t\r\n")
		switch {
		case s.opening == "{%" && (code == "raw" || code == "endraw"):
			t.kind, raw = silent, code == "raw"
		case raw, s.opening == "${" && isHadoopVariable(code):
			continue
		default:
			t.kind = s.kindOf(code)
		}
		tags = append(tags, t)
	}
	return tags
}

// isEscaped reports whether the opening is one of $${, %%{ and <%%, which write themselves less one character.
func isEscaped(text string, at int) bool {
	return strings.HasPrefix(text[at:], "<%%") || at > 0 && text[at-1] == text[at] && (text[at] == '$' || text[at] == '%')
}

// isHadoopVariable tells Hadoop's ${hadoop.tmp.dir} from ${memory} and ${var.memory}.
func isHadoopVariable(name string) bool {
	first, _, dotted := strings.Cut(name, ".")
	return dotted && slices.Contains([]string{
		"dfs", "env", "fs", "hadoop", "hbase", "hdp", "hive", "io", "java", "mapred", "mapreduce", "spark", "tez", "user", "yarn",
	}, first)
}

func firstWord(code string) string {
	return code[:len(code)-len(strings.TrimLeft(code, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))]
}

// statementKind reads a statement of Jinja or a directive of Terraform.
func statementKind(code string) tagKind {
	switch word := firstWord(code); word {
	case "if", "for", "macro", "block", "call", "filter", "with", "autoescape", "load_yaml", "load_json", "load_text":
		return opens
	case "set":
		if !strings.Contains(code, "=") {
			return opens
		}
	case "elif":
		return otherBranch
	case "else":
		return lastBranch
	case "include", "extends":
		return output
	default:
		if strings.HasPrefix(word, "end") {
			return closes
		}
	}
	return silent
}

// actionKind reads an action of a Go template, a tag of Mustache, or an expression of Jinja.
func actionKind(code string) tagKind {
	word := firstWord(code)
	hasArgument := strings.HasPrefix(code[len(word):], " ")
	variable, _, assigns := strings.Cut(code, "=")
	switch {
	case strings.HasPrefix(code, "/*"), strings.HasPrefix(code, "!"), word == "ansible_managed",
		assigns && strings.HasPrefix(code, "$") && len(strings.Fields(strings.TrimSuffix(variable, ":"))) == 1:
		return silent
	case code == "end", strings.HasPrefix(code, "/"):
		return closes
	case code == "else":
		return lastBranch
	case word == "else":
		return otherBranch
	case hasArgument && slices.Contains([]string{"if", "range", "with", "define", "block"}, word),
		strings.HasPrefix(code, "#"), strings.HasPrefix(code, "^"):
		return opens
	}
	return output
}

// rubyKind reads a tag of ERB or EPP, by how its first line starts and its last line ends.
func rubyKind(code string) tagKind {
	if strings.HasPrefix(code, "=") {
		return output
	}
	if strings.HasPrefix(code, "#") && !strings.Contains(code, "\n") {
		return silent
	}
	last := strings.TrimSpace(code[strings.LastIndexByte(code, '\n')+1:])
	if head, parameters, ok := strings.Cut(last, "|"); ok && strings.Count(parameters, "|") == 1 && strings.HasSuffix(last, "|") {
		last = strings.TrimSpace(head)
	}
	switch word := firstWord(strings.TrimLeft(code, "} ")); {
	case word == "else":
		return lastBranch
	case word == "elsif" || word == "when":
		return otherBranch
	case word == "end" || strings.HasPrefix(code, "}"):
		return closes
	case strings.HasSuffix(last, " do") || strings.HasSuffix(last, "{"),
		slices.Contains([]string{"if", "unless", "case", "for", "while", "begin"}, firstWord(last)) && !strings.HasSuffix(last, " end"):
		return opens
	}
	return silent
}
