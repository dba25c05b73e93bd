package discovery

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Home returns what is left of a directory's path without the words that name a product, a daemon or a kind of
// file. Directories with one home are neighbours: prod/hadoop/etc/hadoop and prod/spark-3.5/conf, but not test/spark.
func Home(dir string) string {
	var kept []string
	for folder := range strings.SplitSeq(filepath.ToSlash(Absolute(dir)), "/") {
		if rest := withoutCommonWords(folder); rest != "" {
			kept = append(kept, rest)
		}
	}
	return "/" + strings.Join(kept, "/")
}

func withoutCommonWords(folder string) string {
	words := strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isCommonWord(strings.TrimRight(word, "0123456789")) })
	if len(rest) == len(words) {
		return folder
	}
	// Beside a product's name, a number is its version.
	return strings.Join(slices.DeleteFunc(rest, func(word string) bool { return strings.Trim(word, "v0123456789") == "" }), "-")
}

func isCommonWord(word string) bool {
	return slices.Contains([]string{
		"apache", "bin", "conf", "config", "configs", "configuration", "default", "etc", "files", "templates", "template",
		"hadoop", "hdfs", "yarn", "mapred", "mapreduce", "spark", "tez", "hive", "resourcemanager", "nodemanager", "common", "base",
	}, word)
}
