# A tag such as v0.2.0 makes a draft release, with an archive for each platform.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
                os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # A Linux binary needs a C library as new as the one that it was built with: here glibc 2.35.
    container: ${{ matrix.os == 'ubuntu-latest' && 'ubuntu:22.04' || '' }}
timeout-minutes: 90
    steps:
      - if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y build-essential ca-certificates curl git zstd
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: cargo xtask dist
      - run: cargo xtask install target/dist-build/dist/oddforge${{ runner.os == 'Windows' && '.exe' || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum oddforge-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes oddforge-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
