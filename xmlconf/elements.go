package xmlconf

// An Element is an XML element with its position.
type Element struct {
	Name string
	Span Span
}

// ParseElements reads a file that is no list of properties, such as the Fair Scheduler's allocation file.
func ParseElements(path string, data []byte, options Options) *Document {
	source, _ := decodeXML(path, data, options.Dialect)
	return &Document{Source: source}
}
