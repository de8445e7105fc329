name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  full:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu keeps bubblewrap from making its namespaces.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  suite:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
        include:
          - { os: ubuntu-latest, python: "3.12", java: "8" }  # the older toolchains
          - { os: ubuntu-latest, python: "3.13" }
          - { os: ubuntu-latest, python: "3.14" }
          - { os: ubuntu-latest, python: "3.14t", few_packages: true }  # polars has no wheel
    runs-on: ${{ matrix.os }}
    env:
      COINSROW_REQUIRE_COMPILED: "1"
      PYTEST_ADDOPTS: -W error # another package's deprecation fails here, and not for users
      COINSROW_TEST_EVERYTHING: ${{ !matrix.few_packages && '1' || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # The runners have C, C++, Java, Rust and Node; not all have Go on the path.
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - if: matrix.java
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - run: npm install --global esbuild
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: python -m pip install ".[test${{ !matrix.few_packages && ',test-interop' || '' }}]"
      - run: python -m pytest -n auto --dist worksteal
