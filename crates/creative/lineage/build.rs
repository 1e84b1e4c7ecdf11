//! Rebuilds the crate when a base game, an archive mechanic or a file of parts is added.

fn main() {
    println!("cargo::rerun-if-changed=../../../content/games");
    println!("cargo::rerun-if-changed=../../../content/mechanics");
    println!("cargo::rerun-if-changed=../../../content/twists");
}
