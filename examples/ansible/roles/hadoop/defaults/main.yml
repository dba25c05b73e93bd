hadoop_conf_dir: /etc/hadoop/conf
host_reserved_gb: 8
yarn_node_mb: "{{ (host_memory_gb - host_reserved_gb) * 1024 }}"
yarn_max_container_mb: 16384
yarn_queues:
  - {name: default, capacity: 100}
