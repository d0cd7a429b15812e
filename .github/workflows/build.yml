name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, command: .ci/run}
          - {os: ubuntu-24.04, command: python run.py lowest -q}
          - {os: windows-2025, command: python run.py test -q}
          - {os: macos-15, command: python run.py test -q}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: ${{ matrix.command }}

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An app needs a glibc no older than its builder's, hence an old Debian.
          - {os: ubuntu-24.04, container: "debian:12", run: ./run}
          - {os: windows-2025, run: python run.py}
          - {os: macos-15, run: python run.py}
          - {os: macos-15-intel, run: python run.py}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Install NSIS
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --no-progress -y
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - name: Build, start the real window, install, and open a campaign by its association
        run: ${{ matrix.run }} package --install
      - uses: actions/upload-artifact@v4
        with:
          name: paravent-${{ matrix.os }}
          path: dist/installers/
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import paravent; print(paravent.__version__)')"
      - uses: actions/download-artifact@v4
        with:
          path: installers
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          manual="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/manual/install.md"
          gh release create "$GITHUB_REF_NAME" installers/* --verify-tag --title "Paravent ${GITHUB_REF_NAME#v}" \
            --notes "[Which file to take, and how to install it]($manual)."
