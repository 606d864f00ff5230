# The README's two commands, from a fresh checkout, on each system.
name: README
on: [push, pull_request]
permissions:
  contents: read
jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: python3 }
          - { os: macos-latest, python: python3 }
          - { os: windows-latest, python: py }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      CI: "" # As on a user's machine: a test that lacks its browser skips.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # A runner's desktop has nobody to grant permissions or to dismiss a browser's first dialog.
      - run: ${{ matrix.python }} run.py demo --headless
      - run: ${{ matrix.python }} run.py test
