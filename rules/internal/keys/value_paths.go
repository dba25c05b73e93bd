package keys

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/lint"
)

func checkPaths(p *lint.Pass) {
	for k, s := range propertiesOf(p).valuesInForce() {
		items := []string{jvm.Trim(s.Value)}
		if k.Type == release.LocalPaths || k.Type == release.Addresses {
			items = s.TrimmedStrings()
		}
		for _, item := range items {
			problem, remedy, corrected := pathProblem(k.Type, item)
			if problem == "" {
				problem, remedy, corrected = otherDirectory(p.Model, k.Type, item)
			}
			if problem == "" || isPlaceholder(item) || isFlagged(p, s, lint.Warning) {
				continue
			}
			f := lint.Finding{Setting: s, Message: fmt.Sprintf("%s has %s, %s", s.Key, shown(s.Key, item), problem), Remedy: remedy}
			if corrected != "" && s.Property != nil && s.Property.Value == s.Value {
				f.Changes = []capacity.Change{{Setting: s, Value: strings.Replace(s.Value, item, corrected, 1)}}
			}
			p.Report(f)
			break
		}
	}
}

func pathProblem(t release.Type, text string) (problem, remedy, corrected string) {
	switch t {
	case release.URL:
		return urlProblem(text)
	case release.Addresses:
		a := jvm.SplitAuthority(text)
		malformed := a.Port != "" && !jvm.IsPort(a.Port) || strings.ContainsAny(text, " ;\n") || strings.Contains(text, "://")
		if malformed && !strings.Contains(text, "${") {
			return "which is not a ZooKeeper server", "Write host:port for each, with commas between.", ""
		}
	case release.Path, release.LocalPaths, release.URI:
		return fileProblem(t, text)
	}
	return "", "", ""
}

func urlProblem(text string) (problem, remedy, corrected string) {
	if strings.Contains(text, "${") {
		return "", "", ""
	}
	if !strings.Contains(text, "://") {
		return "which has no scheme, so a browser takes it for a page on the same server",
			"Start it with http:// or https://.", "http://" + text
	}
	if u, err := url.Parse(text); err != nil || u.Host == "" {
		return "which is not a URL", "Write it as http://host:port/path.", ""
	}
	return "", "", ""
}

func fileProblem(t release.Type, text string) (problem, remedy, corrected string) {
	scheme, rest, hasAuthority := strings.Cut(text, "://")
	switch {
	case strings.HasPrefix(text, "~"):
		return "and Hadoop does not expand ~: it makes a directory of that name", "Write the whole path, or use ${user.home}.", ""
	case strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "${"):
		return "and Hadoop does not expand a shell's variables here", "Write the whole path.", ""
	case !hasAuthority || strings.Contains(scheme, "${") || strings.ContainsAny(scheme, `"'[`): // Those are for otherDirectory.
	case scheme == "file" && rest != "" && !strings.HasPrefix(rest, "/") &&
		!strings.HasPrefix(rest, "$") && !strings.HasPrefix(rest, "localhost/"):
		return "whose first directory is taken for the name of a host", "Write three slashes: file:///" + rest + ".", "file:///" + rest
	case scheme != "file" && t == release.LocalPaths:
		return "but these must be directories on the node's own disks", "Write local paths.", ""
	case scheme == "hdfs" && !strings.HasPrefix(rest, "/") && !strings.Contains(rest, "${"):
		if a := jvm.SplitAuthority(text); a.Port != "" && !jvm.IsPort(a.Port) {
			return "whose port is not a number from 0 to 65535", "Write it as hdfs://host:port/path.", ""
		}
	}
	return "", "", ""
}

// topDirectories are those that people mean where they write hdfs://NAME/.
var topDirectories = [...]string{"app-logs", "apps", "home", "logs", "mr-history", "opt", "tmp", "user", "usr", "var"}

// otherDirectory finds a path that Path(String) reads as another than was meant, or refuses. It takes what is before a colon for a scheme
// if no slash comes first, and what follows two slashes for a host, which LocalDirsHandlerService.validatePaths then drops.
func otherDirectory(m *capacity.Model, t release.Type, text string) (problem, remedy, corrected string) {
	if t != release.Path && t != release.LocalPaths && t != release.URI || text == "" || strings.Contains(text, "${") {
		return "", "", ""
	}
	write := func(problem, path string) (string, string, string) { return problem, "Write " + path + ".", path }
	scheme, rest, hasScheme := strings.Cut(text, ":")
	hasScheme = hasScheme && len(scheme) > 1 && !strings.Contains(scheme, "/") // One letter is a drive on Windows.
	first, _, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
	defaultFS := m.Conf(capacity.JobClient).Get("fs.defaultFS").Value
	switch {
	case strings.Trim(text, `"'`) != text:
		return write("whose quotes are taken for part of its name", strings.Trim(text, `"'`))
	case strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "///") && t != release.Path:
		return write("whose first directory is taken for the name of a host", text[1:])
	case t == release.LocalPaths && strings.HasPrefix(text, "[") && strings.Contains(text, "]"):
		return write("but only HDFS takes a storage type", text[strings.Index(text, "]")+1:])
	case t == release.LocalPaths && text[0] == '/' && strings.Index(text, ":") != len("/C") && strings.Contains(withCommas(text), ","):
		return write("which is one directory: only commas separate them", withCommas(text))
	case strings.HasPrefix(text, "hdfs//"):
		return write("which lacks the colon after its scheme, and so is a relative path", "hdfs:"+text[len("hdfs"):])
	case t == release.LocalPaths && !strings.ContainsAny(text, ":%") && !strings.ContainsAny(text[:1], `/\`):
		return "which is taken from the directory that the daemon was started in", "Write the whole path, starting with /.", ""
	case !hasScheme:
	case jvm.IsPort(first) && !strings.HasPrefix(rest, "/") && t == release.URI:
		return write("which Hadoop refuses, since it takes the host for a scheme", "hdfs://"+text)
	case !strings.HasPrefix(rest, "/") && (scheme == "file" || scheme == "hdfs"):
		return "and Hadoop takes no relative path after a scheme", "Write the whole path, starting with /.", ""
	case scheme == "hdfs" && !strings.HasPrefix(rest, "//"+first) && strings.Contains(first, ":"):
		return write("whose host is taken for a directory", "hdfs://"+strings.TrimLeft(rest, "/"))
	case scheme == "hdfs" && strings.HasPrefix(rest, "//"+first) && slices.Contains(topDirectories[:], first) &&
		!strings.HasPrefix(defaultFS, "hdfs://"+first):
		return write("whose first directory is taken for the name of a host", "hdfs:/"+rest)
	}
	return "", "", ""
}

// withCommas replaces what people put between directories in place of a comma.
func withCommas(text string) string {
	return strings.NewReplacer("; /", ",/", ";/", ",/", ":/", ",/", " /", ",/").Replace(strings.Join(strings.Fields(text), " "))
}
