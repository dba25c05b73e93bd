package question

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files holds each config file's properties, by file name.
type Files map[string]map[string]string

// Set sets a property, making the file if need be.
func (f Files) Set(file, key, value string) {
	if f[file] == nil {
		f[file] = map[string]string{}
	}
	f[file][key] = value
}

var escapeXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// XML returns the text of one file.
func (f Files) XML(file string) []byte {
	var xml strings.Builder
	if file == AllocationFile {
		for _, number := range slices.Sorted(maps.Keys(f[file])) {
			xml.WriteString(f[file][number] + "\n")
		}
		return []byte(xml.String())
	}
	xml.WriteString("<configuration>\n")
	for _, key := range slices.Sorted(maps.Keys(f[file])) {
		xml.WriteString("  <property><name>" + escapeXML.Replace(key) + "</name><value>" +
			escapeXML.Replace(f[file][key]) + "</value></property>\n")
	}
	xml.WriteString("</configuration>\n")
	return []byte(xml.String())
}

// Write replaces the directory with one that holds the files.
func (f Files) Write(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for file := range f {
		if err := os.WriteFile(filepath.Join(dir, file), f.XML(file), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// ResourceTypes counts the types that the files declare beyond memory and vcores.
func (f Files) ResourceTypes() int {
	count := 0
	for _, properties := range f {
		if types := properties["yarn.resource-types"]; types != "" {
			count = max(count, strings.Count(types, ",")+1)
		}
	}
	return count
}

// Len counts the properties of all files.
func (f Files) Len() int {
	count := 0
	for _, properties := range f {
		count += len(properties)
	}
	return count
}
