name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      # Ubuntu lets only its packaged Chrome make the sandbox that the validator needs.
      - run: ODDFORGE_CHROMIUM=$(command -v google-chrome) bash .ci/run
