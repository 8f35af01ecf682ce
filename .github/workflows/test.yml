name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Debian has every program that the tests use, so nothing is left out here.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: python:3.11-bookworm
      # Tests wait for killed processes to be gone, and browsers need more shared memory.
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run

  others:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: macos, launcher: ./Yatzy-Mac.command }
          - { system: windows, launcher: .\Yatzy-Windows.cmd }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install and start as a double-click does
        run: ${{ matrix.launcher }} score 2 3 3 3 2
      - run: python launch.py --test-all
