package ansible

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/ansible/inventory"
	"caplint/internal/input/ansible/play"
	"caplint/internal/input/ansible/rendered"
	"caplint/internal/jinja"
	"caplint/internal/jinja/syntax"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Cluster is what the playbooks write on the hosts of one inventory.
type Cluster struct {
	// Inventory is its path, or empty if there is none. Name tells it from the others, where the repository has several.
	Inventory, Name string
	Deployments     []*play.Deployment

	project *project
	player  *play.Player
	// byRoles is set where roles stand in for playbooks.
	byRoles           bool
	unreadInventories []capacity.SkippedFile
}

// A Config is a cluster as a release of Hadoop reads it.
type Config struct {
	Files capacity.Files
	// Workers is 0 if their number is unknown. Nodes is set where they differ in size.
	Workers int
	Nodes   []capacity.Nodes
	Skipped []capacity.SkippedFile
	// Covers are the directories and files that are no configurations of their own.
	Covers []string
}

func (p *project) deploy(inv *inventory.Inventory, books []*play.Playbook) (c *Cluster, err error) {
	c = &Cluster{project: p, player: play.NewPlayer(p.Repo, p.settings, inv, books)}
	c.Inventory = c.player.Inventory.Path
	c.Deployments, err = c.player.Deploy(books)
	return c, err
}

// files yields what any host gets, in a fixed order.
func (c *Cluster) files(yield func(*play.File) bool) {
	for _, d := range c.Deployments {
		for _, name := range slices.Sorted(maps.Keys(d.Files)) {
			for _, f := range d.Files[name] {
				if !yield(f) {
					return
				}
			}
		}
	}
}

func (c *Cluster) hasHadoop() bool {
	for f := range c.files {
		if isModelled(f.Name) && f.Unread == "" {
			return true
		}
	}
	return false
}

// Read parses each host's files, and makes one configuration of them.
func (c *Cluster) Read(r release.Release) (Config, error) {
	var views []view
	for _, d := range c.Deployments {
		for _, files := range alternatives(d) {
			dir, err := rendered.Read(c.project.Repo, files, r)
			if err != nil {
				return Config{}, fmt.Errorf("%s: %w", c.project.Dir, err)
			}
			views = append(views, view{dir, d.Hosts})
		}
	}
	roles := findRoles(c.player.Inventory, views)
	files := roles.merge(views)
	for _, d := range files {
		// A role that comes with no inventory may leave a whole file to the variables of whoever uses it.
		if c.player.Guessed && len(d.Properties) == 0 && d.Root == nil && jinja.HasTags(d.Source.Text) && d.Failure() == nil {
			d.Needs = cmp.Or(d.Needs, "the variables of an inventory")
		}
	}
	config := Config{Files: files, Skipped: c.skipped(files), Covers: c.covers()}
	notes := c.notes(config.Files)
	if !c.player.Guessed {
		config.Nodes = roles.nodes(views)
	}
	switch listed := listedWorkers(views); {
	case config.Nodes != nil:
	case listed > 0:
		config.Workers = listed
	case !c.player.Guessed && len(roles.workers) > 0:
		config.Workers = len(roles.workers)
		if len(roles.workerGroups) > 1 || hasWord(roles.workerGroups[0], "datanode") {
			notes = append(notes, fmt.Sprintf("Each host in %s is taken for a worker. If that is wrong, give --nodes.",
				phrase.Some(roles.workerGroups, 5)))
		}
	}
	if names := slices.Sorted(maps.Keys(config.Files)); names != nil {
		first := *config.Files[names[0]]
		first.Notes = slices.Concat(first.Notes, notes)
		config.Files[names[0]] = &first
	}
	return config, nil
}

// alternatives returns sets of files such that each of those that a name may have is in one.
func alternatives(d *play.Deployment) (sets [][]*play.File) {
	for i, more := 0, true; more; i++ {
		var set []*play.File
		more = false
		for _, files := range d.Files {
			set, more = append(set, files[min(i, len(files)-1)]), more || i+1 < len(files)
		}
		sets = append(sets, set)
	}
	return sets
}

// notes says what was assumed, and once what is missing.
func (c *Cluster) notes(files capacity.Files) (notes []string) {
	needs := map[string]bool{}
	for _, d := range files {
		needs[d.Needs] = true
		for i := range d.Properties {
			needs[d.Properties[i].Needs] = true
		}
		for e := range d.Root.All() {
			needs[e.Needs] = true
		}
	}
	var variables, others, guessed []string
	for _, need := range slices.Sorted(maps.Keys(needs)) {
		if syntax.IsName(need) {
			variables = append(variables, need)
		} else if need != "" && need != xmlconf.TemplateVariables && !strings.HasPrefix(need, "the deployed ") {
			others = append(others, need)
		}
	}
	if variables != nil {
		notes = append(notes, fmt.Sprintf("What depends on %s is unknown, as no readable file sets %s. Give %[2]s with --var NAME=VALUE.",
			phrase.Some(variables, 20), map[bool]string{true: "it", false: "them"}[len(variables) == 1]))
	}
	if others != nil {
		notes = append(notes, fmt.Sprintf("Some settings are unknown without %s.", strings.Join(others, "; ")))
	}
	if c.byRoles {
		notes = append(notes, "No playbook here deploys Hadoop's files, so each role is taken to run on all hosts.")
	}
	for f := range c.files {
		if f.Guessed && !slices.Contains(guessed, f.Source.Path) {
			guessed = append(guessed, f.Source.Path)
		}
	}
	if guessed != nil {
		notes = append(notes, fmt.Sprintf("No task that caplint can follow deploys %s, so it goes by the name.", phrase.Some(guessed, 5)))
	}
	return notes
}

// skipped leaves out a broken file that is among the documents, and so is reported.
func (c *Cluster) skipped(files capacity.Files) []capacity.SkippedFile {
	skipped := slices.Clone(c.unreadInventories)
	add := func(file, reason string) {
		if s := (capacity.SkippedFile{File: file, Reason: reason}); !slices.Contains(skipped, s) {
			skipped = append(skipped, s)
		}
	}
	used := map[string]bool{}
	for f := range c.files {
		used[f.Source.Text] = true // By content, since a link may lead to it.
		if f.Unread != "" {
			add(f.Source.Path, f.Unread)
		}
	}
	for _, source := range c.project.sources {
		if f := c.project.File(source); f != nil && !used[f.Text] {
			add(source, "no task leaves it on a host")
		}
	}
	for _, f := range c.project.Broken {
		if !slices.ContainsFunc(slices.Collect(maps.Values(files)), func(d *xmlconf.Document) bool { return d.Source == f.Source }) {
			add(f.Path, fmt.Sprintf("line %d: %s", f.Failure.Span.Position().Line, f.Failure.Message))
		}
	}
	for _, role := range c.player.Missing {
		if hasWord(role, "hadoop", "yarn", "mapreduce", "spark", "hive", "tez") {
			add(filepath.Join(c.project.Dir, "roles", filepath.Base(role)), "the role is not in the repository")
		}
	}
	return skipped
}

func (c *Cluster) covers() []string {
	covers := slices.Concat(c.project.folders(), c.project.sources)
	for f := range c.files {
		if dir := filepath.Dir(f.Source.Path); dir != c.project.Dir && !slices.Contains(covers, dir) {
			covers = append(covers, dir)
		}
	}
	if c.Inventory != "" {
		covers = append(covers, c.Inventory)
	}
	for _, book := range c.project.books {
		covers = append(covers, book.Path)
	}
	return covers
}
