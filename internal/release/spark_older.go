package release

import "slices"

// IsBeforeModelledSpark reports whether a version, such as 1.6.0, is older than the oldest modelled line of Spark.
func IsBeforeModelledSpark(name string) bool {
	version := numbers(name)
	return len(version) > 1 && slices.Compare(version[:2], numbers(Spark2_4.String())) < 0
}
