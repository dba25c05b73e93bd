package value

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/internal/spell"
)

// addressFault is the check of NetUtils.createSocketAddr. A host is checked as the address that is made from it.
func addressFault(s conf.Setting, t release.Type) refusal.Refusal {
	text := jvm.Trim(s.Value)
	if strings.Contains(text, "${") {
		return refusal.Refusal{} // The daemon may be given the variable as a system property.
	}
	address := text
	if t == release.Host && !strings.HasSuffix(s.Key, "bind-host") {
		address += ":0"
	}
	a := jvm.SplitAuthority(address)
	r := refusal.Refusal{Code: ruleid.InvalidAddress, Hadoop: "Does not contain a valid host:port authority: " + text}
	switch written := jvm.SplitAuthority(text); {
	case jvm.IsHost(a.Host) && (a.Port == "" || jvm.IsPort(a.Port)):
		return refusal.Refusal{}
	case t == release.Host && jvm.IsHost(written.Host):
		r.Message = fmt.Sprintf("%s is %q, but takes a host alone: Hadoop adds the ports", s.Key, text)
		r.Remedy, r.Changes = "Write "+written.Host+".", []refusal.Change{{Setting: s, Value: written.Host}}
	case jvm.IsHost(a.Host):
		r.Message = fmt.Sprintf("%s has the port %q, which is not a number from 0 to 65535", s.Key, a.Port)
		r.Remedy = "Write the address as host:port."
		if refusal.IsPlainNumber(a.Port, false) && a.Port[0] != '-' {
			r.Hadoop = "port out of range:" + a.Port
		}
	case jvm.IsHost(strings.ReplaceAll(a.Host, "_", "x")):
		r.Message = fmt.Sprintf("%s names the host %q, and Java takes no underscore in a host's name", s.Key, a.Host)
		r.Remedy = "Give the machine a name of letters, digits and hyphens, or write its IP address."
	default:
		r.Message = fmt.Sprintf("%s is %q, which has no valid host", s.Key, text)
		r.Remedy = "Write one host's name or IP address, with no spaces or quotes. An IPv6 address goes in square brackets."
	}
	return r
}

// classFault finds a name that no class can have, and a typo for one of Hadoop's own.
// Any other class may be in a jar that we cannot see.
func classFault(set *conf.Set, s conf.Setting, t release.Type) refusal.Refusal {
	names := []string{jvm.Trim(s.Value)}
	if t == release.Classes {
		names = s.TrimmedStrings()
	}
	for _, name := range names {
		if name == "" || strings.Contains(name, "${") || set.Has(release.ReleasesWithClass(name)) {
			continue
		}
		r := refusal.Refusal{Code: ruleid.ClassNotFound, Hadoop: "Class " + name + " not found"}
		switch meant := classMeant(set, name); {
		case meant != "":
			r.Message = fmt.Sprintf("%s names the class %q, which Hadoop %s does not have", s.Key, name, set.Release)
			r.Remedy = "Did you mean " + meant + "?"
			if !strings.Contains(conf.RawValue(s), "${") {
				r.Changes = []refusal.Change{{Setting: s, Value: strings.Replace(jvm.Trim(s.Value), name, meant, 1)}}
			}
		case strings.ContainsFunc(name, isForeignToClassNames):
			r.Message = fmt.Sprintf("%s is %q, which is not the name of a Java class", s.Key, name)
			r.Remedy = "Write the class's full name, with no spaces, quotes or line breaks in it."
		default:
			continue
		}
		return r
	}
	return refusal.Refusal{}
}

// classMeant returns the shipped class that name misspells, or names without its package.
func classMeant(set *conf.Set, name string) string {
	if release.ReleasesWithClass(name) != 0 {
		return "" // Vendors port classes between releases.
	}
	var classes []string
	for class := range set.Release.Classes() {
		if strings.HasSuffix(class, "."+name) {
			return class
		}
		classes = append(classes, class)
	}
	meant, _ := spell.New(slices.Values(classes)).Nearest(name)
	if !spell.SameDigits(meant, name) {
		return ""
	}
	return meant
}

func isForeignToClassNames(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._$", r)
}
