package startup

import (
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// dependsOnUnread reports whether start-up may turn on something that we do not have, and that no checked read would meet:
// more keys than we see, any text that a template may write, or a switch.
func dependsOnUnread(set *conf.Set, master conf.Process) bool {
	for _, c := range [...]*conf.Conf{set.Conf(conf.ResourceManager), set.Conf(master)} {
		if conf.HasOpenFiles(c) {
			return true
		}
		for _, name := range c.Files() {
			if d := set.Files[name]; d != nil && slices.ContainsFunc(d.Properties, func(p xmlconf.Property) bool {
				return p.Needs != "" && d.Template || isUnknownSwitch(set.Release, c, &p)
			}) {
				return true
			}
		}
	}
	return false
}

func isUnknownSwitch(r release.Release, c *conf.Conf, p *xmlconf.Property) bool {
	if p.Needs == "" && !strings.Contains(p.Value, "${") || c.Get(p.Name).Needs == "" {
		return false
	}
	k, _ := r.Key(p.Name)
	return k.Type == release.Bool && (k.ReadBy(release.ResourceManager) || k.ReadBy(release.Scheduler))
}

// withdrawDoubtful drops the refusals of a value that is unknown, or of the absence of a key that may be set.
func withdrawDoubtful(set *conf.Set, log *refusal.Log) {
	log.Refusals = slices.DeleteFunc(log.Refusals, func(r refusal.Refusal) bool {
		// Resource types are taken to be none where yarn-site.xml may list some, or no size would be known.
		mayBeListed := r.Code == ruleid.ResourceTypeUnlisted && conf.IsOpen(set.Files[conf.YarnSite]) &&
			set.Files[conf.ResourceTypes] == nil
		// Each machine's start-up script commonly writes its hosts in.
		value := jvm.Trim(r.Setting.Value)
		hostToCome := r.Code == ruleid.InvalidAddress &&
			(xmlconf.IsScriptToken(jvm.SplitAuthority(value).Host) || xmlconf.IsScriptToken(value))
		doubtful := mayBeListed || hostToCome || r.Setting.Needs != "" || slices.ContainsFunc(r.Related, conf.Setting.MayBeSet)
		log.Undecided = log.Undecided || doubtful && r.Effect == refusal.StopsStart
		return doubtful
	})
}
