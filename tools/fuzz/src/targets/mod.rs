//! The list of targets, and the files that seed them.

mod glb;
mod import;
mod replay;
mod replies;
mod rules;
mod world;

use std::fs;
use std::path::Path;

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Gives `None` for an input that was refused, and panics at a fault.
    pub run: fn(&[u8]) -> Option<()>,
}

macro_rules! targets {
    ($($name:ident),*) => {
        [$(Target { name: stringify!($name), seeds: $name::seeds, run: $name::run }),*]
    };
}

pub static TARGETS: [Target; 6] = targets![rules, replay, world, import, replies, glb];

/// The contents of each file in a folder of the repository whose name ends in `ending`.
fn files_in(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(folder);
    let entries = fs::read_dir(&folder).unwrap();
    let mut paths: Vec<_> = entries.map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.to_string_lossy().ends_with(ending));
    paths.sort();
    assert!(!paths.is_empty(), "no {ending} in {}", folder.display());
    paths.iter().map(|it| fs::read(it).unwrap()).collect()
}

/// Picks the inputs that go on to a costly step. The same input always gets the same answer.
fn one_in(count: u32, input: &[u8]) -> bool {
    let sum: u32 = input.iter().map(|&byte| u32::from(byte)).sum();
    sum.is_multiple_of(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_accepts_its_seeds_and_survives_some_changes_to_them() {
        for target in &TARGETS {
            for (number, seed) in (0..).zip((target.seeds)()) {
                let name = target.name;
                assert!((target.run)(&seed).is_some(), "seed {number} of {name}");
                crate::mutate(&seed, number).and_then(|it| (target.run)(&it));
            }
        }
    }
}
