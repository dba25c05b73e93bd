host_memory_gb: 32
host_cores: 8
