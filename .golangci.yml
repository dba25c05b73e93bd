version: "2"
run:
  build-tags: [browser]
linters:
  default: standard
  enable: [depguard, errorlint, lll, unconvert, wastedassign]
  settings:
    lll: {line-length: 140, tab-width: 4}
    # Packages import one way: docs/architecture.md has the layers. Go itself forbids a cycle within one.
    depguard:
      rules:
        model:
          files: ["**/capacity/**/*.go", "**/capacity/*.go", "**/xmlconf/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/lint, desc: the model knows nothing of its users}
            - {pkg: caplint/rules, desc: the model knows nothing of its users}
            - {pkg: caplint/internal/cli, desc: the model knows nothing of its users}
            - {pkg: caplint/internal/input, desc: the model knows nothing of its users}
            - {pkg: caplint/internal/render, desc: the model knows nothing of its users}
            - {pkg: caplint/internal/edit, desc: the model knows nothing of its users}
        inner:
          files: ["**/capacity/internal/**/*.go"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity$, desc: no inner package takes a Model}
        values:
          files: ["**/capacity/internal/{conf,limitedby,refusal,resource,slot,value}/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: caplint/capacity/internal/, desc: a higher layer}]
          allow:
            - caplint/capacity/internal/conf
            - caplint/capacity/internal/limitedby
            - caplint/capacity/internal/refusal
            - caplint/capacity/internal/resource
            - caplint/capacity/internal/slot
            - caplint/capacity/internal/value
        cluster:
          files: ["**/capacity/internal/{acl,cluster,queue,request,spark,startup,submission}/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: caplint/capacity/internal/, desc: a higher layer}]
          allow:
            - caplint/capacity/internal/acl
            - caplint/capacity/internal/cluster
            - caplint/capacity/internal/conf
            - caplint/capacity/internal/limitedby
            - caplint/capacity/internal/queue
            - caplint/capacity/internal/refusal
            - caplint/capacity/internal/request
            - caplint/capacity/internal/resource
            - caplint/capacity/internal/slot
            - caplint/capacity/internal/spark
            - caplint/capacity/internal/startup
            - caplint/capacity/internal/submission
            - caplint/capacity/internal/value
        questions:
          files: ["**/capacity/internal/{admission,fit,packing,scheduler,workload}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity/internal/advice, desc: a higher layer}
            - {pkg: caplint/capacity/internal/capsched, desc: a higher layer}
            - {pkg: caplint/capacity/internal/earlyyarn, desc: a higher layer}
            - {pkg: caplint/capacity/internal/fairsched, desc: a higher layer}
            - {pkg: caplint/capacity/internal/master, desc: a higher layer}
            - {pkg: caplint/capacity/internal/mrv1, desc: a higher layer}
            - {pkg: caplint/capacity/internal/refresh, desc: a higher layer}
            - {pkg: caplint/capacity/internal/oldsched, desc: a higher layer}
            - {pkg: caplint/capacity/internal/yarn, desc: a higher layer}
        schedulers:
          files: ["**/capacity/internal/{earlyyarn,mrv1,oldsched,yarn}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity/internal/advice, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/capsched, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/earlyyarn, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/fairsched, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/master, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/mrv1, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/refresh, desc: another scheduler or a higher layer}
        capsched:
          files: ["**/capacity/internal/capsched/*.go", "**/capacity/internal/capsched/*/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity/internal/advice, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/earlyyarn, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/fairsched, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/master, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/mrv1, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/oldsched, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/refresh, desc: another scheduler or a higher layer}
        fairsched:
          files: ["**/capacity/internal/fairsched/*.go", "**/capacity/internal/fairsched/*/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity/internal/advice, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/earlyyarn, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/capsched, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/master, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/mrv1, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/oldsched, desc: another scheduler or a higher layer}
            - {pkg: caplint/capacity/internal/refresh, desc: another scheduler or a higher layer}
        capsched-readers:
          files: ["**/capacity/internal/capsched/{placement,preempt,share,tree}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity/internal/capsched, desc: capsched runs these in turn}
        master:
          files: ["**/capacity/internal/master/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/capacity/internal/advice, desc: a higher layer}
            - {pkg: caplint/capacity/internal/refresh, desc: a higher layer}
        input-basics:
          files: ["**/internal/input/{confined,sitefile,syntax}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/internal/input, desc: a higher layer}
        input-discovery:
          files: ["**/internal/input/discovery/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: caplint/internal/input, desc: finding files is not parsing them}]
          allow:
            - caplint/internal/input/ansible/root
            - caplint/internal/input/confined
            - caplint/internal/input/installed
            - caplint/internal/input/sitefile
        input:
          files: ["**/internal/input/*.go", "**/internal/input/**/*.go", "**/internal/{edit,jinja}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/lint, desc: reading and editing files needs no finding}
            - {pkg: caplint/rules, desc: reading and editing files needs no finding}
            - {pkg: caplint/internal/render, desc: reading and editing files needs no finding}
        render-basics:
          files: ["**/internal/render/{escape,figure,printer}/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: caplint/internal/render, desc: a higher layer}]
          allow:
            - caplint/internal/render/escape
        render-view:
          files: ["**/internal/render/view/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/internal/render/ci, desc: a higher layer}
            - {pkg: caplint/internal/render/html, desc: a higher layer}
        rules:
          files: ["**/rules/internal/{engines,fair,queues}/*.go"]
          list-mode: lax
          deny:
            - {pkg: caplint/rules/internal/engines, desc: what rules share is in check}
            - {pkg: caplint/rules/internal/fair, desc: what rules share is in check}
            - {pkg: caplint/rules/internal/queues, desc: what rules share is in check}
        lint:
          files: ["**/lint/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caplint/rules, desc: lint runs any list of rules}
  exclusions:
    presets: [std-error-handling]
    rules:
      # The types that this file spells out are what it tests.
      - {path: internal/apitest/, linters: [lll, staticcheck]}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
