package startup

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/internal/spell"
)

// checkResourcePlugins mirrors ResourcePluginManager.initialize.
func (ch *checker) checkResourcePlugins(worker *conf.Conf) {
	list := worker.Get("yarn.nodemanager.resource-plugins")
	if !list.IsSet() || !list.Known() {
		return
	}
	if _, exists := ch.Release.Key(list.Key); !exists {
		return
	}
	supported := []string{cluster.GPUType}
	if ch.Has(release.FPGAPlugin) {
		supported = append(supported, cluster.FPGAType)
	}
	for _, item := range list.Strings() {
		name := jvm.Trim(item)
		if slices.Contains(supported, name) {
			continue
		}
		why := refusal.Refusal{
			Code: ruleid.ValueNotAllowed, Effect: refusal.StopsNode, Setting: list,
			Message: fmt.Sprintf("%s names %q, and the NodeManager has a plug-in only for %s",
				list.Key, name, strings.Join(supported, " and ")),
			Hadoop: fmt.Sprintf("Trying to initialize resource plugin with name=%s, it is not supported", name),
			Remedy: "Take it off the list. Any other resource type needs no plug-in.",
		}
		for _, meant := range supported {
			if spell.Near(name, meant) || spell.Near("yarn.io/"+name, meant) {
				why.Remedy = "Write " + meant + "."
				why.Changes = []refusal.Change{{Setting: list, Value: strings.Replace(list.Value, item, meant, 1)}}
			}
		}
		ch.log.RefuseValueOnce(why)
		return
	}
}
