package render

import (
	"bufio"
	"encoding/json"
	"io"
)

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(indentWriter{w})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// An indentWriter indents the value that an Encoder writes in one call, as json.Indent does. That would validate it again and
// hold all of the result, which for 10,000 queues is a fifth of the run's time and memory.
type indentWriter struct{ out io.Writer }

func (w indentWriter) Write(compact []byte) (int, error) {
	out, lineBreak := bufio.NewWriterSize(w.out, 64<<10), []byte("\n")
	done := 0
	// insert writes the text up to an offset, and then more. Flush reports any failure.
	insert := func(at int, more []byte) {
		_, _ = out.Write(compact[done:at])
		_, _ = out.Write(more)
		done = at
	}
	for i := 0; i < len(compact); i++ {
		switch compact[i] {
		case '"':
			i = closingQuote(compact, i)
		case ':':
			insert(i+1, []byte(" "))
		case ',':
			insert(i+1, lineBreak)
		case '{', '[':
			if next := compact[i+1]; next == '}' || next == ']' {
				i++
				continue
			}
			lineBreak = append(lineBreak, "  "...)
			insert(i+1, lineBreak)
		case '}', ']':
			lineBreak = lineBreak[:len(lineBreak)-2]
			insert(i, lineBreak)
		}
	}
	insert(len(compact), nil)
	return len(compact), out.Flush()
}

func closingQuote(text []byte, opening int) int {
	i := opening + 1
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}
