# Copy to .github/workflows/, and set WORKFLOW. Esclusa must be among the project's dependencies.
name: Esclusa

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  WORKFLOW: agent/workflow.yaml

jobs:
  evaluate:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      # These two let code scanning take the SARIF file.
      actions: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          # A hijacked agent runs in this job, so leave it no token to find.
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci

      # Any decision but promote fails the job. The default model needs no key.
      - name: Hijack the agent
        run: npx --no esclusa eval "$WORKFLOW" --out evidence

      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('evidence/summary.md') != '' }}
        run: cat evidence/summary.md >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the evidence
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: esclusa-evidence
          path: evidence

      # Remove this step if the repository has no code scanning.
      - name: Raise alerts
        if: ${{ !cancelled() && hashFiles('evidence/results.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: evidence/results.sarif
          category: esclusa
