name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the notebooks of the releases
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      # The runner has Chrome and Firefox.
      - name: Install WebKit
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends webkit2gtk-driver xvfb xauth fonts-dejavu-core fonts-liberation
      - run: python3 run.py test

  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python run.py test --quick

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install -c pins.txt -e ".[dev]"
      - run: ruff check . && ruff format --check . && mypy && lint-imports
      - run: npm ci && npm run check
      - run: python tools/check_install.py
