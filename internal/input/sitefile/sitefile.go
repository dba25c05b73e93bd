// Package sitefile knows the files of a configuration: their names, and what every reader of them shares.
package sitefile

import (
	"path/filepath"
	"strings"

	"caplint/capacity"
)

// Names returns the names of the files that hold properties.
func Names() []string {
	return []string{
		capacity.CoreSite, capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler,
		capacity.ResourceTypes, capacity.NodeResources, capacity.TezSite, capacity.HiveSite, capacity.SparkDefaults,
	}
}

// MakesCluster reports whether the file is one of YARN's or MapReduce's own, which no other program's directory holds.
func MakesCluster(name string) bool {
	switch name {
	case capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler, capacity.FairAllocations,
		capacity.ResourceTypes, capacity.NodeResources:
		return true
	}
	return false
}

// OfName returns the site file that a name such as yarn-site.xml.new or prod-capacity-scheduler.xml stands for, or "".
func OfName(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	for _, file := range Names() {
		if strings.Contains(name, strings.TrimSuffix(file, filepath.Ext(file))) {
			return file
		}
	}
	return ""
}

// OfType returns the site file that EMR, Ambari or an operator means by a name such as yarn-site, or "".
func OfType(name string) string {
	if name == "spark2-defaults" || name == "spark3-defaults" {
		return capacity.SparkDefaults
	}
	for _, file := range Names() {
		if rest, ok := strings.CutPrefix(file, name); ok && (rest == "" || rest == ".xml" || rest == ".conf") {
			return file
		}
	}
	return ""
}

// OfDumpedKey returns the site file for a setting in a daemon's dump, or "" if no site file of ours set it.
func OfDumpedKey(key, source string) string {
	base := source[strings.LastIndexByte(source, '/')+1:]
	switch {
	case strings.HasSuffix(base, ".xml"):
		if file := OfType(base); file != "" || strings.HasSuffix(base, "-default.xml") || strings.HasPrefix(base, "hdfs-") {
			return file
		}
	case strings.HasSuffix(source, "is deprecated"):
		return ""
	}
	return capacity.UsualFile(key)
}
