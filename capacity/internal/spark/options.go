package spark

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
)

// checkOptions refuses the JVM options that Spark forbids, and then those with which a JVM does not start.
func (r *reader) checkOptions(job *Job) {
	executor, driver := r.options("spark.executor."), r.options("spark.driver.")
	for _, v := range executor {
		if strings.HasSuffix(v.Key, "extraJavaOptions") || r.has(release.SparkChecksDefaultOptions) {
			r.forbid(value{Setting: r.raw(v.Key), ok: v.ok}, "spark.executor.memory") // SparkConf.validateSettings
		}
	}
	r.checkLauncher(driver, job.ClusterMode)
	r.startJVM("a Spark executor", executor, r.get("spark.executor.memory"))
	r.startJVM("the Spark driver", driver, r.get("spark.driver.memory"))
	job.Executor.Options, job.AM.Options = settingsOf(executor), settingsOf(driver)
	if job.ClusterMode {
		return
	}
	am, heap := r.get("spark.yarn.am.extraJavaOptions"), r.get("spark.yarn.am.memory")
	r.forbid(am, heap.Key) // Client.createContainerLaunchContext
	if !job.Unmanaged {
		r.require(&heap, heap.n > 2, "enough for a JVM", "512m", "Invalid maximum heap size")
		r.startJVM("Spark's ApplicationMaster", []value{am}, heap)
	}
	job.AM.Options = settingsOf([]value{am})
}

func (r *reader) options(prefix string) []value {
	return []value{r.get(prefix + "defaultJavaOptions"), r.get(prefix + "extraJavaOptions")}
}

func settingsOf(values []value) (settings []conf.Setting) {
	for _, v := range values {
		settings = append(settings, v.Setting)
	}
	return settings
}

// forbid refuses options that set the heap or one of Spark's properties.
func (r *reader) forbid(options value, heapKey string) {
	switch {
	case !options.ok:
	case strings.Contains(options.Value, "-Xmx"):
		r.refuseHeapOption(options, heapKey)
	case strings.Contains(options.Value, "-Dspark"):
		r.refuse(options, refusal.Refusal{
			Code: ruleid.InvalidJVMOption, Message: fmt.Sprintf("%s sets a property with -Dspark, which Spark refuses", options.Key),
			Hadoop: options.Key + " is not allowed to set Spark options", Remedy: "Remove it, and give the property a line of its own.",
			Changes: without(options.Setting, "-Dspark"),
		})
	}
}

func (r *reader) refuseHeapOption(options value, heapKey string) {
	r.refuse(options, refusal.Refusal{
		Code: ruleid.InvalidJVMOption, Message: fmt.Sprintf("%s sets -Xmx, which Spark refuses", options.Key),
		Hadoop: "not allowed to specify max heap memory settings", Remedy: fmt.Sprintf("Remove it, and give the heap in %s.", heapKey),
		Changes: without(options.Setting, "Xmx"),
	})
}

// without returns the change that takes out the options that hold a text, unless quotes make it unclear where they end.
func without(s conf.Setting, part string) []refusal.Change {
	raw := conf.RawValue(s)
	if strings.ContainsAny(raw, `"'\`) || !strings.Contains(raw, part) {
		return nil
	}
	kept := slices.DeleteFunc(strings.Fields(raw), func(word string) bool { return strings.Contains(word, part) })
	return []refusal.Change{{Setting: s, Value: strings.Join(kept, " "), Remove: len(kept) == 0}}
}

// checkLauncher mirrors SparkSubmitCommandBuilder, which sees the driver's options as they are written, in either mode.
func (r *reader) checkLauncher(options []value, clusterMode bool) {
	for _, v := range options {
		v.Setting = r.raw(v.Key)
		words, closed := splitCommand(v.Value)
		setsHeap := strings.Contains(v.Value, "Xmx")
		splits := r.has(release.SparkSplitsDriverOptions)
		if splits {
			setsHeap = slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-Xmx") })
		}
		switch {
		case !v.Known():
		case setsHeap:
			r.refuseHeapOption(v, "spark.driver.memory")
		case !clusterMode && slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "${") }):
			r.refuse(v, refusal.Refusal{
				Code: ruleid.InvalidJVMOption, Hadoop: "Could not find or load main class", Remedy: "Write the options themselves.",
				Message: fmt.Sprintf("in client mode nothing expands the variable in %s, so java takes it for the class to run", v.Key),
			})
		case !closed && (splits || !clusterMode):
			r.refuse(v, refusal.Refusal{
				Code: ruleid.InvalidJVMOption, Message: fmt.Sprintf("%s has a quote that is not closed", v.Key),
				Hadoop: "Invalid option string: " + v.Value, Remedy: "Close the quote, or remove it.",
			})
		}
	}
}

// startJVM refuses options for which every Java that the line of Spark runs on fails.
func (r *reader) startJVM(subject string, options []value, heap value) {
	var words []string
	if heap.ok {
		words = append(words, fmt.Sprintf("-Xmx%dm", heap.n))
	}
	if r.has(release.SparkIgnoresUnknownOptions) {
		words = append(words, jvm.IgnoreUnrecognized)
	}
	for _, v := range options {
		if !v.ok || r.isRefused(v.Key) {
			return
		}
		own, _ := splitCommand(v.Value)
		words = append(words, own...)
	}
	java := jvm.EveryJava
	if r.has(release.SparkNeedsJava17) {
		java = jvm.Java17
	}
	fault := jvm.CheckArguments(words, java)
	for _, v := range slices.Backward(options) {
		if fault == nil || !strings.Contains(v.Value, fault.Text) {
			continue
		}
		why := refusal.Refusal{Code: ruleid.InvalidJVMOption, Message: fault.Message(subject), Hadoop: fault.Error, Remedy: fault.Remedy()}
		if raw := conf.RawValue(v.Setting); fault.Corrected != "" && strings.Contains(raw, fault.Text) {
			why.Changes = []refusal.Change{change(v.Setting, strings.Replace(raw, fault.Text, fault.Corrected, 1))}
		}
		r.refuse(v, why)
		return
	}
}

// splitCommand splits options as a shell would (Utils.splitCommandString), and reports whether every quote is closed.
func splitCommand(command string) (words []string, closed bool) {
	var word strings.Builder
	var quote rune
	escaped := false
	for _, c := range command + " " {
		switch {
		case escaped:
			word.WriteRune(c)
			escaped = false
		case c == '\\' && quote == '"':
			escaped = true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || !unicode.IsSpace(c):
			word.WriteRune(c)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	return words, quote == 0
}
