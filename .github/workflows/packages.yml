name: Tests and packages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux package runs on the C library that it was built with and on later ones, so the oldest builds it.
        os: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install what the tests drive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes coturn fonts-dejavu-core glslang-tools libegl1 libgl1-mesa-dri stockfish xdotool xvfb
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes
      - run: python run.py test
      - run: python run.py package
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fpschess-${{ runner.os }}
          path: dist/
          if-no-files-found: error
