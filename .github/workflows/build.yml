name: Test and build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          # The oldest supported line on Linux, a current one elsewhere.
          node-version: ${{ runner.os == 'Linux' && '20' || '24' }}
          cache: npm
      - name: Allow the user namespaces that Chromium's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Lint, check types and test
        run: .ci/run
      - name: Keep what failed tests left
        if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: test-results-${{ runner.os }}
          path: test-results
          if-no-files-found: ignore
      - name: Build the installers
        run: npm run package
      - uses: actions/upload-artifact@v5
        with:
          name: Gatefold-${{ runner.os }}
          path: |
            release/*.dmg
            release/*.exe
            release/*.deb
            release/*.AppImage
          if-no-files-found: error
