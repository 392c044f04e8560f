name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --component clippy,rustfmt && rustup default stable
      - run: cargo install --locked cbindgen@0.29.4 cargo-deny
      - run: cargo test --workspace
      - run: cargo xtask lint
      - run: cargo xtask features
      - run: cargo xtask licences
      - run: cargo xtask header --check
      - run: cargo xtask capi
      - run: cargo xtask conformance
      - run: cargo xtask cross no-default-features small-stack sanitizer

  compatibility:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The release is a commit in the history.
      - run: rustup toolchain install 1.95.0 && rustup default 1.95.0 # The tool must know its rustdoc.
      - run: >-
          cargo install --locked --debug cargo-semver-checks@0.51.0
          --config 'profile.dev.package."*".opt-level=0'
      - run: cargo xtask compatibility

  install:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Cargo cannot install from a shallow clone.
      - run: rustup toolchain install 1.94.0 && rustup default 1.94.0 # The `rust-version`.
      - run: cargo xtask install

  emulated:
    runs-on: ubuntu-24.04
    container: rust:bookworm # The Bochs setup expects Debian 12.
    steps:
      - uses: actions/checkout@v4
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends nodejs qemu-user \
            gcc-{aarch64,i686,s390x}-linux-gnu libc6-dev-{arm64,i386,s390x}-cross
          xtask/bochs/setup /opt/bochs
          rustup component add clippy rust-src
          rustup target add aarch64-unknown-linux-gnu wasm32-unknown-unknown
        shell: bash
      - run: cargo xtask cross x86 bochs aarch64 s390x i686 bare-metal wasm32
        env:
          BOCHS: /opt/bochs
