host_memory_gb: 128
host_cores: 32
spark_executor_memory: 16g
yarn_queues:
  - {name: default, capacity: 20}
  - {name: etl, capacity: 50}
  - {name: analytics, capacity: 30, max: 60}
