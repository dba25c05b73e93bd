name: caplint
description: Check Hadoop capacity, YARN and MapReduce settings, and annotate the lines to change
inputs:
  path:
    description: Config directories, or a directory above them, one to a line
    default: .
  hadoop:
    description: The Hadoop release, such as 3.3.6. The default is that of .caplint.yaml, or else the newest.
  nodes:
    description: Node groups as --nodes takes them, one to a line
  fail-on:
    description: The least severity that fails the step (error, warning, info or never)
    default: error
  sarif:
    description: A file to write SARIF to, for code scanning
  diff:
    description: If true, a pull request's job summary shows what it does to each config's queues and containers
    default: "false"
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - shell: bash
      # Inputs come through the environment, so that none is read as shell code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_HADOOP: ${{ inputs.hadoop }}
        INPUT_NODES: ${{ inputs.nodes }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_DIFF: ${{ inputs.diff }}
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh"
