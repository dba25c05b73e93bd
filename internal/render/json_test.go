package render

import (
	"bytes"
	"encoding/json"
	"testing"
)

func FuzzIndentsAsTheLibrary(f *testing.F) {
	for _, seed := range []string{`{}`, `[[],{},[{}]]`, `"a"`, `{"a:,{[":"\\","b":["\"]}",1,null],"c":{"d":{}}}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var compact, got, want bytes.Buffer
		if json.Compact(&compact, data) != nil || json.Indent(&want, compact.Bytes(), "", "  ") != nil {
			return
		}
		if err := writeJSON(&got, json.RawMessage(data)); err != nil || got.String() != want.String()+"\n" {
			t.Errorf("got %s, %v; want %s", &got, err, &want)
		}
	})
}
