package xmlconf

import (
	"cmp"
	"fmt"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

// A shapeChecker reports well-formed markup that Hadoop reads otherwise than it looks.
type shapeChecker struct {
	*parseState
	frames []shapeFrame
	// hash is where a # or // stands, if it is all that precedes the next tag on its line.
	hash Span
}

// A shapeFrame is an open element, and what has been seen in it.
type shapeFrame struct {
	local string
	role  role
	// inProperty is set below a <property>, and inField below a <name>, <value> or <final>.
	inProperty, inField bool
	// names and values count the children of those names; key is the text of the last <name>.
	names, values int
	key           string
	// unknownChild is the first child that has text and that Hadoop does not know.
	unknownChild string
	// text is the first text that is not blank; nodes counts runs of text, CDATA sections and elements.
	text            string
	nodes           int
	inText          bool
	hasChild        bool
	hasCDATA        bool
	hasDescription  bool
	hasProperties   bool
	reportedText    bool
	problemsAtStart int
}

func (c *shapeChecker) open(e *element) error {
	own := shapeFrame{local: e.local, problemsAtStart: len(c.document.Problems)}
	if len(c.frames) > 0 {
		parent := &c.frames[len(c.frames)-1]
		own.role = parent.role.ofChild(e.name)
		own.inProperty = parent.inProperty || parent.local == "property"
		own.inField = parent.inField || isField(parent.local)
		parent.hasChild, parent.inText = true, false
		parent.nodes++
	} else if e.local != "configuration" && c.Dialect == Streaming {
		own.role = container.ofChild(e.local)
	}
	if c.hash.Source != nil && e.local == "property" {
		c.report(Problem{
			Code: ruleid.HashComment, Span: c.hash,
			Message: "this does not start a comment in XML, so Hadoop still reads the property after it",
			Remedy:  "Put the property between <!-- and -->, or delete it.",
		})
	}
	c.hash = Span{}
	c.frames = append(c.frames, own)
	return nil
}

func (c *shapeChecker) characters(text string, at Span, kind textKind) error {
	own := &c.frames[len(c.frames)-1]
	if kind != plainText || !own.inText {
		own.nodes++
	}
	own.inText = kind == plainText
	if isBlank(text) {
		return nil
	}
	own.hasCDATA = own.hasCDATA || kind == cdataText
	if own.text == "" {
		own.text = text
	}
	if !own.inField && (own.role == container || own.local == "property" || own.local == "configuration") {
		c.checkStrayText(own, text, trimSpan(at))
	}
	return nil
}

func (c *shapeChecker) checkStrayText(own *shapeFrame, text string, at Span) {
	if start, _ := findPlaceholder(text); start >= 0 {
		c.document.Placeholders = append(c.document.Placeholders, at)
		return
	}
	if last := strings.Trim(text[strings.LastIndexByte(text, '\n')+1:], " \t"); last != "" && strings.Trim(last, "#/") == "" {
		c.hash = Span{at.Source, max(at.End-len(last), at.Start), at.End}
	}
	// A run of # lines is one mistake, and so is a run of no-break spaces from a web page.
	commentedOut := strings.Trim(text, "#/ \t\n\u00a0\u3000") == ""
	if commentedOut && (c.hash.Source != nil || own.inProperty || own.local == "property") || own.reportedText {
		return
	}
	own.reportedText = true
	c.report(Problem{
		Code: ruleid.StrayText, Span: at, Message: fmt.Sprintf("Hadoop ignores text that stands directly in <%s>", own.local),
		Remedy: "Put it in a <!-- comment -->, or delete it.",
	})
}

func (c *shapeChecker) close(e *element, _ Span) error {
	own := &c.frames[len(c.frames)-1]
	parent := &shapeFrame{}
	if len(c.frames) > 1 {
		parent = &c.frames[len(c.frames)-2]
	}
	switch {
	case own.inField:
	case isField(own.local):
		c.checkField(e, own, parent)
	case own.local == "property":
		c.checkProperty(e, own, parent)
		own.hasProperties = true
	default:
		c.checkOther(e, own, parent)
	}
	parent.hasProperties = parent.hasProperties || own.hasProperties
	c.frames = c.frames[:len(c.frames)-1]
	return nil
}

func (c *shapeChecker) reportAt(e *element, code, key, message, remedy string) {
	c.report(Problem{Code: code, Span: e.tag, Key: key, Message: message, Remedy: remedy})
}

func (c *shapeChecker) checkField(e *element, own, parent *shapeFrame) {
	switch own.local {
	case "name":
		parent.names++
		if own.text != "" {
			parent.key = jvm.Trim(own.text)
		}
	case "value":
		parent.values++
	case "final":
		if text := strings.ToLower(jvm.Trim(own.text)); own.text != "true" && text != "" && text != "false" {
			c.reportAt(e, ruleid.IgnoredElement, parent.key, "<final> counts only if it holds exactly true, so this property is not final",
				"Write <final>true</final>.")
		}
		return
	default:
		return
	}
	switch {
	case c.Dialect == DOM && own.role == field && own.nodes > 1:
		c.reportAt(e, ruleid.MisreadValue, parent.key,
			fmt.Sprintf("this release reads <%s> only as far as its first CDATA section or element", own.local),
			"Write it as plain text, or as one CDATA section with nothing around it.")
	case c.DropsCDATA && own.hasCDATA:
		c.reportAt(e, ruleid.MisreadValue, parent.key, fmt.Sprintf("this release drops the CDATA section within this <%s>", own.local),
			"Write it as plain text, with &lt; and &amp;.")
	case c.Dialect == Streaming && own.hasChild:
		c.reportAt(e, ruleid.MisreadValue, parent.key, fmt.Sprintf("Hadoop drops the tags within this <%s>", own.local),
			"Write &lt; for a < that is part of the text.")
	}
}

func (c *shapeChecker) checkProperty(e *element, own, parent *shapeFrame) {
	name, value := e.attribute("name"), e.attribute("value")
	if name != nil {
		own.key = cmp.Or(own.key, name.value)
	}
	subject, hint := cmp.Or(own.key, "this property"), ""
	if own.unknownChild != "" {
		hint = fmt.Sprintf(" (it does not know <%s>)", own.unknownChild)
	}
	switch {
	case own.inProperty && c.Dialect == DOM:
		c.reportAt(e, ruleid.MergedProperties, own.key, fmt.Sprintf("Hadoop ignores %s, which stands within another property", subject),
			"Close the outer <property> first.")
	case own.hasProperties && c.Dialect == Streaming && own.key != "":
		c.reportAt(e, ruleid.MergedProperties, own.key, fmt.Sprintf("Hadoop loses %s, which has another property within it", subject),
			"Close this <property> before the next.")
	case c.Dialect == DOM && own.role == unread:
		c.reportAt(e, ruleid.IgnoredElement, own.key,
			fmt.Sprintf("this release ignores %s, since it does not look within <%s>", subject, parent.local),
			"Put the property directly in <configuration>.")
	case c.Dialect == DOM && (name != nil && own.names == 0 || value != nil && own.values == 0):
		c.reportAt(e, ruleid.IgnoredElement, own.key, fmt.Sprintf("this release ignores %s, since it does not read attributes", subject),
			"Use <name> and <value> elements.")
	case own.names > 1 || own.values > 1:
		c.reportAt(e, ruleid.MergedProperties, own.key,
			"one <property> has several names or values, and Hadoop keeps only the last of each",
			"Give each name and value a <property> of its own.")
	case own.hasProperties || own.role == container:
	case own.key == "" && (own.values > 0 && own.names == 0 || value != nil || own.unknownChild != ""):
		c.reportAt(e, ruleid.IncompleteProperty, "", "Hadoop ignores this property, which has no <name>"+hint,
			"Add the name, or delete the property.")
	case own.key != "" && own.values == 0 && value == nil:
		// Hadoop's own files document a key that has no default in this way.
		c.report(Problem{
			Code: ruleid.IncompleteProperty, Span: e.tag, Key: own.key,
			Message:  fmt.Sprintf("Hadoop ignores %s, which has no <value>%s", subject, hint),
			Remedy:   "Add the value, or delete the property.",
			Harmless: own.hasDescription && (own.unknownChild == "" || own.unknownChild == "default"),
		})
	}
}

// checkOther looks at an element that is neither a property nor one of its fields.
func (c *shapeChecker) checkOther(e *element, own, parent *shapeFrame) {
	hasFields := own.names+own.values > 0
	switch {
	case own.inProperty:
		parent.hasDescription = parent.hasDescription || own.local == "description"
		if hasFields && c.Dialect == Streaming {
			c.reportAt(e, ruleid.MisreadValue, parent.key,
				fmt.Sprintf("Hadoop takes a <name> or <value> within <%s> for the property's own", e.name),
				"Write &lt; for a < that is part of the text.")
		} else if own.text != "" && own.local != "description" {
			parent.unknownChild = cmp.Or(parent.unknownChild, e.name)
		}
	case hasFields && c.Dialect == DOM && own.role == propertyElement:
		c.reportAt(e, ruleid.UnusualElement, own.key,
			fmt.Sprintf("this release reads <%s> as a property, but later ones ignore it", e.name), "Write <property>.")
		own.hasProperties = true
	case hasFields:
		c.reportAt(e, ruleid.IgnoredElement, own.key,
			fmt.Sprintf("Hadoop ignores %s, which stands in <%s> and not in a <property>", cmp.Or(own.key, "a value"), e.name),
			"Put each name and value between <property> and </property>.")
	case own.local == "include" && c.Dialect == DOM:
		c.reportAt(e, ruleid.IgnoredElement, "", "this release ignores an include that is not in the XInclude namespace",
			fmt.Sprintf("Write <xi:include>, and add xmlns:xi=%q to the root element.", xincludeNamespace))
	case own.local == "configuration" || own.local == "include" || own.local == "fallback" || own.local == "description":
	case len(c.frames) == 1 && own.hasProperties:
		c.reportAt(e, ruleid.UnusualElement, "", fmt.Sprintf("the root element is <%s>, which Hadoop reads all the same", e.name),
			"Write <configuration>.")
	case parent.role == container && !own.hasProperties && (own.hasChild || own.text != "") &&
		len(c.document.Problems) == own.problemsAtStart:
		c.reportAt(e, ruleid.IgnoredElement, "", fmt.Sprintf("Hadoop ignores <%s> and all that is in it", e.name),
			"Write <property>, <name> and <value>, all in lower case.")
	}
}
