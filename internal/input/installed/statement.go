package installed

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"caplint/internal/release"
)

// A Statement is one mention of a release that is installed.
type Statement struct {
	// Version is as it was written, such as 2.7.3 or 2.6.0-cdh5.16.2.
	Version string
	// Where is a file and line, or a directory.
	Where string

	product string
}

const (
	hadoop = "hadoop"
	spark  = "spark"
	// maxLine passes over data, which no one wrote by hand.
	maxLine = 4096
)

// patterns match lower-case text. Their groups are the product, the version, and the rest of the word.
var patterns = sync.OnceValue(func() []*regexp.Regexp {
	const version = `(\d+(?:\.\d+)+(?:-cdh\d+(?:\.\d+)*)?)([\w.*-]*)`
	return []*regexp.Regexp{
		// A variable that is set: hadoop_version: 3.3.6, ENV HADOOP_VERSION 3.3.6, ${HADOOP_VERSION:-3.3.6}.
		regexp.MustCompile(`(?:^|[^\w$]|apache_)(hadoop|spark)[_.-]?(?:version|ver|release)["']?` +
			`\s*(?::-|[:?]?=|[:\s])\s*["']?v?` + version),
		// A tarball, a directory or an image: hadoop-3.3.6.tar.gz, apache/hadoop:3.3.6.
		regexp.MustCompile(`(?:^|[^\w.-]|apache-|:-)(hadoop|spark)[-:]` + version),
		// A tag that names it: hadoop-namenode:2.0.0-hadoop3.2.1-java8.
		regexp.MustCompile(`hadoop[\w-]*:(?:[\d.]+-)?(hadoop)` + version),
	}
})

// statementsIn returns those of a script, a Dockerfile or a file of variables, outside its comments.
func statementsIn(path, text string) (found []Statement) {
	number, previous := 0, ""
	for line := range strings.Lines(strings.ToLower(text)) {
		number++
		line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
		if line == "" || line[0] == '#' || len(line) > maxLine {
			continue
		}
		for _, s := range statementsOf(joined(previous, line)) {
			s.Where = path + ":" + strconv.Itoa(number)
			found = append(found, s)
		}
		previous = line
	}
	return found
}

// joined puts on one line what YAML gives in two: an image's repository and its tag, or a product and its version.
func joined(previous, line string) string {
	key, value, _ := strings.Cut(line, ":")
	switch {
	case key == "tag" && strings.HasPrefix(previous, "repository:"):
		return strings.TrimRight(previous, `"' `) + ":" + strings.Trim(value, `"' `)
	case key == "version" && (previous == hadoop+":" || previous == spark+":"):
		return strings.TrimSuffix(previous, ":") + line
	}
	return line
}

// statementsOf reads one line or name, in lower case.
func statementsOf(line string) (found []Statement) {
	if !strings.Contains(line, hadoop) && !strings.Contains(line, spark) || !hasVersion(line) {
		return nil
	}
	for _, pattern := range patterns() {
		for _, match := range pattern.FindAllStringSubmatch(line, -1) {
			product, version, rest := match[1], match[2], match[3]
			// "Hadoop 2.7" is what a build of Spark is for, and an image's 1.0.0 is the image's own version.
			isOther := product == hadoop && strings.Count(version, ".") < 2 || strings.Contains(match[0], product+":") && version[0] < '2'
			if !isOther && !strings.HasSuffix(rest, ".jar") {
				found = append(found, Statement{Version: version, product: product})
			}
		}
	}
	return found
}

// hasVersion spares most lines the patterns.
func hasVersion(line string) bool {
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '.' && isDigit(line[i-1]) && isDigit(line[i+1]) {
			return true
		}
	}
	return false
}

// only returns the first statement about a product if all come to the same modelled release, and whether there is any.
func only(all []Statement, product string) (s Statement, isStated bool) {
	about := slices.DeleteFunc(slices.Clone(all), func(s Statement) bool { return s.product != product })
	if len(about) == 0 {
		return Statement{}, false
	}
	first := about[0].Modelled()
	if first == "" || slices.ContainsFunc(about, func(s Statement) bool { return s.Modelled() != first }) {
		return Statement{}, true
	}
	return about[0], true
}

// Modelled returns the nearest release that is modelled, or "" if there is none. Any Spark before the oldest line gets that line.
func (s Statement) Modelled() string {
	switch s.product {
	case hadoop:
		if r, err := release.Lookup(s.Version); err == nil {
			return r.String()
		}
	case spark:
		if line, err := release.LookupSpark(s.Version); err == nil {
			return line.String()
		}
		if release.IsBeforeModelledSpark(s.Version) {
			return release.Spark2_4.String()
		}
	}
	return ""
}

// Why gives the statement as the reason for the modelled release.
func (s Statement) Why() string {
	if strings.HasPrefix(s.Version+".", s.Modelled()+".") {
		return "the release in " + s.Where
	}
	return "the nearest modelled release to " + s.Version + " in " + s.Where
}
