jobs:
  - {name: nightly, queue: etl, user: ann, containers: 200, memory: 4g}
  - {name: dashboard, queue: reports, user: bob, containers: 20, memory: 2g, count: 2}
