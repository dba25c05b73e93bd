<?xml version="1.0"?>
<allocations>
  <queue name="prod">
    <weight>4</weight>
    <minResources>131072 mb, 48 vcores</minResources>
    <fairSharePreemptionTimeout>60</fairSharePreemptionTimeout>
    <queue name="etl">
      <weight>3</weight>
    </queue>
    <queue name="streaming">
      <maxRunningApps>10</maxRunningApps>
      <allowPreemptionFrom>false</allowPreemptionFrom>
    </queue>
  </queue>
  <queue name="analytics">
    <weight>3</weight>
    <maxResources>344064 mb, 144 vcores</maxResources>
    <queue name="reports"/>
    <queue name="adhoc">
      <maxResources>114688 mb, 48 vcores</maxResources>
      <maxAMShare>0.2</maxAMShare>
    </queue>
  </queue>
  <queue name="default">
    <maxResources>25%</maxResources>
  </queue>

  <defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>
  <userMaxAppsDefault>20</userMaxAppsDefault>
  <queuePlacementPolicy>
    <rule name="specified" create="false"/>
    <rule name="default"/>
  </queuePlacementPolicy>
</allocations>
