// Package apitest uses every exported name that has been released, so that a break fails to compile.
package apitest

import (
	"caplint/capacity"
	"caplint/lint"
	"caplint/rules"
	"caplint/xmlconf"
)

func _() {
	var _ string = new(xmlconf.Comment).Text
	var _ xmlconf.Span = new(xmlconf.Comment).Span
	_ = new(xmlconf.Comment)
	_ = map[bool]int{false: 0, xmlconf.DOM == 1: 1}
	var _ func(path string, data []byte) *xmlconf.Source = xmlconf.DecodeText
	_ = new(xmlconf.Dialect)
	var _ *xmlconf.Source = new(xmlconf.Document).Source
	var _ []xmlconf.Property = new(xmlconf.Document).Properties
	var _ []xmlconf.Comment = new(xmlconf.Document).Comments
	var _ []xmlconf.Problem = new(xmlconf.Document).Problems
	var _ []xmlconf.Span = new(xmlconf.Document).Placeholders
	var _ []xmlconf.Span = new(xmlconf.Document).RelativeReferences
	var _ bool = new(xmlconf.Document).Editable
	var _ bool = new(xmlconf.Document).Partial
	var _ []string = new(xmlconf.Document).Notes
	var _ func(pairs ...xmlconf.Pair) (xmlconf.Edit, error) = new(xmlconf.Document).Append
	var _ func() *xmlconf.Problem = new(xmlconf.Document).Failure
	var _ func(p *xmlconf.Property) = new(xmlconf.Document).NotePlaceholders
	_ = new(xmlconf.Document)
	var _ xmlconf.Span = new(xmlconf.Edit).Span
	var _ string = new(xmlconf.Edit).Text
	_ = new(xmlconf.Edit)
	var _ func(outer *xmlconf.Source, name string, text string, place func(offset int) int) *xmlconf.Source = xmlconf.Embed
	var _ error = xmlconf.ErrNotEditable
	_ = map[bool]int{false: 0, xmlconf.MaxBytes == 67108864: 1}
	_ = map[bool]int{false: 0, xmlconf.MaxProperties == 1000000: 1}
	var _ func(pairs ...xmlconf.Pair) []byte = xmlconf.NewFile
	var _ func(at xmlconf.Span, name string, reason error) *xmlconf.Problem = xmlconf.NotFollowed
	var _ xmlconf.Dialect = new(xmlconf.Options).Dialect
	var _ bool = new(xmlconf.Options).DropsCDATA
	var _ func(path string) ([]byte, error) = new(xmlconf.Options).Open
	var _ map[string]*xmlconf.Source = new(xmlconf.Options).Embedded
	_ = new(xmlconf.Options)
	var _ string = new(xmlconf.Pair).Name
	var _ string = new(xmlconf.Pair).Value
	var _ string = new(xmlconf.Pair).Comment
	_ = new(xmlconf.Pair)
	var _ func(path string, data []byte, options xmlconf.Options) *xmlconf.Document = xmlconf.Parse
	var _ func(source *xmlconf.Source, options xmlconf.Options) *xmlconf.Document = xmlconf.ParseEmbedded
	var _ func(at xmlconf.Span, limit int, what string) *xmlconf.Problem = xmlconf.PastLimit
	var _ func(key string, value string) string = xmlconf.Placeholder
	var _ string = new(xmlconf.Position).File
	var _ int = new(xmlconf.Position).Line
	var _ int = new(xmlconf.Position).Column
	_ = new(xmlconf.Position)
	var _ string = new(xmlconf.Problem).Code
	var _ string = new(xmlconf.Problem).Message
	var _ string = new(xmlconf.Problem).Remedy
	var _ string = new(xmlconf.Problem).Hadoop
	var _ string = new(xmlconf.Problem).Key
	var _ bool = new(xmlconf.Problem).Fatal
	var _ bool = new(xmlconf.Problem).Ours
	var _ xmlconf.Span = new(xmlconf.Problem).Span
	var _ func() string = new(xmlconf.Problem).Error
	_ = new(xmlconf.Problem)
	var _ string = new(xmlconf.Property).Name
	var _ string = new(xmlconf.Property).Value
	var _ string = new(xmlconf.Property).Needs
	var _ xmlconf.Span = new(xmlconf.Property).Span
	var _ xmlconf.Span = new(xmlconf.Property).NameSpan
	var _ xmlconf.Span = new(xmlconf.Property).ValueSpan
	var _ bool = new(xmlconf.Property).HasValue
	var _ bool = new(xmlconf.Property).Final
	var _ bool = new(xmlconf.Property).Templated
	var _ func() (xmlconf.Edit, error) = new(xmlconf.Property).Remove
	var _ func(name string) (xmlconf.Edit, error) = new(xmlconf.Property).Rename
	var _ func(value string) (xmlconf.Edit, error) = new(xmlconf.Property).SetValue
	_ = new(xmlconf.Property)
	var _ string = new(xmlconf.Source).Path
	var _ string = new(xmlconf.Source).Text
	var _ func(edits []xmlconf.Edit) ([]byte, error) = new(xmlconf.Source).Apply
	var _ func(edits []xmlconf.Edit) (string, error) = new(xmlconf.Source).Edited
	var _ func(n int) string = new(xmlconf.Source).Line
	var _ func(line int, column int) int = new(xmlconf.Source).Offset
	_ = new(xmlconf.Source)
	var _ *xmlconf.Source = new(xmlconf.Span).Source
	var _ int = new(xmlconf.Span).Start
	var _ int = new(xmlconf.Span).End
	var _ func() string = new(xmlconf.Span).Content
	var _ func() xmlconf.Position = new(xmlconf.Span).EndPosition
	var _ func() xmlconf.Position = new(xmlconf.Span).Position
	_ = new(xmlconf.Span)
	_ = map[bool]int{false: 0, xmlconf.Streaming == 0: 1}
	_ = map[bool]int{false: 0, xmlconf.TemplateRemedy == "Render the template first, and give caplint the result.": 1}
	var _ bool = new(capacity.ACL).Everyone
	var _ []string = new(capacity.ACL).Users
	var _ []string = new(capacity.ACL).Groups
	var _ capacity.Setting = new(capacity.ACL).Setting
	_ = new(capacity.ACL)
	_ = map[bool]int{false: 0, capacity.ACLEnableKey == "yarn.acl.enable": 1}
	_ = map[bool]int{false: 0, capacity.AbsoluteMode == 2: 1}
	_ = map[bool]int{false: 0, capacity.AdministerACL == "acl_administer_queue": 1}
	var _ string = new(capacity.Advice).Count
	var _ []capacity.Change = new(capacity.Advice).Changes
	var _ int = new(capacity.Advice).MoreNodes
	var _ string = new(capacity.Advice).NodeGroup
	var _ int = new(capacity.Advice).Gives
	var _ string = new(capacity.Advice).LimitedBy
	_ = new(capacity.Advice)
	var _ bool = new(capacity.Allocation).Dominant
	var _ capacity.Setting = new(capacity.Allocation).Calculator
	var _ []string = new(capacity.Allocation).Types
	var _ map[string]string = new(capacity.Allocation).Units
	var _ *capacity.Resource = new(capacity.Allocation).Minimum
	var _ *capacity.Resource = new(capacity.Allocation).Maximum
	var _ *capacity.Resource = new(capacity.Allocation).Increment
	var _ *capacity.Resource = new(capacity.Allocation).Effective
	var _ map[string]capacity.Bounds = new(capacity.Allocation).Bounds
	_ = new(capacity.Allocation)
	_ = map[bool]int{false: 0, capacity.AnyLabel == "*": 1}
	_ = map[bool]int{false: 0, capacity.AppNameMappingsKey == "yarn.scheduler.queue-placement-rules.app-name": 1}
	_ = map[bool]int{false: 0, capacity.ApplicationMapping == "application": 1}
	_ = new(capacity.AutoCreation)
	var _ capacity.Setting = new(capacity.Bounds).Minimum
	var _ capacity.Setting = new(capacity.Bounds).Maximum
	var _ capacity.Setting = new(capacity.Bounds).Increment
	_ = new(capacity.Bounds)
	_ = map[bool]int{false: 0, capacity.CapacityScheduler == "capacity-scheduler.xml": 1}
	var _ capacity.Setting = new(capacity.Change).Setting
	var _ string = new(capacity.Change).File
	var _ string = new(capacity.Change).Key
	var _ string = new(capacity.Change).Value
	var _ bool = new(capacity.Change).Remove
	_ = new(capacity.Change)
	var _ func() []string = new(capacity.Conf).Files
	var _ func(key string) capacity.Setting = new(capacity.Conf).Get
	var _ func() []string = new(capacity.Conf).Keys
	var _ func(prefix string) []string = new(capacity.Conf).KeysWithPrefix
	var _ func(key string) (value string, ok bool) = new(capacity.Conf).Raw
	var _ func(prefix string) []capacity.Setting = new(capacity.Conf).WithPrefix
	_ = new(capacity.Conf)
	_ = map[bool]int{false: 0, capacity.CoreSite == "core-site.xml": 1}
	_ = map[bool]int{false: 0, capacity.CountContainers == "containers": 1}
	_ = map[bool]int{false: 0, capacity.CountManyUsers == "many_users": 1}
	_ = map[bool]int{false: 0, capacity.CountOneUser == "one_user": 1}
	_ = new(capacity.Effect)
	_ = new(capacity.Engine)
	var _ error = capacity.ErrUnknownValue
	_ = new(capacity.Files)
	var _ string = new(capacity.Fit).Queue
	var _ string = new(capacity.Fit).Partition
	var _ capacity.Verdict = new(capacity.Fit).Accepted
	var _ capacity.Verdict = new(capacity.Fit).AMStarts
	var _ *capacity.Refusal = new(capacity.Fit).Refusal
	var _ *capacity.Resource = new(capacity.Fit).AM
	var _ *capacity.Resource = new(capacity.Fit).Container
	var _ *int = new(capacity.Fit).Containers
	var _ string = new(capacity.Fit).LimitedBy
	var _ *int = new(capacity.Fit).OneUser
	var _ *int = new(capacity.Fit).ManyUsers
	var _ string = new(capacity.Fit).OneUserLimitedBy
	var _ string = new(capacity.Fit).ManyUsersLimitedBy
	var _ []capacity.Limit = new(capacity.Fit).ContainerLimits
	var _ []capacity.Limit = new(capacity.Fit).ApplicationLimits
	var _ []capacity.Advice = new(capacity.Fit).Advice
	var _ []string = new(capacity.Fit).Steps
	var _ []string = new(capacity.Fit).Notes
	_ = new(capacity.Fit)
	_ = map[bool]int{false: 0, capacity.FlexibleCreation == 2: 1}
	_ = map[bool]int{false: 0, capacity.FromDefaults == 1: 1}
	_ = map[bool]int{false: 0, capacity.FromFile == 2: 1}
	_ = map[bool]int{false: 0, capacity.FromOverride == 3: 1}
	_ = map[bool]int{false: 0, capacity.GroupMapping == "group": 1}
	var _ string = new(capacity.Input).Release
	var _ capacity.Files = new(capacity.Input).Files
	var _ map[string]string = new(capacity.Input).Overrides
	var _ map[string]string = new(capacity.Input).Env
	var _ []capacity.Nodes = new(capacity.Input).Nodes
	_ = new(capacity.Input)
	var _ string = new(capacity.Job).Queue
	var _ string = new(capacity.Job).User
	var _ []string = new(capacity.Job).Groups
	var _ string = new(capacity.Job).Name
	var _ string = new(capacity.Job).Label
	var _ capacity.Request = new(capacity.Job).AM
	var _ capacity.Request = new(capacity.Job).Task
	var _ map[string]int = new(capacity.Job).Running
	var _ string = new(capacity.Job).RunningUser
	_ = new(capacity.Job)
	_ = map[bool]int{false: 0, capacity.JobClient == "client": 1}
	_ = map[bool]int{false: 0, capacity.KindAM == "am": 1}
	_ = map[bool]int{false: 0, capacity.KindCustom == "custom": 1}
	_ = map[bool]int{false: 0, capacity.KindMap == "map": 1}
	_ = map[bool]int{false: 0, capacity.KindReduce == "reduce": 1}
	_ = map[bool]int{false: 0, capacity.KindSparkAM == "spark-am": 1}
	_ = map[bool]int{false: 0, capacity.KindSparkDriver == "spark-driver": 1}
	_ = map[bool]int{false: 0, capacity.KindSparkExecutor == "spark-executor": 1}
	_ = map[bool]int{false: 0, capacity.KindTezAM == "tez-am": 1}
	_ = map[bool]int{false: 0, capacity.KindTezTask == "tez-task": 1}
	var _ string = new(capacity.Limit).Name
	var _ *int = new(capacity.Limit).Allows
	var _ bool = new(capacity.Limit).Binds
	var _ bool = new(capacity.Limit).PerUser
	var _ string = new(capacity.Limit).Arithmetic
	var _ capacity.Setting = new(capacity.Limit).Setting
	_ = new(capacity.Limit)
	_ = map[bool]int{false: 0, capacity.LimitAMShare == "am-share": 1}
	_ = map[bool]int{false: 0, capacity.LimitApplications == "maximum-applications": 1}
	_ = map[bool]int{false: 0, capacity.LimitInvalidRequest == "invalid-request": 1}
	_ = map[bool]int{false: 0, capacity.LimitLabel == "label": 1}
	_ = map[bool]int{false: 0, capacity.LimitMaximumAllocation == "maximum-allocation": 1}
	_ = map[bool]int{false: 0, capacity.LimitMemory == "memory": 1}
	_ = map[bool]int{false: 0, capacity.LimitNoNodes == "no-nodes": 1}
	_ = map[bool]int{false: 0, capacity.LimitNodeRefused == "node-refused": 1}
	_ = map[bool]int{false: 0, capacity.LimitOtherResource == "other-resource": 1}
	_ = map[bool]int{false: 0, capacity.LimitParallelApps == "max-parallel-apps": 1}
	_ = map[bool]int{false: 0, capacity.LimitQueueMaximum == "queue-maximum": 1}
	_ = map[bool]int{false: 0, capacity.LimitQueueSlots == "queue-slots": 1}
	_ = map[bool]int{false: 0, capacity.LimitRequested == "requested": 1}
	_ = map[bool]int{false: 0, capacity.LimitSlots == "slots": 1}
	_ = map[bool]int{false: 0, capacity.LimitSubmission == "submission": 1}
	_ = map[bool]int{false: 0, capacity.LimitUser == "user-limit": 1}
	_ = map[bool]int{false: 0, capacity.LimitUserAMShare == "user-am-share": 1}
	_ = map[bool]int{false: 0, capacity.LimitUserApplications == "user-maximum-applications": 1}
	_ = map[bool]int{false: 0, capacity.LimitUserParallelApps == "user-max-parallel-apps": 1}
	_ = map[bool]int{false: 0, capacity.LimitVCores == "vcores": 1}
	_ = map[bool]int{false: 0, capacity.ManagedCreation == 1: 1}
	_ = map[bool]int{false: 0, capacity.MapReduce == "mapreduce": 1}
	var _ capacity.MappingKind = new(capacity.Mapping).Kind
	var _ string = new(capacity.Mapping).Source
	var _ bool = new(capacity.Mapping).All
	var _ string = new(capacity.Mapping).Target
	var _ *capacity.Queue = new(capacity.Mapping).Queue
	var _ bool = new(capacity.Mapping).Final
	var _ string = new(capacity.Mapping).Fault
	var _ []string = new(capacity.Mapping).IgnoredFields
	var _ string = new(capacity.Mapping).Name
	var _ capacity.Setting = new(capacity.Mapping).Setting
	var _ xmlconf.Span = new(capacity.Mapping).Span
	var _ func() string = new(capacity.Mapping).Subject
	_ = new(capacity.Mapping)
	_ = map[bool]int{false: 0, capacity.MappingFormatKey == "yarn.scheduler.capacity.mapping-rule-format": 1}
	_ = map[bool]int{false: 0, capacity.MappingJSONFileKey == "yarn.scheduler.capacity.mapping-rule-json-file": 1}
	_ = map[bool]int{false: 0, capacity.MappingJSONKey == "yarn.scheduler.capacity.mapping-rule-json": 1}
	_ = new(capacity.MappingKind)
	var _ []capacity.Mapping = new(capacity.MappingList).Mappings
	var _ string = new(capacity.MappingList).Class
	_ = new(capacity.MappingList)
	_ = map[bool]int{false: 0, capacity.MappingOverrideKey == "yarn.scheduler.capacity.queue-mappings-override.enable": 1}
	_ = map[bool]int{false: 0, capacity.MappingRulesJSON == "mapping-rules.json": 1}
	_ = map[bool]int{false: 0, capacity.MapredSite == "mapred-site.xml": 1}
	_ = map[bool]int{false: 0, capacity.MaxNodes == 100000: 1}
	_ = map[bool]int{false: 0, capacity.MaxRunning == 1000000: 1}
	var _ capacity.Setting = new(capacity.MemorySetting).Setting
	var _ int64 = new(capacity.MemorySetting).MB
	var _ func(fallback bool) bool = new(capacity.MemorySetting).Bool
	var _ func(fallback float64) (float64, error) = new(capacity.MemorySetting).Double
	var _ func() bool = new(capacity.MemorySetting).Exists
	var _ func(fallback float32) (float32, error) = new(capacity.MemorySetting).Float
	var _ func(fallback int) (int, error) = new(capacity.MemorySetting).Int
	var _ func() bool = new(capacity.MemorySetting).IsSet
	var _ func() bool = new(capacity.MemorySetting).Known
	var _ func(fallback int64) (int64, error) = new(capacity.MemorySetting).Long
	var _ func() []string = new(capacity.MemorySetting).Strings
	var _ func() (name string, stuck bool) = new(capacity.MemorySetting).StuckAt
	var _ func(fallback string) string = new(capacity.MemorySetting).Text
	var _ func() []string = new(capacity.MemorySetting).TrimmedStrings
	var _ func() string = new(capacity.MemorySetting).Where
	_ = new(capacity.MemorySetting)
	_ = map[bool]int{false: 0, capacity.MemoryType == "memory-mb": 1}
	_ = map[bool]int{false: 0, capacity.MixedMode == 3: 1}
	var _ func() string = new(capacity.Mode).String
	_ = new(capacity.Mode)
	var _ capacity.Input = new(capacity.Model).Input
	var _ string = new(capacity.Model).Release
	var _ bool = new(capacity.Model).Loads
	var _ capacity.Verdict = new(capacity.Model).Starts
	var _ capacity.Scheduler = new(capacity.Model).Scheduler
	var _ capacity.Allocation = new(capacity.Model).Allocation
	var _ []capacity.NodeGroup = new(capacity.Model).NodeGroups
	var _ []capacity.Partition = new(capacity.Model).Partitions
	var _ []*capacity.Queue = new(capacity.Model).Queues
	var _ *capacity.SlotMemory = new(capacity.Model).SlotMemory
	var _ []capacity.Refusal = new(capacity.Model).Refusals
	var _ []capacity.UnreadCapacity = new(capacity.Model).UnreadCapacities
	var _ []string = new(capacity.Model).Notes
	var _ func(q *capacity.Queue, label string) (float32, capacity.Setting) = new(capacity.Model).AMPercent
	var _ func(q *capacity.Queue, label string, am capacity.Request) (oneUser *int, manyUsers *int) = new(capacity.Model).Applications
	var _ func(q *capacity.Queue) capacity.Setting = new(capacity.Model).ApplicationsSetting
	var _ func() bool = new(capacity.Model).ChecksSubmitACLs
	var _ func() *capacity.Resource = new(capacity.Model).Cluster
	var _ func(p capacity.Process) *capacity.Conf = new(capacity.Model).Conf
	var _ func(engine capacity.Engine) (capacity.Job, error) = new(capacity.Model).ConfiguredJob
	var _ func(r capacity.Request) *capacity.Resource = new(capacity.Model).Container
	var _ func() []capacity.Refusal = new(capacity.Model).CreationRefusals
	var _ func(size capacity.Resource) capacity.Request = new(capacity.Model).CustomRequest
	var _ func(name string) (q *capacity.Queue, ambiguous []*capacity.Queue) = new(capacity.Model).FindQueue
	var _ func(job capacity.Job) (*capacity.Fit, error) = new(capacity.Model).Fit
	var _ func(amount capacity.Resource, container capacity.Resource) int64 = new(capacity.Model).Holds
	var _ func(q *capacity.Queue, label string) capacity.Share = new(capacity.Model).LabelShare
	var _ func() bool = new(capacity.Model).LegacyQueueMode
	var _ func() (lists []capacity.MappingList, known bool) = new(capacity.Model).MappingLists
	var _ func(q *capacity.Queue, resource string) capacity.Setting = new(capacity.Model).MaxAllocationSetting
	var _ func(amount *capacity.Resource) *int = new(capacity.Model).MinimumContainers
	var _ func(r capacity.Request, queue string) ([]capacity.Packing, error) = new(capacity.Model).Pack
	var _ func(s capacity.Setting) capacity.ACL = new(capacity.Model).ParseACL
	var _ func(s capacity.Submission) (capacity.Placement, *capacity.Model) = new(capacity.Model).Place
	var _ func(next *capacity.Model) capacity.RefreshPlan = new(capacity.Model).PlanRefresh
	var _ func(q *capacity.Queue) ([]capacity.PriorityGrant, *capacity.Refusal) = new(capacity.Model).PriorityGrants
	var _ func(q *capacity.Queue, suffix string) capacity.ACL = new(capacity.Model).QueueACL
	var _ func(next *capacity.Model) (capacity.Verdict, []capacity.Refusal) = new(capacity.Model).Refresh
	var _ func() string = new(capacity.Model).RefreshCommand
	var _ func(key string) bool = new(capacity.Model).RefreshReads
	var _ func() []capacity.Request = new(capacity.Model).Requests
	var _ func(q *capacity.Queue, suffix string) capacity.Setting = new(capacity.Model).SettingOrGlobal
	var _ func(q *capacity.Queue, suffix string) capacity.Setting = new(capacity.Model).SlotQueueSetting
	var _ func(q *capacity.Queue) capacity.Setting = new(capacity.Model).SlotUserLimitFactor
	var _ func() bool = new(capacity.Model).UsesLabels
	var _ func(s capacity.Setting) (capacity.Refusal, bool) = new(capacity.Model).ValueFault
	_ = new(capacity.Model)
	_ = map[bool]int{false: 0, capacity.No == 2: 1}
	_ = map[bool]int{false: 0, capacity.NoAutoCreation == 0: 1}
	_ = map[bool]int{false: 0, capacity.NoMemoryLimit == -1: 1}
	var _ string = new(capacity.NodeGroup).Name
	var _ int = new(capacity.NodeGroup).Count
	var _ string = new(capacity.NodeGroup).Label
	var _ *capacity.Resource = new(capacity.NodeGroup).Size
	var _ map[string]capacity.Setting = new(capacity.NodeGroup).Sources
	var _ bool = new(capacity.NodeGroup).Registers
	var _ *capacity.Conf = new(capacity.NodeGroup).Conf
	var _ *capacity.Slots = new(capacity.NodeGroup).Slots
	var _ func() (mb int64, watched bool) = new(capacity.NodeGroup).TaskBudget
	_ = new(capacity.NodeGroup)
	_ = map[bool]int{false: 0, capacity.NodeManager == "nodemanager": 1}
	_ = map[bool]int{false: 0, capacity.NodeResources == "node-resources.xml": 1}
	var _ string = new(capacity.Nodes).Name
	var _ int = new(capacity.Nodes).Count
	var _ capacity.Resource = new(capacity.Nodes).Size
	var _ string = new(capacity.Nodes).Label
	var _ bool = new(capacity.Nodes).NonExclusive
	var _ capacity.Files = new(capacity.Nodes).Files
	_ = new(capacity.Nodes)
	_ = new(capacity.Origin)
	var _ capacity.Request = new(capacity.Packing).Request
	var _ string = new(capacity.Packing).NodeGroup
	var _ capacity.Verdict = new(capacity.Packing).Accepted
	var _ *capacity.Refusal = new(capacity.Packing).Refusal
	var _ *capacity.Resource = new(capacity.Packing).Container
	var _ *capacity.Resource = new(capacity.Packing).Unused
	var _ *int = new(capacity.Packing).PerNode
	var _ string = new(capacity.Packing).LimitedBy
	var _ *int = new(capacity.Packing).SlotsPerTask
	var _ []string = new(capacity.Packing).Steps
	_ = new(capacity.Packing)
	var _ string = new(capacity.Partition).Name
	var _ bool = new(capacity.Partition).Exclusive
	var _ *capacity.Resource = new(capacity.Partition).Total
	var _ *capacity.Slots = new(capacity.Partition).Slots
	_ = new(capacity.Partition)
	_ = map[bool]int{false: 0, capacity.PercentMode == 0: 1}
	var _ *capacity.Queue = new(capacity.Placement).Queue
	var _ bool = new(capacity.Placement).Created
	var _ *capacity.Refusal = new(capacity.Placement).Refusal
	var _ []string = new(capacity.Placement).Steps
	_ = new(capacity.Placement)
	_ = map[bool]int{false: 0, capacity.PlacementRulesKey == "yarn.scheduler.queue-placement-rules": 1}
	_ = map[bool]int{false: 0, capacity.PriorityACL == "acl_application_max_priority": 1}
	var _ string = new(capacity.PriorityGrant).Text
	var _ capacity.ACL = new(capacity.PriorityGrant).ACL
	var _ bool = new(capacity.PriorityGrant).GroupFirst
	var _ int32 = new(capacity.PriorityGrant).Max
	var _ *int32 = new(capacity.PriorityGrant).Default
	_ = new(capacity.PriorityGrant)
	_ = new(capacity.Process)
	var _ func() []capacity.Process = capacity.Processes
	var _ string = new(capacity.Queue).Path
	var _ string = new(capacity.Queue).Name
	var _ *capacity.Queue = new(capacity.Queue).Parent
	var _ []*capacity.Queue = new(capacity.Queue).Children
	var _ bool = new(capacity.Queue).Leaf
	var _ capacity.AutoCreation = new(capacity.Queue).AutoCreation
	var _ bool = new(capacity.Queue).Dynamic
	var _ bool = new(capacity.Queue).Reservable
	var _ string = new(capacity.Queue).State
	var _ []capacity.Share = new(capacity.Queue).Shares
	var _ []string = new(capacity.Queue).Labels
	var _ string = new(capacity.Queue).DefaultLabel
	var _ *int = new(capacity.Queue).MaxApplications
	var _ *int = new(capacity.Queue).MaxApplicationsPerUser
	var _ *int = new(capacity.Queue).MaxActiveApplications
	var _ *int = new(capacity.Queue).MaxActiveApplicationsPerUser
	var _ *int = new(capacity.Queue).MaxParallelApps
	var _ float32 = new(capacity.Queue).UserLimitFactor
	var _ float32 = new(capacity.Queue).MinimumUserLimitPercent
	var _ *capacity.Resource = new(capacity.Queue).MaxAllocation
	var _ int64 = new(capacity.Queue).MaxLifetime
	var _ int64 = new(capacity.Queue).DefaultLifetime
	var _ int = new(capacity.Queue).Priority
	var _ string = new(capacity.Queue).OrderingPolicy
	var _ bool = new(capacity.Queue).PreemptionDisabled
	var _ bool = new(capacity.Queue).IntraQueuePreemptionDisabled
	var _ *capacity.QueueSlots = new(capacity.Queue).Slots
	var _ func() float32 = new(capacity.Queue).AMShare
	var _ func(label string) bool = new(capacity.Queue).CanAccess
	var _ func(suffix string) capacity.Setting = new(capacity.Queue).InheritedSetting
	var _ func(suffix string) string = new(capacity.Queue).Key
	var _ func(label string, suffix string) capacity.Setting = new(capacity.Queue).LabelSetting
	var _ func() *capacity.Refusal = new(capacity.Queue).ListFault
	var _ func(suffix string) capacity.Setting = new(capacity.Queue).Setting
	var _ func(kind string, perTask int) *int = new(capacity.Queue).UserSlots
	_ = new(capacity.Queue)
	_ = map[bool]int{false: 0, capacity.QueueMappingsKey == "yarn.scheduler.capacity.queue-mappings": 1}
	_ = map[bool]int{false: 0, capacity.QueueScheduler == "scheduler": 1}
	var _ capacity.Slots = new(capacity.QueueSlots).Guaranteed
	var _ capacity.Slots = new(capacity.QueueSlots).Nearest
	var _ float64 = new(capacity.QueueSlots).ExactMap
	var _ float64 = new(capacity.QueueSlots).ExactReduce
	var _ *int = new(capacity.QueueSlots).MaxMap
	var _ *int = new(capacity.QueueSlots).MaxReduce
	var _ func(kind string) float64 = new(capacity.QueueSlots).Exact
	var _ func(kind string) *int = new(capacity.QueueSlots).Max
	_ = new(capacity.QueueSlots)
	var _ capacity.Verdict = new(capacity.RefreshPlan).Accepted
	var _ []capacity.Refusal = new(capacity.RefreshPlan).Refusals
	var _ bool = new(capacity.RefreshPlan).Restart
	var _ bool = new(capacity.RefreshPlan).InStore
	var _ []string = new(capacity.RefreshPlan).Steps
	var _ []string = new(capacity.RefreshPlan).Notes
	var _ *capacity.Model = new(capacity.RefreshPlan).After
	_ = new(capacity.RefreshPlan)
	var _ string = new(capacity.Refusal).Code
	var _ capacity.Effect = new(capacity.Refusal).Effect
	var _ string = new(capacity.Refusal).Message
	var _ string = new(capacity.Refusal).Hadoop
	var _ string = new(capacity.Refusal).Remedy
	var _ capacity.Setting = new(capacity.Refusal).Setting
	var _ []capacity.Setting = new(capacity.Refusal).Related
	var _ xmlconf.Span = new(capacity.Refusal).Span
	var _ []capacity.Change = new(capacity.Refusal).Changes
	_ = new(capacity.Refusal)
	var _ string = new(capacity.Request).Kind
	var _ *capacity.Resource = new(capacity.Request).Size
	var _ *capacity.Refusal = new(capacity.Request).Refusal
	var _ capacity.Setting = new(capacity.Request).Memory
	var _ capacity.Setting = new(capacity.Request).VCores
	var _ map[string]capacity.Setting = new(capacity.Request).Other
	var _ *int64 = new(capacity.Request).HeapMB
	var _ capacity.Setting = new(capacity.Request).Opts
	var _ capacity.Setting = new(capacity.Request).Queue
	var _ capacity.Setting = new(capacity.Request).Label
	var _ *int = new(capacity.Request).Wanted
	var _ capacity.Setting = new(capacity.Request).Count
	var _ []string = new(capacity.Request).Steps
	var _ func() bool = new(capacity.Request).IsAM
	var _ func() string = new(capacity.Request).Subject
	var _ func(name string, amount int64) capacity.Request = new(capacity.Request).With
	_ = new(capacity.Request)
	var _ func(in capacity.Input) (*capacity.Model, error) = capacity.Resolve
	var _ int64 = new(capacity.Resource).MemoryMB
	var _ int64 = new(capacity.Resource).VCores
	var _ map[string]int64 = new(capacity.Resource).Other
	var _ func(o capacity.Resource) bool = new(capacity.Resource).Equal
	var _ func(name string) int64 = new(capacity.Resource).Get
	var _ func() string = new(capacity.Resource).String
	var _ func(name string, amount int64) capacity.Resource = new(capacity.Resource).With
	_ = new(capacity.Resource)
	_ = map[bool]int{false: 0, capacity.ResourceManager == "resourcemanager": 1}
	_ = map[bool]int{false: 0, capacity.ResourceTypes == "resource-types.xml": 1}
	_ = map[bool]int{false: 0, capacity.Running == "RUNNING": 1}
	_ = new(capacity.Scheduler)
	_ = map[bool]int{false: 0, capacity.SchedulerCapacity == "capacity": 1}
	_ = map[bool]int{false: 0, capacity.SchedulerFIFO == "fifo": 1}
	_ = map[bool]int{false: 0, capacity.SchedulerFair == "fair": 1}
	_ = map[bool]int{false: 0, capacity.SchedulerOther == "other": 1}
	_ = map[bool]int{false: 0, capacity.SchedulerPrefix == "yarn.scheduler.capacity.": 1}
	var _ string = new(capacity.Setting).Key
	var _ string = new(capacity.Setting).Value
	var _ *xmlconf.Property = new(capacity.Setting).Property
	var _ []*xmlconf.Property = new(capacity.Setting).Shadowed
	var _ string = new(capacity.Setting).Needs
	var _ capacity.Origin = new(capacity.Setting).Origin
	var _ bool = new(capacity.Setting).TooDeep
	var _ func(fallback bool) bool = new(capacity.Setting).Bool
	var _ func(fallback float64) (float64, error) = new(capacity.Setting).Double
	var _ func() bool = new(capacity.Setting).Exists
	var _ func(fallback float32) (float32, error) = new(capacity.Setting).Float
	var _ func(fallback int) (int, error) = new(capacity.Setting).Int
	var _ func() bool = new(capacity.Setting).IsSet
	var _ func() bool = new(capacity.Setting).Known
	var _ func(fallback int64) (int64, error) = new(capacity.Setting).Long
	var _ func() []string = new(capacity.Setting).Strings
	var _ func() (name string, stuck bool) = new(capacity.Setting).StuckAt
	var _ func(fallback string) string = new(capacity.Setting).Text
	var _ func() []string = new(capacity.Setting).TrimmedStrings
	var _ func() string = new(capacity.Setting).Where
	_ = new(capacity.Setting)
	var _ string = new(capacity.Share).Partition
	var _ *capacity.Setting = new(capacity.Share).Capacity
	var _ *capacity.Setting = new(capacity.Share).MaxCapacity
	var _ capacity.Mode = new(capacity.Share).Mode
	var _ float32 = new(capacity.Share).Percent
	var _ float32 = new(capacity.Share).Weight
	var _ float32 = new(capacity.Share).RelativeCapacity
	var _ float32 = new(capacity.Share).RelativeMaxCapacity
	var _ float32 = new(capacity.Share).AbsoluteCapacity
	var _ float32 = new(capacity.Share).AbsoluteMaxCapacity
	var _ *capacity.Resource = new(capacity.Share).ConfiguredMin
	var _ *capacity.Resource = new(capacity.Share).ConfiguredMax
	var _ *capacity.Resource = new(capacity.Share).Guaranteed
	var _ *capacity.Resource = new(capacity.Share).Maximum
	var _ *capacity.Resource = new(capacity.Share).AMLimit
	_ = new(capacity.Share)
	var _ func(kind string) string = capacity.SlotCountKey
	var _ capacity.TaskMemory = new(capacity.SlotMemory).Map
	var _ capacity.TaskMemory = new(capacity.SlotMemory).Reduce
	var _ capacity.Verdict = new(capacity.SlotMemory).Enabled
	var _ func(kind string) capacity.TaskMemory = new(capacity.SlotMemory).Of
	var _ func() []capacity.MemorySetting = new(capacity.SlotMemory).Switches
	_ = new(capacity.SlotMemory)
	var _ int = new(capacity.Slots).Map
	var _ int = new(capacity.Slots).Reduce
	var _ func(kind string) int = new(capacity.Slots).Of
	_ = new(capacity.Slots)
	_ = map[bool]int{false: 0, capacity.Spark == "spark": 1}
	_ = map[bool]int{false: 0, capacity.SparkClient == "spark": 1}
	_ = map[bool]int{false: 0, capacity.SparkDefaults == "spark-defaults.conf": 1}
	_ = map[bool]int{false: 0, capacity.Stopped == "STOPPED": 1}
	_ = map[bool]int{false: 0, capacity.StopsJob == 2: 1}
	_ = map[bool]int{false: 0, capacity.StopsNode == 1: 1}
	_ = map[bool]int{false: 0, capacity.StopsReading == 4: 1}
	_ = map[bool]int{false: 0, capacity.StopsRefresh == 3: 1}
	_ = map[bool]int{false: 0, capacity.StopsStart == 0: 1}
	var _ string = new(capacity.Submission).Queue
	var _ string = new(capacity.Submission).User
	var _ []string = new(capacity.Submission).Groups
	var _ string = new(capacity.Submission).Application
	_ = new(capacity.Submission)
	_ = map[bool]int{false: 0, capacity.SubmitACL == "acl_submit_applications": 1}
	var _ capacity.MemorySetting = new(capacity.TaskMemory).Slot
	var _ capacity.MemorySetting = new(capacity.TaskMemory).Ceiling
	var _ capacity.MemorySetting = new(capacity.TaskMemory).Request
	_ = new(capacity.TaskMemory)
	_ = map[bool]int{false: 0, capacity.Tez == "tez": 1}
	_ = map[bool]int{false: 0, capacity.TezClient == "tez": 1}
	_ = map[bool]int{false: 0, capacity.TezSite == "tez-site.xml": 1}
	_ = map[bool]int{false: 0, capacity.Unknown == 0: 1}
	var _ *capacity.Queue = new(capacity.UnreadCapacity).Queue
	var _ capacity.Setting = new(capacity.UnreadCapacity).Setting
	var _ string = new(capacity.UnreadCapacity).Reason
	var _ string = new(capacity.UnreadCapacity).Remedy
	_ = new(capacity.UnreadCapacity)
	_ = map[bool]int{false: 0, capacity.Unset == 0: 1}
	_ = map[bool]int{false: 0, capacity.UserMapping == "user": 1}
	var _ func(key string) string = capacity.UsualFile
	_ = map[bool]int{false: 0, capacity.VCoresType == "vcores": 1}
	_ = new(capacity.Verdict)
	_ = map[bool]int{false: 0, capacity.WeightMode == 1: 1}
	_ = map[bool]int{false: 0, capacity.YarnSite == "yarn-site.xml": 1}
	_ = map[bool]int{false: 0, capacity.Yes == 1: 1}
	_ = map[bool]int{false: 0, lint.Error == 3: 1}
	var _ string = new(lint.Finding).Rule
	var _ lint.Severity = new(lint.Finding).Severity
	var _ string = new(lint.Finding).Message
	var _ string = new(lint.Finding).Remedy
	var _ string = new(lint.Finding).Hadoop
	var _ capacity.Effect = new(lint.Finding).Effect
	var _ capacity.Setting = new(lint.Finding).Setting
	var _ []capacity.Setting = new(lint.Finding).Related
	var _ xmlconf.Span = new(lint.Finding).Span
	var _ string = new(lint.Finding).Subject
	var _ []capacity.Change = new(lint.Finding).Changes
	var _ func() string = new(lint.Finding).Identity
	_ = new(lint.Finding)
	var _ func(r capacity.Refusal) lint.Finding = lint.FromRefusal
	_ = map[bool]int{false: 0, lint.Info == 1: 1}
	var _ func(f lint.Finding, m *capacity.Model) lint.Finding = lint.Locate
	_ = map[bool]int{false: 0, lint.Off == 4: 1}
	var _ func(name string) (lint.Severity, error) = lint.ParseSeverity
	var _ *capacity.Model = new(lint.Pass).Model
	var _ func(key string) bool = new(lint.Pass).Flagged
	var _ func(f lint.Finding) = new(lint.Pass).Report
	var _ func(r capacity.Refusal) = new(lint.Pass).ReportRefusal
	_ = new(lint.Pass)
	var _ func(findings []lint.Finding, levels map[string]lint.Severity) []lint.Finding = lint.Relevel
	var _ string = new(lint.Rule).ID
	var _ lint.Severity = new(lint.Rule).Severity
	var _ func(*lint.Pass) = new(lint.Rule).Check
	_ = new(lint.Rule)
	var _ func(m *capacity.Model, rules []lint.Rule) []lint.Finding = lint.Run
	var _ func() string = new(lint.Severity).String
	_ = new(lint.Severity)
	_ = lint.Shared[int]
	_ = map[bool]int{false: 0, lint.StaleSuppression == "stale-suppression": 1}
	_ = map[bool]int{false: 0, lint.Warning == 2: 1}
	var _ func() []lint.Rule = rules.All
	var _ string = new(rules.Page).Summary
	var _ string = new(rules.Page).Markdown
	_ = new(rules.Page)
	var _ func(id string) (rules.Page, bool) = rules.PageOf
}
