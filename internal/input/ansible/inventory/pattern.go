package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// expand calls add for each host of a name with ranges, such as node[01:20] or rack[a:c]-[1:9:2].
func expand(name string, add func(string) error) error {
	head, rest, found := strings.Cut(name, "[")
	if !found {
		return add(name)
	}
	inside, tail, _ := strings.Cut(rest, "]")
	bounds := append(strings.Split(inside, ":"), "1")
	malformed := fmt.Errorf("the range in %s is not [FIRST:LAST] or [FIRST:LAST:STEP], with FIRST and LAST of one length after a 0", name)
	if len(bounds) < 3 || len(bounds) > 4 || len(name) > 255 {
		return malformed
	}
	from, to := cmp.Or(bounds[0], "0"), bounds[1]
	first, firstErr := strconv.ParseInt(from, 10, 32)
	last, lastErr := strconv.ParseInt(to, 10, 32)
	step, stepErr := strconv.ParseInt(bounds[2], 10, 32)
	isLetters := len(from) == 1 && len(to) == 1 && strings.Contains(letters, from) && strings.Contains(letters, to)
	if isLetters {
		first, last, firstErr, lastErr = int64(strings.Index(letters, from)), int64(strings.Index(letters, to)), nil, nil
	}
	padded := len(from) > 1 && from[0] == '0'
	if errors.Join(firstErr, lastErr, stepErr) != nil || step < 1 || first > last || padded && len(from) != len(to) {
		return malformed
	}
	for i := first; i <= last; i += step {
		part := fmt.Sprintf("%0*d", len(from), i)
		if isLetters {
			part = letters[i : i+1]
		}
		if err := expand(head+part+tail, add); err != nil {
			return err
		}
	}
	return nil
}

// Terms splits a play's hosts, such as "web:db:&prod:!db[0:1]".
func Terms(pattern string) []string {
	inBrackets := false
	return strings.FieldsFunc(pattern, func(r rune) bool {
		inBrackets = r == '[' || inBrackets && r != ']'
		return !inBrackets && strings.ContainsRune(",: \t\n", r)
	})
}

// Match returns the hosts that a play's pattern names.
func (inv *Inventory) Match(pattern string) map[*Host]bool {
	matched := map[*Host]bool{}
	var limits []string
	terms := Terms(pattern)
	for _, term := range terms {
		if term[0] == '!' || term[0] == '&' {
			limits = append(limits, term)
			continue
		}
		for _, h := range inv.matchTerm(term) {
			matched[h] = true
		}
	}
	if len(limits) > 0 && len(limits) == len(terms) {
		matched = inv.Match("all")
	}
	for _, limit := range limits {
		named := inv.Match(strings.TrimLeft(limit, "!&"))
		for h := range matched {
			if named[h] == (limit[0] == '!') {
				delete(matched, h)
			}
		}
	}
	return matched
}

func (inv *Inventory) matchTerm(term string) (hosts []*Host) {
	if name, subscript, ok := strings.Cut(strings.TrimSuffix(term, "]"), "["); ok && strings.Trim(subscript, "-:0123456789") == "" {
		hosts = inv.matchTerm(name)
		from, to, isRange := strings.Cut(subscript, ":")
		first, _ := strconv.Atoi(from)
		last, err := strconv.Atoi(to)
		if first < 0 {
			first = max(0, first+len(hosts))
		}
		if !isRange {
			last = first
		} else if err != nil || last < 0 {
			last = len(hosts)
		}
		first = min(first, len(hosts))
		return hosts[first:max(first, min(last, len(hosts)-1)+1)]
	}
	if g := inv.groups[term]; g != nil {
		return g.Hosts
	}
	if h := inv.hosts[term]; h != nil {
		return []*Host{h}
	}
	if term == "localhost" || term == "127.0.0.1" {
		return []*Host{inv.Localhost}
	}
	matches := func(name string) bool {
		ok, _ := path.Match(term, name)
		return ok
	}
	if expression, ok := strings.CutPrefix(term, "~"); ok {
		if re, err := regexp.Compile("^(?:" + expression + ")"); err == nil {
			matches = re.MatchString
		}
	}
	for _, g := range inv.Groups {
		if matches(g.Name) {
			hosts = append(hosts, g.Hosts...)
		}
	}
	for _, h := range inv.Hosts {
		if matches(h.Name) {
			hosts = append(hosts, h)
		}
	}
	return hosts
}
