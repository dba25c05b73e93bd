package release

// How capacities and maximums are read.
var (
	// RequiresCapacity releases read a missing capacity as -1 and refuse it (getNonLabeledQueueCapacity).
	RequiresCapacity = since(V2_2).lostIn(V3_1)
	// LabelCapacities releases have a capacity for each partition (CSQueueUtils.loadCapacitiesByLabelsFromConf).
	LabelCapacities = since(V2_6)
	// RootHasWholeLabel releases ignore root's label capacities and take 100 (internalGetLabeledQueueCapacity).
	RootHasWholeLabel = since(V3_2)
	// RootHasEveryLabel releases give root each label that any key names (ConfiguredNodeLabels.getAllConfiguredLabels).
	RootHasEveryLabel = since(V3_4_1)
	// AbsoluteCapacities releases take [memory=...,vcores=...] (internalGetLabeledResourceRequirementForQueue).
	AbsoluteCapacities = since(V3_1)
	// AbsoluteCapacitiesOfAnyType releases trim the names in brackets and take every resource type (updateResourceValuesFromConfig).
	AbsoluteCapacitiesOfAnyType = since(V3_2)
	// SizesAnyRootAsRoot releases know the root by its short name, so they give any parent that is called
	// root the whole partition (ParentQueue.calculateEffectiveResourcesAndCapacity).
	SizesAnyRootAsRoot = since(V3_1).lostIn(V3_3)
	// CapacityVectors releases take weights and mixed vectors, and have legacy-queue-mode (QueueCapacityConfigParser).
	CapacityVectors = since(V3_4_1)
	// ZeroMemoryCapacities releases take [memory=0,...] as an absolute capacity rather than none
	// (QueueCapacityConfigParser.heterogeneousParser, getCapacityConfigurationTypeForQueues).
	ZeroMemoryCapacities = since(V3_5)
)

// How capacities and maximums are checked.
var (
	// BoundsMaximumCapacity releases refuse a maximum outside 0 to 100, and allow it to fall a
	// little below the capacity (CSQueueUtils.checkMaxCapacity, checkAbsoluteCapacities).
	BoundsMaximumCapacity = since(V2_2).lostIn(V2_6)
	// MultipliesEveryShare releases have no test for a capacity above 0, so a NaN runs through
	// (the constructors of LeafQueue and ParentQueue).
	MultipliesEveryShare = BoundsMaximumCapacity
	// ComparesRelativeMaximum releases refuse a capacity above the queue's own maximum (CSQueueUtils.capacitiesSanityCheck).
	ComparesRelativeMaximum = since(V2_6).lostIn(V2_9) | since(V3_0).lostIn(V3_1)
	// ComparesAbsoluteMaximum releases compare the two as shares of the partition (CSQueueUtils.capacitiesSanityCheck).
	ComparesAbsoluteMaximum = since(V2_6).lostIn(V3_4_1)
	// MaximumErrorNamesQueue releases say which queue failed that comparison (CSQueueUtils.capacitiesSanityCheck).
	MaximumErrorNamesQueue = since(V3_1)
	// CapacityErrorsNamePaths releases name a queue by its path in errors about absolute resources (AbstractCSQueue).
	CapacityErrorsNamePaths = since(V3_3)
	// SumsClusterLabelsOnly releases add up children for the labels that the cluster has at the time (ParentQueue.setChildQueues).
	SumsClusterLabelsOnly = since(V2_6).lostIn(V2_8)
	// SumsByCapacityMode releases work out the siblings' mode first, and allow a sum of zero in some cases
	// (AbstractParentQueue.setChildQueues).
	SumsByCapacityMode = since(V3_4_1)
)

// How effective resources follow from them.
var (
	// DividesAbsoluteShares releases divide by the parent's share where later ones multiply (deriveCapacityFromAbsoluteConfigurations).
	DividesAbsoluteShares = since(V3_1).lostIn(V3_2)
	// QueuesSizeThemselves releases size each queue for its own labels; in earlier ones its parent
	// does, for the parent's labels (AbstractCSQueue.updateEffectiveResources).
	QueuesSizeThemselves = since(V3_4_1)
)
