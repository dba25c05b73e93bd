package sitefile

// WhyUnread returns why caplint does not read a file that bears on queues or containers, going by its name, or "".
func WhyUnread(name string) string {
	name, _ = CutTemplateSuffix(name)
	switch name {
	case "flink-conf.yaml":
		return "Flink's containers are not modelled"
	case "hive-interactive-site.xml", "tez-interactive-site.xml", "llap-daemon-site.xml":
		return "the containers of Hive's LLAP are not modelled"
	case "hiveserver2-site.xml":
		return "what HiveServer2 alone lays over hive-site.xml is not modelled"
	case "spark-thrift-sparkconf.conf":
		return "it is for Spark's Thrift server alone; give its settings with -D"
	case "dynamic-resources.xml":
		return "sizes for single nodes are not modelled; give them with --nodes"
	}
	return ""
}
