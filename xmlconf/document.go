// Package xmlconf turns the bytes of a Hadoop configuration file into properties with exact
// positions, and edits such a file without disturbing the rest of it.
package xmlconf

// A Document is one configuration file, with what it includes.
type Document struct {
	Source *Source
	// Properties are in the order in which Hadoop meets them, repeats included.
	// If there is a fatal problem they are only those before it, and Hadoop takes none.
	Properties []Property
	Comments   []Comment
	Problems   []Problem
	// Placeholders are what a template engine was to replace, such as {{ heap }}. Hadoop reads them as they stand.
	Placeholders []Span
	// RelativeReferences are the includes and entities that Hadoop finds only if it knows the file's own directory.
	RelativeReferences []Span
	// Editable is false where the properties came from something other than a plain XML file.
	Editable bool
	// Partial is set where a tool lays these properties over the file that Hadoop ships, as EMR and Ambari do.
	Partial bool
	// Template is set where the properties are the literal text of a template that was not rendered.
	Template bool
	// Needs names what is missing without which the file may set any other key that belongs in it, such as a template's variable.
	Needs string
	// Patterns are the names that a template writes only in part. The file may set any key that matches one.
	Patterns []Pattern
	// PatternsNeed names what decides the keys that match Patterns, if not a template's variables.
	PatternsNeed string
	// Root is set by ParseElements, for a file that is no list of properties.
	Root *Element
	// Notes say what was assumed in reading the file, a sentence each.
	Notes []string

	root rootElement
}

// Failure returns the problem for which the file cannot be read, or nil. A nil Document has none.
func (d *Document) Failure() *Problem {
	if d != nil {
		for i := range d.Problems {
			if d.Problems[i].Fatal {
				return &d.Problems[i]
			}
		}
	}
	return nil
}

// A Property is one name and value as written, before variables are expanded.
type Property struct {
	Name, Value string
	// Needs names what a deployment tool will put into the value, such as a CloudFormation parameter.
	Needs string
	// Span covers the whole element; NameSpan and ValueSpan cover the text alone.
	// With no value, ValueSpan is the empty element, or else NameSpan.
	Span, NameSpan, ValueSpan Span
	// TemplateSpan is the template's text that wrote the value, where ValueSpan is the variable that it came from.
	TemplateSpan Span
	// HasValue is false where the value is missing or empty, which Hadoop skips.
	HasValue bool
	Final    bool
	// Templated is set where the name or the value holds one of the document's Placeholders.
	Templated bool
	// Conditional is set where a template writes the property only on some condition. It then Needs that.
	Conditional bool

	// fromEntity is set where a tag of the property stands in the text of an internal entity.
	fromEntity bool
}

// A Comment is the text between <!-- and -->, or after a # in other formats.
type Comment struct {
	Text string
	Span Span
	// Covers is set for a comment in a file of variables: the entry that it stands over or beside.
	Covers Span
}

// A Problem is something wrong with a file as a file. It quotes no value.
type Problem struct {
	// Code is the ID of the rule that reports the problem.
	Code string
	// Message is in lower case with no full stop; Remedy is a sentence.
	Message, Remedy string
	// Hadoop is Hadoop's own error, where it has one.
	Hadoop string
	// Key is the property concerned, if there is one.
	Key string
	// Fatal is set where Hadoop, or one of our limits, refuses the whole file.
	Fatal bool
	// Harmless is set where the author most likely meant what Hadoop does.
	Harmless bool
	// Ours is set where the refusal is caplint's, and says nothing of what Hadoop would do.
	Ours bool
	Span Span
}

// Error makes a fatal problem usable as an error.
func (p *Problem) Error() string { return p.Message }

// An Edit replaces a span with new text. An empty span inserts.
type Edit struct {
	Span Span
	Text string
}
