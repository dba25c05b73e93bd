package input

// LoadAnsible renders the Ansible repository at dir: one Config for each inventory, or none if it deploys no Hadoop.
func LoadAnsible(dir string, options Options) ([]Config, error) {
	return nil, nil
}
