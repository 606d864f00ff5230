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
  real-windows:
    # The only run on a real Windows: the runner's own screen, mouse and browser.
    runs-on: windows-latest
    timeout-minutes: 15
    env:
      BROWSER: '"C:/Program Files/Google/Chrome/Application/chrome.exe" --no-first-run --no-default-browser-check --start-maximized %s'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Win in the browser
        shell: bash
        run: |
          python run.py demo --games 3 --gif demo.gif 2> demo.log || { cat demo.log; exit 1; }
          cat demo.log
          if grep -q "Playing in memory instead" demo.log; then exit 1; fi
      - if: always()
        shell: bash
        run: python run.py doctor --json > doctor.json
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: real-windows
          path: |
            demo.gif
            demo.log
            doctor.json
