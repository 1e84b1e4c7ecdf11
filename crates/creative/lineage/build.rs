//! Rebuilds the crate when a base game or an archive mechanic is added.

fn main() {
    println!("cargo::rerun-if-changed=../../../content/games");
    println!("cargo::rerun-if-changed=../../../content/mechanics");
}
