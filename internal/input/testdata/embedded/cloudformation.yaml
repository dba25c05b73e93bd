Resources:
  Cluster:
    Type: AWS::EMR::Cluster
    Properties:
      Name: !Ref Name
      Configurations:
        - Classification: capacity-scheduler
          ConfigurationProperties:
            yarn.scheduler.capacity.root.queues: etl,adhoc
            yarn.scheduler.capacity.root.etl.capacity: 60
            yarn.scheduler.capacity.root.adhoc.capacity: 40
        - Classification: yarn-site
          ConfigurationProperties:
            yarn.nodemanager.resource.memory-mb: 12288
