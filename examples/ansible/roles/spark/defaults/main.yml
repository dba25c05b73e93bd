spark_conf_dir: /etc/spark/conf
spark_executor_memory: 4g
spark_executor_cores: 2
