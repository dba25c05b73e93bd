package discovery

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/ansible/root"
	"caplint/internal/input/confined"
	"caplint/internal/input/sitefile"
)

// HoldsConfig reports whether the directory itself has a site file or may be an Ansible repository.
func HoldsConfig(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && (root.MayBe(entries) || slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return isConfigFile(e.Name()) || sitefile.OfTemplate(e.Name()) != ""
	}))
}

// StandsForDirectory reports whether the file is part of a configuration directory: a site file or the template in its place,
// one of Hadoop's other files beside site files, or a file that a site file names.
func StandsForDirectory(path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if isConfigFile(name) {
		return true
	}
	if site := sitefile.OfTemplate(name); site != "" {
		_, err := os.Lstat(filepath.Join(dir, site))
		return err != nil && filepath.Ext(name) != sitefile.SampleSuffix
	}
	reader, err := confined.New(dir)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(sitefile.Names(), func(site string) bool {
		data, err := reader.Read(filepath.Join(dir, site))
		return err == nil && (isOtherHadoopFile(name) || mentionsFile(data, name))
	})
}

func isOtherHadoopFile(name string) bool {
	switch name {
	case "workers", "slaves", "hadoop-policy.xml", "mapred-queues.xml", "mapred-queue-acls.xml",
		"kms-acls.xml", "ssl-client.xml", "ssl-server.xml", capacity.MappingRulesJSON:
		return true
	}
	return strings.HasSuffix(name, "-site.xml") && !namesSiteFile(name) || strings.HasSuffix(name, "-env.sh")
}

func namesSiteFile(name string) bool {
	return slices.ContainsFunc(sitefile.Names(), func(site string) bool { return strings.Contains(name, site) })
}

// mentionsFile looks for the name where an href, an entity or a value would end in it.
func mentionsFile(data []byte, name string) bool {
	for _, around := range [...]string{`""`, `''`, `/"`, `/'`, `/<`, `><`} {
		if bytes.Contains(data, []byte(around[:1]+name+around[1:])) {
			return true
		}
	}
	return false
}
