//! `toys DIR [SLOT...]` writes both sets of models under DIR: all of them, or only the slots named.

#![allow(
    clippy::disallowed_methods,
    reason = "it writes only what it generates"
)]

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use rayon::prelude::*;
use toys::{SLOTS, Set, Slot};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), String> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = (arguments.next())
        .filter(|folder| !folder.to_string_lossy().starts_with('-'))
        .map(PathBuf::from)
        .ok_or("name the folder to write to: toys DIR [SLOT...]")?;
    let mut slots = arguments
        .map(|id| find(&id.to_string_lossy()))
        .collect::<Result<Vec<_>, _>>()?;
    if slots.is_empty() {
        slots.extend(&SLOTS);
    }
    (Set::ALL.into_par_iter())
        .try_for_each(|set| write(set, &slots, &folder.join(set.folder())))
        .map_err(|error| format!("cannot write in {}: {error}", folder.display()))
}

fn find(id: &str) -> Result<&'static Slot, String> {
    SLOTS.iter().find(|slot| slot.id == id).ok_or_else(|| {
        let known = SLOTS.map(|slot| slot.id).join(", ");
        format!("there is no slot \"{id}\". Choose from {known}.")
    })
}

fn write(set: Set, slots: &[&Slot], folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    (slots.par_iter())
        .try_for_each(|slot| fs::write(folder.join(slot.file_name()), set.model(slot)))?;
    fs::write(folder.join("manifest.json"), set.manifest())
}
