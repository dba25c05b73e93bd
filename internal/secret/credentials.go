package secret

import "strings"

// longestCredential bounds how far past its start the end of a URL's password is looked for.
const longestCredential = 1000

// credentials finds the secrets that need no name: those in URLs, ZooKeeper's digests and private keys.
func credentials(text string) (found []span) {
	for _, kind := range [...]struct {
		marker string
		find   func(before, after string) span
	}{{"://", urlPassword}, {"jdbc:oracle:", oraclePassword}, {"digest:", digestPassword}, {"PRIVATE KEY-----", privateKey}} {
		before, rest, ok := strings.Cut(text, kind.marker)
		for ok {
			start := len(text) - len(rest)
			var after string
			after, rest, ok = strings.Cut(rest, kind.marker)
			if s := kind.find(before, after); s.start < s.end {
				found = append(found, span{start + s.start, start + s.end})
			}
			before = after
		}
	}
	return found
}

// userInfo returns what stands before the host. A password may hold anything, even blanks and an @.
func userInfo(text string) string {
	text = text[:min(len(text), longestCredential)]
	line, _, _ := strings.Cut(text[:upTo(text, 0, "\r\n")], "</value>")
	first := strings.IndexByte(line, '@')
	if first < 0 {
		return ""
	}
	return line[:strings.LastIndexByte(line[:upTo(line, first, blanks+`,"`)], '@')]
}

func urlPassword(scheme, rest string) span {
	info := userInfo(rest)
	user, password, hasPassword := strings.Cut(info, ":")
	afterPort := strings.TrimLeft(password, "0123456789")
	switch {
	case strings.ContainsAny(user, blanks+`/,"<[`) && !strings.HasPrefix(user, "{{"):
	case hasPassword && (afterPort == password || strings.IndexAny(afterPort, blanks+`/;,?"'<\`) != 0):
		return span{len(user) + 1, len(info)}
	case !hasPassword && endsWithAny(scheme, "http", "https"): // A token. In abfs://container@account it is none.
		return span{0, len(user)}
	}
	return span{}
}

// oraclePassword reads thin:user/password@host.
func oraclePassword(_, rest string) span {
	info := userInfo(rest)
	return span{upTo(info, 0, "/") + 1, len(info)}
}

// digestPassword reads user:password.
func digestPassword(_, rest string) span {
	end := upTo(rest, 0, blanks+`,"`)
	value, _, _ := strings.Cut(rest[:end], "</value>")
	return span{upTo(value, 0, ":") + 1, len(value)}
}

func privateKey(before, rest string) span {
	if !strings.Contains(before[max(len(before)-30, 0):], "BEGIN") {
		return span{}
	}
	body, _, _ := strings.Cut(rest, "-----END")
	return span{0, len(body)}
}
