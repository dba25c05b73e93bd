package secret

import (
	"bytes"
	"io"
	"strings"
)

// A Filter masks the telltale words of secrets in all that is written to it, in any format.
type Filter struct {
	out     io.Writer
	maskers func() []*Masker
	// replacer was made from that many maskers, and is nil while they have no words.
	replacer *strings.Replacer
	known    int
	// partial is the start of a line that has not ended.
	partial []byte
}

// NewFilter returns a Filter of the secrets that the maskers know. Their list may grow. Call Flush when all is written.
func NewFilter(out io.Writer, maskers func() []*Masker) *Filter {
	return &Filter{out: out, maskers: maskers}
}

// Unwrap returns where the output goes.
func (f *Filter) Unwrap() io.Writer { return f.out }

func (f *Filter) Write(p []byte) (int, error) {
	f.learn()
	if f.replacer == nil {
		return f.out.Write(p)
	}
	end := bytes.LastIndexAny(p, "\r\n") + 1
	f.partial = append(f.partial, p[:end]...)
	if end > 0 {
		if err := f.Flush(); err != nil {
			return 0, err
		}
	}
	f.partial = append(f.partial, p[end:]...)
	return len(p), nil
}

func (f *Filter) learn() {
	maskers := f.maskers()
	if len(maskers) == f.known {
		return
	}
	var words []string
	for _, m := range maskers {
		words = append(words, m.words...)
	}
	f.known = len(maskers)
	if len(words) > 0 {
		f.replacer = newReplacer(words)
	}
}

// Flush writes what is held back.
func (f *Filter) Flush() error {
	if len(f.partial) == 0 {
		return nil
	}
	var out bytes.Buffer
	for line := range strings.Lines(string(f.partial)) {
		name := fieldName(line)
		out.WriteString(name)
		out.WriteString(f.replacer.Replace(line[len(name):]))
	}
	f.partial = f.partial[:0]
	_, err := out.WriteTo(f.out)
	return err
}

// fieldName returns the start of a line of JSON up to a field's value, if the name is one word, as those of ours are.
func fieldName(line string) string {
	quoted, isField := strings.CutPrefix(strings.TrimLeft(line, " "), `"`)
	rest := strings.TrimLeftFunc(quoted, isAlphanumeric)
	if !isField || !strings.HasPrefix(rest, `": `) {
		return ""
	}
	return line[:len(line)-len(rest)]
}
