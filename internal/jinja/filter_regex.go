package jinja

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// compile takes a pattern only where Go and Python agree on what it matches in the text.
func (c *call) compile(pattern, text string, ignoreCase bool) *regexp.Regexp {
	c.spend(200 + 20*len(pattern))
	c.spendText(len(pattern)*(1+100*strings.Count(pattern, "{")), len(text))
	differs := strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) ||
		slices.ContainsFunc([]string{"[:", "{,", `\z`, `\p`, `\Q`}, func(part string) bool { return strings.Contains(pattern, part) })
	if ignoreCase {
		pattern = "(?i)" + pattern
	}
	re, err := regexp.Compile(pattern)
	if err != nil || differs {
		panic(unsupported("such a regular expression"))
	}
	return re
}

func regexFilter(c *call, name string) (Value, bool) {
	switch name {
	case "regex_replace":
		text, replacement := c.text(c.in), c.str(c.optional(1, "replacement", ""))
		re := c.compile(c.str(c.arg(0, "pattern")), text, c.flag(2, "ignorecase"))
		return Of(c.substitute(re, text, replacement)), true
	case "regex_findall":
		text := c.text(c.in)
		re := c.compile(c.str(c.arg(0, "regex")), text, false)
		if re.NumSubexp() > 1 || re.MatchString("") || strings.Contains(re.String(), `\b`) {
			panic(unsupported("such a regular expression"))
		}
		var found []string
		for _, match := range re.FindAllStringSubmatch(text, -1) {
			c.spendText(1, len(text))
			found = append(found, match[len(match)-1])
		}
		return Strings(found), true
	case "regex_search":
		text := c.text(c.in)
		match := c.compile(c.str(c.arg(0, "regex")), text, c.flag(byName, "ignorecase")).FindStringIndex(text)
		if match == nil {
			return Value{}, true
		}
		return Of(text[match[0]:match[1]]), true
	}
	return Value{}, false
}

// substitute is re.sub. That also takes an empty match right after another, as "(.*)" has at the end, and Go does not.
func (c *call) substitute(re *regexp.Regexp, text, replacement string) string {
	var out strings.Builder
	end := 0
	matches := re.FindAllStringSubmatchIndex(text, -1)
	c.spendText(len(matches), len(text))
	for _, match := range matches {
		out.WriteString(text[end:match[0]])
		out.WriteString(c.expand(replacement, text, match))
		end = match[1]
	}
	out.WriteString(text[end:])
	pattern := strings.TrimPrefix(re.String(), "(?i)")
	anchored := strings.HasPrefix(pattern, "^") && !strings.Contains(pattern, "|") && !strings.Contains(pattern, "*?")
	canBeEmpty := re.MatchString("") || strings.Contains(pattern, `\b`) || strings.Contains(pattern, `\B`)
	switch {
	case !canBeEmpty || anchored && !strings.Contains(pattern, "??") || pattern == "$":
	case slices.Contains([]string{"(.*)", "(.*)$", ".*"}, pattern) && text != "":
		out.WriteString(c.expand(replacement, "", make([]int, len(matches[0]))))
	default:
		panic(unsupported("a regular expression that can match nothing"))
	}
	return out.String()
}

// expand puts a match's groups where the replacement has \1 or \g<1>.
func (c *call) expand(replacement, text string, match []int) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(replacement, `\`)
		c.spendText(1, len(before)+len(text)+bytesPerStep)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		replacement = strings.TrimLeft(after, "0123456789")
		number := after[:len(after)-len(replacement)]
		if named, ok := strings.CutPrefix(after, "g<"); ok {
			number, replacement, _ = strings.Cut(named, ">")
		}
		group, err := strconv.Atoi(number)
		if err != nil || len(number) > 1 || strings.HasPrefix(after, "0") || 2*group >= len(match) {
			panic(unsupported("such a replacement"))
		}
		if match[2*group] >= 0 {
			out.WriteString(text[match[2*group]:match[2*group+1]])
		}
	}
}
