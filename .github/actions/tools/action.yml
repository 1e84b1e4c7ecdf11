name: Tools
description: Rust at the workspace's version with its WebAssembly target, Node.js, and their caches
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
        rustup toolchain install "$version" --profile minimal --no-self-update \
          --component rustfmt,clippy --target wasm32-unknown-unknown
        rustup default "$version"
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        cache: npm
        cache-dependency-path: web/package-lock.json
    - uses: Swatinem/rust-cache@v2
