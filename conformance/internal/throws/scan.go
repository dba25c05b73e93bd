// Package throws lists the places where Hadoop's set-up of the scheduler and its queues can throw.
package throws

import (
	"archive/zip"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// A Site is a throw statement or precondition. It keeps its identity while its line moves between releases.
type Site struct {
	Class string
	// Message is the start of the words in the exception, or else the exception's class and the method's name.
	Message string
}

const messageLength = 48

var (
	inScope = regexp.MustCompile(`/resourcemanager/(ResourceManager` +
		`|scheduler/(AbstractYarnScheduler|fifo/FifoScheduler|fair/FairScheduler)` +
		`|scheduler/fair/(allocation/)?(Allocation\w+|FairSchedulerConfiguration|ConfigurableResource|Queue\w+|SchedulingPolicy)` +
		`|placement/(FS|Default|Reject|Specified|PrimaryGroup|SecondaryGroupExisting|User)PlacementRule` +
		`|scheduler/capacity/(conf/(Queue|File)\w+|(placement/|queuemanagement/|policy/)?\w+)` +
		`|placement/(csmappingrule/\w+|\w*Mapping\w*|QueuePlacementRuleUtils|QueuePath|PlacementFactory))\.java$` +
		`|/util/resource/ResourceUtils\.java$`)
	// These classes do much besides set-up, so only the methods that match count.
	setUpMethods = map[string]*regexp.Regexp{
		"ResourceManager":       regexp.MustCompile(`^(validateConfigs|createScheduler)$`),
		"AbstractYarnScheduler": regexp.MustCompile(`(?i)init|FromConf`),
		"FifoScheduler":         regexp.MustCompile(`(?i)init|validateConf`),
		"FairScheduler":         regexp.MustCompile(`(?i)init|validateConf`),
	}
	stringOrComment = regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|/\*.*?\*/|//[^\n]*`)
	stringLiteral   = regexp.MustCompile(`"((?:\\.|[^"\\])*)"`)
	joinedStrings   = regexp.MustCompile(`"\s*\+\s*"`)
	// token matches either the head of a method or inner class, or a statement that throws.
	token = regexp.MustCompile(`\n {1,3}(?:[\w<>\[\].?,@]+\s+)+(\w+)\s*(?:\(|extends|implements)[^;{=]*\{` +
		`|\b(?:throw\s+new\s+(\w+)|(check(?:Argument|State|NotNull)))\s*\(((?:"(?:\\.|[^"\\])*"|[^";])*);`)
)

// Scan returns the sites in a sources jar.
func Scan(jar string) (sites []Site, err error) {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, archive.Close()) }()
	for _, file := range archive.File {
		if !inScope.MatchString(file.Name) {
			continue
		}
		source, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			return nil, err
		}
		sites = append(sites, scanClass(strings.TrimSuffix(path.Base(file.Name), ".java"), string(source))...)
	}
	return sites, nil
}

func scanClass(class, source string) (sites []Site) {
	source = stringOrComment.ReplaceAllStringFunc(source, func(text string) string {
		if strings.HasPrefix(text, "/") {
			return ""
		}
		return text
	})
	method := ""
	for _, match := range token.FindAllStringSubmatch(joinedStrings.ReplaceAllString(source, ""), -1) {
		if match[1] != "" {
			method = match[1]
		} else if only := setUpMethods[class]; only == nil || only.MatchString(method) {
			sites = append(sites, Site{class, message(match[4], "("+match[2]+match[3]+" in "+method+")")})
		}
	}
	return sites
}

// message joins the literals of an expression, with _ for what is computed between them.
func message(arguments, otherwise string) string {
	var literals []string
	for _, literal := range stringLiteral.FindAllStringSubmatch(arguments, -1) {
		literals = append(literals, literal[1])
	}
	text := strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(literals, "_"), `\"`, "'")), " ")
	if text == "" {
		return otherwise
	}
	return strings.TrimSpace(text[:min(len(text), messageLength)])
}

// Threw reports whether an exception with this message, from this class, is the site's.
func (s Site) Threw(class, message string) bool {
	if class != s.Class {
		return false
	}
	for literal := range strings.SplitSeq(s.Message, "_") {
		if !strings.Contains(message, strings.TrimSpace(literal)) {
			return false
		}
	}
	return true
}
