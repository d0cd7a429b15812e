name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  app:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build, with Qt's system libraries
        if: runner.os == 'Linux'
        run: ./run build
      - name: Build
        if: runner.os != 'Linux'
        run: |
          python -m pip install -c constraints.txt ".[package]"
          python -m PyInstaller --noconfirm build.spec
      - name: Smoke test
        run: python -m bundle.smoke app dist
      # An artifact keeps neither links nor the right to execute, hence an archive within it.
      - name: Pack
        working-directory: dist
        run: |
          mkdir packed
          case "$RUNNER_OS" in
            Linux) tar -czf packed/paravent-linux.tar.gz paravent ;;
            macOS) ditto -c -k --keepParent Paravent.app packed/paravent-macos.zip ;;
            Windows) 7z a packed/paravent-windows.zip paravent ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: paravent-${{ runner.os }}
          path: dist/packed/
          if-no-files-found: error
