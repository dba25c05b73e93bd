# Each file has a ConfigMap of its own.
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: queues
data:
  capacity-scheduler.xml: |
    <?xml version="1.0"?>
    <configuration>
      <property>
        <name>yarn.scheduler.capacity.root.queues</name>
        <value>etl,adhoc</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.etl.capacity</name>
        <value>60</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
        <value>40</value>
      </property>
    </configuration>
---
apiVersion: v1
kind: Service
metadata:
  name: rm
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: site
data:
  yarn-site.xml: >-
    <configuration>
      <include href="nodes.xml"/>
    </configuration>
  nodes.xml: "<?xml version=\"1.0\"?>\n<configuration>\n  \
    <property>\n    <name>yarn.nodemanager.resource.memory-mb</name>\n    <value>12288</value>\n  </property>\n</configuration>\n"
