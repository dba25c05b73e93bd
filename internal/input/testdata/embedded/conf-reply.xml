<?xml version="1.0" encoding="UTF-8" standalone="no"?><configuration>
<property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc</value><final>false</final><source>capacity-scheduler.xml</source></property>
<property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>60</value><final>false</final><source>capacity-scheduler.xml</source></property>
<property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>40</value><final>false</final><source>capacity-scheduler.xml</source></property>
<property><name>yarn.nodemanager.resource.memory-mb</name><value>12288</value><final>false</final><source>yarn-site.xml</source></property>
<property><name>yarn.acl.enable</name><value>false</value><final>false</final><source>yarn-default.xml</source></property>
<property><name>dfs.replication</name><value>2</value><final>false</final><source>hdfs-site.xml</source></property>
</configuration>
