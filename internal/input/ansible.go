package input

import (
	"path/filepath"

	"caplint/internal/input/ansible"
	"caplint/internal/input/confined"
	"caplint/internal/release"
)

// LoadAnsible renders the Ansible repository at dir: one Config for each inventory, or none if it deploys no Hadoop.
func LoadAnsible(dir string, options Options) ([]Config, error) {
	files := options.FS
	if files == nil {
		// An inventory that the user names may lie anywhere, and its variables lie beside it.
		inventory := options.Inventory
		if inventory != "" && !confined.IsDir(inventory) {
			inventory = filepath.Dir(inventory)
		}
		disk, err := confined.New(dir, options.IncludeRoot, inventory)
		if err != nil {
			return nil, err
		}
		files = disk
	}
	clusters, err := ansible.Deploy(dir, files, ansible.Options{Inventory: options.Inventory, Vars: options.Vars})
	if err != nil {
		return nil, err
	}
	var configs []Config
	for _, cluster := range clusters {
		config, err := forRelease(options, func(r release.Release) (Config, error) {
			c, err := cluster.Read(r)
			return Config{Path: dir, Files: c.Files, Workers: c.Workers, Nodes: c.Nodes, Skipped: c.Skipped, Covers: c.Covers}, err
		})
		if err != nil {
			return nil, err
		}
		config.Root, config.Inventory = dir, cluster.Inventory
		if cluster.Name != "" {
			config.Path += "#" + filepath.ToSlash(cluster.Name)
		}
		configs = append(configs, config)
	}
	return configs, nil
}
