// Package syntax parses Jinja. The tokens are gonja's. Its parser is not used, since it binds tests, ~ and chained
// comparisons otherwise than Jinja, and takes no conditional within brackets.
package syntax

// A Kind says what a Node is, and so which of its fields are set.
type Kind uint8

// The expressions.
const (
	Constant    Kind = iota // Value: nil, bool, int64, float64 or string; Name spells the first two
	Name                    // Name
	List                    // Args
	Tuple                   // Args
	Dict                    // Args: keys and values by turns
	Attribute               // Args[0].Name
	Item                    // Args[0][Args[1]]
	Slice                   // Args[0][Args[1]:Args[2]:Args[3]]
	Call                    // Args[0](Args[1:], Keywords)
	Filter                  // Args[0] | Name(Args[1:], Keywords)
	Test                    // Args[0] is Name(Args[1:], Keywords)
	Not                     // not Args[0]
	Logical                 // Args[0] Name Args[1], for "and" and "or"
	Sign                    // Name Args[0]
	Binary                  // Args[0] Name Args[1]
	Conditional             // Args[1] if Args[0] else Args[2], which may be missing
)

// The statements.
const (
	Text     Kind = iota + Conditional + 1 // Name is the text
	Comment                                // Name is the text
	Output                                 // {{ Args[0] }}
	If                                     // if Args[0], Body, Else
	For                                    // for Args[0] in Args[1] if Args[2], Body, Else; Name is "recursive" or empty
	Set                                    // set Args[0] = Args[1]
	Captured                               // Body as an expression, in the block forms of set and filter
	With                                   // with Keywords, Body
	Macro                                  // Name(Keywords), Body; a parameter with no default has a nil Value
	Include                                // include Args[0]; Name is "ignore missing" or empty
	Import                                 // import Args[0] as Name, or from Args[0] import Keywords; Value is true with context
)

// A Node is an expression or a statement.
type Node struct {
	Kind       Kind
	Name       string
	Value      any
	Args       []*Node
	Keywords   []Keyword
	Body, Else []*Node
	// Start and End are a statement's offsets in the template; those of a block cover its opening tag.
	Start, End int
}

// A Keyword is a named argument or parameter.
type Keyword struct {
	Name  string
	Value *Node
}

// An Error is text that is no Jinja, or that uses a tag which is not supported.
type Error struct {
	Offset int
	Cause  string
}

func (e *Error) Error() string { return e.Cause }
