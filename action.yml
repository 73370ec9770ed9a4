name: Trustdeck
description: Gate a pull request on an agent's evaluation, or test an evidence verifier against Probity's vectors.
branding:
  icon: shield
  color: green

inputs:
  mode:
    description: '"conformance" tests a verifier or a runtime adapter. "gate" evaluates an agent.'
    default: conformance
  artifact-name:
    description: The name under which the report is kept. Give each use in a workflow its own.
    default: trustdeck-results
  report-path:
    description: Where the report goes. By default conformance-report.json, or trustdeck-report.md for a gate.
  retention-days:
    description: Days for which the report is kept.
    default: '30'

  verifier:
    description: "Conformance: the verifier's command."
  runtime:
    description: "Conformance: a runtime adapter's command, for the uncertain-effect scenarios."
  corpus:
    description: 'Conformance: a name from "trustdeck conformance --list-corpora". By default "vectors".'
  vectors:
    description: "Conformance: a corpus's folder, in place of a release."
  tag:
    description: 'Conformance: the release of agent-evidence-vectors, such as v0.26.0, in place of the pinned one.'

  agent:
    description: 'Gate: a URL, or a name in agents.yaml.'
  agent-version:
    description: "Gate: the agent's version in agents.yaml to evaluate."
  golden:
    description: 'Gate: the golden set.'
  baseline:
    description: 'Gate: a saved session to compare with, by path, id or run label.'
  baseline-version:
    description: "Gate: the agent's version to evaluate first and compare with, in place of a saved session."
  gates:
    description: 'Gate: floors on pass rates, such as "groundedness=0.9", with commas or one a line.'
  judge-model:
    description: "Gate: the judge. Pass its key in the step's env."
  repeats:
    description: 'Gate: how many times each case is sent.'
  fail-on-inconclusive:
    description: 'Gate: whether an inconclusive result fails the step.'
    default: 'true'
  keep-session:
    description: "Gate: whether the artifact also holds the session, with every ticket's and reply's text."
    default: 'false'

outputs:
  result:
    description: '"pass" or "fail"; for a gate also "inconclusive".'
    value: ${{ steps.run.outputs.result }}
  report:
    description: The report's path.
    value: ${{ steps.run.outputs.report }}
  vectors:
    description: 'Conformance: how many vectors the corpus has.'
    value: ${{ steps.run.outputs.vectors }}
  conform:
    description: 'Conformance: how many of them conform.'
    value: ${{ steps.run.outputs.conform }}
  executed:
    description: 'Conformance: how many of them the program under test answered.'
    value: ${{ steps.run.outputs.executed }}
  session:
    description: "Gate: the new session's folder."
    value: ${{ steps.run.outputs.session }}
  comparison:
    description: 'Gate: "regression", "no-regression-found" or "inconclusive", where there is a baseline.'
    value: ${{ steps.run.outputs.comparison }}

runs:
  using: composite
  steps:
    - name: Build Trustdeck
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm run --silent prepare

    - name: Run Trustdeck
      id: run
      shell: bash
      # Through the environment, so that no input is ever read as shell code.
      env:
        TRUSTDECK_ACTION_INPUTS: ${{ toJSON(inputs) }}
      run: node "$GITHUB_ACTION_PATH/scripts/action/main.js"

    - name: Keep the report
      if: ${{ !cancelled() && steps.run.outputs.report != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: |
          ${{ steps.run.outputs.report }}
          ${{ inputs.keep-session == 'true' && steps.run.outputs.session || '' }}
        retention-days: ${{ inputs.retention-days }}
