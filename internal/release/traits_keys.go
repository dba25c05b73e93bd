package release

// What the daemons check at start-up, beyond the scheduler, and what MapReduce needs of YARN.
var (
	// HighAvailability releases check the addresses of every ResourceManager (HAUtil.verifyAndSetConfiguration).
	HighAvailability = since(V2_3)
	// HostnamePerManager releases make those addresses from yarn.resourcemanager.hostname.ID (HAUtil.checkAndSetRMRPCAddress).
	HostnamePerManager = since(V2_4)
	// AuxServiceNamesChecked releases take only letters, digits and underscores (AuxServices.validateAuxServiceName).
	AuxServiceNamesChecked = since(V2_2)
	// ContainersGetWhitelistOnly releases pass a container no variable but those in yarn.nodemanager.env-whitelist,
	// which lacks HADOOP_MAPRED_HOME (Shell.runCommand clears the rest; MAPREDUCE-6704).
	ContainersGetWhitelistOnly = since(V3_0)
)

// NeedsJava8 releases run on no older Java (HADOOP-11858).
var NeedsJava8 = since(V3_0)

// FPGAPlugin releases have a resource plug-in for FPGAs beside that for GPUs (ResourcePluginManager).
var FPGAPlugin = since(V3_1)

// NeedsJava17 releases have daemons that run on no older Java.
var NeedsJava17 = since(V3_5)
