name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  FREEDOOM: 0.12.1

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      # The same version everywhere, and the tests look in DOOMWADDIR first.
      - name: Fetch Freedoom
        shell: bash
        run: |
          cd "$RUNNER_TEMP"
          curl --fail --location --remote-name \
            "https://github.com/freedoom/freedoom/releases/download/v$FREEDOOM/freedoom-$FREEDOOM.zip"
          unzip -q "freedoom-$FREEDOOM.zip"
          echo "DOOMWADDIR=$RUNNER_TEMP/freedoom-$FREEDOOM" >> "$GITHUB_ENV"
      - run: cargo xtask test

  compat:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask compat

  dist:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: wadscope-${{ matrix.os }}
          path: target/dist
