//! Keeps the linker's relocations, from which xtask finds what belongs in the engine's extras.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it == "wasm") {
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
}
