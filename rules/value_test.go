package rules

import "testing"

func TestValues(t *testing.T) {
	runKeyCases(t, []keyCase{
		{"number that only a job reads", "3.3", lines("mapreduce.task.timeout=600,000"), lines("warning invalid-number -> 600000")},
		{"number that the master reads at start-up", "3.3", lines("yarn.resourcemanager.max-completed-applications=10k"),
			lines("error invalid-number")},
		{"hexadecimal and spaces", "3.3", lines("mapreduce.job.reduces= 0x10 "), nil},
		{"spaces on MRv1", "1.2", lines("mapred.job.tracker=jt:8021", "mapred.reduce.tasks= 4 "), lines("warning invalid-number -> 4")},
		{"duration", "3.4", lines("yarn.resourcemanager.delegation-token-renewer.thread-timeout=90s"), nil},
		{"duration with a long unit", "3.4", lines("yarn.apps.cache.expire=30sec"), lines("warning invalid-number")},
		{"percentage for a fraction", "3.3", lines("mapreduce.map.sort.spill.percent=80"), lines("error value-out-of-range -> 0.8")},
		{"ratio below one", "3.3", lines("yarn.nodemanager.vmem-pmem-ratio=0.5"), lines("error value-out-of-range")},
		{"case of a word that Hadoop compares exactly", "3.3", lines("mapreduce.output.fileoutputformat.compress.type=block"),
			lines("warning value-not-allowed -> BLOCK")},
		{"case of a word that it does not", "3.3", lines("yarn.http.policy=https_only"), nil},
		{"port in a host", "3.3", lines("yarn.resourcemanager.hostname=rm:8032"), lines("error invalid-address -> rm")},
		{"port of the history server", "3.3", lines("mapreduce.jobhistory.address=jhs:100200"), lines("warning invalid-address")},
		{"placeholder", "3.3", lines("mapreduce.jobhistory.address=HISTORY_HOST:10020"), lines("info invalid-address")},
		{"IPv6", "3.3", lines("yarn.resourcemanager.address=[::1]:8032", "yarn.resourcemanager.bind-host=[::]"), nil},
		{"class without its package", "3.3", lines("mapreduce.output.fileoutputformat.compress.codec=SnappyCodec"),
			lines("warning class-not-found -> org.apache.hadoop.io.compress.SnappyCodec")},
		{"a third party's class", "3.3",
			lines("mapreduce.output.fileoutputformat.compress.codec=com.hadoop.compression.lzo.LzoCodec"), nil},
		{"boolean that means the default", "3.3", lines("yarn.acl.enable=0"), lines("info invalid-boolean -> false")},
		{"boolean's case on MRv1", "1.2", lines("mapred.job.tracker=jt:8021", "mapred.compress.map.output=True"),
			lines("warning invalid-boolean -> true")},
		{"home directory", "3.3", lines("yarn.nodemanager.log-dirs=/a,~/logs"), lines("warning invalid-path")},
		{"ZooKeeper servers", "3.3", lines("hadoop.zk.address=a:2181;b:2181"), lines("warning invalid-path")},
		{"shuffle limits", "3.3", lines("mapreduce.reduce.shuffle.memory.limit.percent=0.7"), lines("error values-out-of-order")},
		{"one port on two hosts", "3.3", lines("yarn.resourcemanager.address=a:9000", "yarn.resourcemanager.admin.address=b:9000"), nil},
	})
}

func TestMapReduceOnYARN(t *testing.T) {
	const onYARN, shuffle = "mapreduce.framework.name=yarn", "yarn.nodemanager.aux-services=mapreduce_shuffle"
	runKeyCases(t, []keyCase{
		{"complete on 2.x", "2.10", lines(onYARN, shuffle), nil},
		{"space in the name", "2.10", lines(onYARN+" ", shuffle), lines("error framework-name-invalid -> yarn")},
		{"Tez's framework", "2.10", lines("mapreduce.framework.name=yarn-tez"), nil},
		{"space after a comma", "2.10", lines(onYARN, shuffle+", tez_shuffle", "yarn.nodemanager.aux-services.tez_shuffle.class=a.B"),
			lines("error aux-service-invalid -> mapreduce_shuffle,tez_shuffle")},
		{"service without a class", "2.10", lines(onYARN, shuffle+",spark_shuffle"), lines("error aux-service-invalid")},
		{"the name of 0.23", "0.23", lines(onYARN, "yarn.nodemanager.aux-services=mapreduce.shuffle"), nil},
		{"only another service", "2.10", lines(onYARN, "yarn.nodemanager.aux-services=x", "yarn.nodemanager.aux-services.x.class=a.B"),
			lines("warning shuffle-service-missing -> x,mapreduce_shuffle")},
		{"a client's files", "2.10", lines(onYARN, "yarn.resourcemanager.hostname=rm"),
			lines("info shuffle-service-missing -> mapreduce_shuffle")},
		{"home on the whitelist", "3.3", lines(onYARN, shuffle, "yarn.nodemanager.env-whitelist=JAVA_HOME,HADOOP_MAPRED_HOME"), nil},
		{"jars by their own paths", "3.3",
			lines(onYARN, shuffle, "yarn.application.classpath=/opt/h/etc:/opt/h/share/hadoop/mapreduce/*"), nil},
		{"home for the AM alone", "3.3",
			lines(onYARN, shuffle, "yarn.app.mapreduce.am.env=HADOOP_MAPRED_HOME=/opt/h", "yarn.nodemanager.env-whitelist=JAVA_HOME"),
			lines("warning mapred-home-missing -> JAVA_HOME,HADOOP_MAPRED_HOME")},
		{"no JobTracker", "1.2", lines("mapred.reduce.tasks=4"), lines("info jobs-run-locally")},
	})
}
