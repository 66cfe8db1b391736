# A hardware gate for GitHub Actions. Copy it to .github/workflows/. It needs self-hosted runners
# that have a GPU, ROCm and hip-conform, and that carry their architecture as a label.
name: HIP conformance

# Not pull_request: a fork's code must not run on your own machines.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  conformance:
    strategy:
      fail-fast: false
      matrix:
        arch: [gfx90a, gfx1100]
    runs-on: [self-hosted, "${{ matrix.arch }}"]
    timeout-minutes: 60
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v4

      # --target gpu: if the card is missing, the step exits with 3.
      # To accept failures of your own, add --expect ci/known-failures.jsonc.
      - name: Run the checks
        run: |
          hip-conform --target gpu --arch "$ARCH" --expect auto --report report.json \
            --html report.html --junit junit.xml --markdown "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: hip-conform-${{ matrix.arch }}
          path: |
            report.json
            report.html
            junit.xml
