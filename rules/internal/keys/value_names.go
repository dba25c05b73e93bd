package keys

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

const LogFormatsKey = "yarn.log-aggregation.file-formats"

// CheckLogFormats follows LogAggregationFileControllerFactory, which splits the list at commas and trims nothing.
func CheckLogFormats(p *lint.Pass) {
	for _, worker := range KnownWorkerConfs(p.Model) {
		list := worker.Get(LogFormatsKey)
		if !list.IsSet() || !list.Known() || p.Flagged(list.Key) {
			continue
		}
		for _, name := range list.Strings() {
			f, found := logFormatFinding(worker, list, name)
			if !found {
				continue
			}
			if !worker.Get("yarn.log-aggregation-enable").Bool(false) {
				f.Severity = lint.Warning
			}
			f.Effect, f.Subject = capacity.StopsNode, name
			p.Report(f)
		}
	}
}

func logFormatFinding(worker *capacity.Conf, list capacity.Setting, name string) (lint.Finding, bool) {
	const indexed = "org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController"
	class := worker.Get("yarn.log-aggregation.file-controller." + name + ".class")
	f := lint.Finding{
		Setting: list, Related: []capacity.Setting{class}, Hadoop: "No class defined for " + name,
		Message: fmt.Sprintf("the log format %q has no class, and only TFile has one by default", name),
		Remedy:  "Set " + class.Key + ", or take the format off the list.",
	}
	switch meant := strings.TrimSpace(name); {
	case strings.EqualFold(meant, "TFile") && name != "TFile" && !class.Exists():
		f.Remedy, f.Changes = "Write TFile, exactly so.", check.Replacing(list, name, "TFile")
	case !isServiceName(name):
		f.Message = fmt.Sprintf("%q is not a valid name for a log format: only letters, digits and _ are, and spaces count", name)
		f.Hadoop, f.Remedy = "The FileControllerName: "+name+" set in "+LogFormatsKey+" is invalid.", "Rename the format."
		if isServiceName(meant) {
			f.Remedy, f.Changes = "Write "+meant+", with no space around it.", check.Replacing(list, name, meant)
		}
	case class.Exists():
		return f, false
	case strings.EqualFold(name, "IFile") || strings.HasPrefix(strings.ToLower(name), "index"):
		f.Remedy, f.Changes = "Set "+class.Key+" to "+indexed+".", check.SettingTo(class, capacity.YarnSite, indexed)
	}
	return f, true
}

// cataloguedPackages are those in which the catalogue has every class that a key may name.
var cataloguedPackages = [...]string{
	"org.apache.hadoop.io.compress.", "org.apache.hadoop.yarn.client.", "org.apache.hadoop.yarn.logaggregation.",
	"org.apache.hadoop.yarn.server.nodemanager.", "org.apache.hadoop.yarn.server.resourcemanager.", "org.apache.hadoop.yarn.util.",
}

// CheckShippedClasses finds a class that is named as Hadoop's own, and that the release lacks. A vendor's build may have it.
func CheckShippedClasses(p *lint.Pass) {
	r := release.Named(p.Model.Release)
	for k, s := range propertiesOf(p).valuesInForce() {
		if k.Type != release.Class && k.Type != release.Classes || isFlagged(p, s, lint.Warning) {
			continue
		}
		for _, name := range s.TrimmedStrings() {
			if !strings.HasPrefix(name, "org.apache.hadoop.") || strings.Contains(name, "$") || r.Has(release.ReleasesWithClass(name)) {
				continue
			}
			f := lint.Finding{
				Setting: s, Subject: name, Message: fmt.Sprintf("%s names the class %s, which Hadoop %s does not have",
					s.Key, check.Visible(name), r),
				Remedy: "Name one that it has, unless your build of Hadoop adds this one.",
			}
			meant := classInOtherPackage(r, k, name)
			if meant != "" {
				f.Remedy, f.Changes = "Did you mean "+meant+"?", check.Replacing(s, name, meant)
			}
			if meant != "" || isCatalogued(r, k, name) {
				p.Report(f)
			}
		}
	}
}

// isCatalogued reports whether the catalogue would list the class if the release had it.
func isCatalogued(r release.Release, k *release.Key, name string) bool {
	first, _, _ := strings.Cut(jvm.Trim(k.Default), ",")
	return r.Has(release.ReleasesWithClass(first)) &&
		slices.ContainsFunc(cataloguedPackages[:], func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// classInOtherPackage is for YARN's keys alone, as MapReduce has two classes of most names.
func classInOtherPackage(r release.Release, k *release.Key, name string) string {
	for class := range r.Classes() {
		if strings.HasPrefix(k.Name, "yarn.") && strings.HasSuffix(class, name[strings.LastIndexByte(name, '.'):]) {
			return class
		}
	}
	return ""
}
