x-queues: &queues
  CAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.queues: etl,adhoc
  CAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.etl.capacity: 60
  CAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.adhoc.capacity: 40
services:
  resourcemanager:
    environment: *queues
  nodemanager:
    environment:
      - YARN-SITE.XML_yarn.nodemanager.resource.memory-mb=12288
