//! Works out which file in a user's folder is meant for which slot, and reports the rest.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::manifest::{Faces, Facing, Manifest};
use crate::failure::Failure;

pub struct Folder<'a> {
    pub name: String,
    /// Each filled slot's file, and the way that its model faces.
    pub models: BTreeMap<&'a str, (PathBuf, Facing)>,
}

pub fn scan<'a>(folder: &Path, slots: &[&'a str]) -> Result<Folder<'a>, Failure> {
    let mut paths = list(folder)?;
    let manifest = match paths
        .iter()
        .position(|path| is_named(path, "manifest.json"))
    {
        Some(at) => Manifest::read(&paths.remove(at))?,
        None => Manifest::default(),
    };
    let mut unknown = Vec::new();
    let mut known = |name: &str| {
        let slot = slot_named(name, slots);
        unknown.extend(slot.is_none().then(|| name.to_owned()));
        slot
    };

    // A file that the manifest lists and the folder lacks is one more missing slot.
    let mut chosen = BTreeMap::new();
    for (slot, file) in manifest.files() {
        let Some(slot) = known(slot) else { continue };
        match paths.iter().find(|path| is_named(path, file)) {
            Some(path) => drop(chosen.insert(slot, path.clone())),
            None if slot_named(file, slots) == Some(slot) => {}
            None => eprintln!(
                "warning: manifest.json gives {slot} the file {file}, which is not in {}.",
                folder.display()
            ),
        }
    }
    paths.retain(|path| !chosen.values().any(|listed| listed == path));
    for path in paths {
        let Some(slot) = known(&path.file_name().unwrap_or_default().to_string_lossy()) else {
            continue;
        };
        if let Some(other) = chosen.insert(slot, path.clone()) {
            return Err(Failure::Unusable(format!(
                "{} and {} are both for {slot}. Remove one of them.",
                other.display(),
                path.display()
            )));
        }
    }
    let (usual, facings): (_, BTreeMap<_, _>) = match &manifest.faces {
        Faces::All(facing) => (*facing, BTreeMap::new()),
        Faces::BySlot(facings) => {
            let by_slot = facings
                .iter()
                .filter_map(|(slot, facing)| Some((known(slot)?, *facing)));
            (Facing::default(), by_slot.collect())
        }
    };

    let advice = format!(
        "Name each file for its slot, as in hero-cat.glb. The slots are {}.",
        slots.join(", ")
    );
    for name in &unknown {
        eprintln!("warning: \"{name}\" is not a slot's name, so it is left out.");
    }
    if chosen.is_empty() {
        return Err(Failure::Unusable(format!(
            "{} has no model for any slot. {advice}",
            folder.display()
        )));
    } else if !unknown.is_empty() {
        eprintln!("{advice}");
    }
    let faced = |(slot, path)| (slot, (path, facings.get(slot).copied().unwrap_or(usual)));
    Ok(Folder {
        name: manifest.name.trim().into(),
        models: chosen.into_iter().map(faced).collect(),
    })
}

/// The folder's files in order of name, without the files that file managers leave behind.
fn list(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| {
        Failure::Unusable(format!(
            "cannot read the folder {}: {cause}. Give --models a folder of GLB files.",
            folder.display()
        ))
    })?;
    paths.retain(|path| {
        let is_hidden = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && !is_named(path, "thumbs.db") && !is_named(path, "desktop.ini")
    });
    paths.sort();
    Ok(paths)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name()
        .is_some_and(|own| own.eq_ignore_ascii_case(name.trim_start_matches("./")))
}

/// `hero:cat`, `hero-cat.glb`, `Hero_Cat.GLB` and `cat.glb` all mean the same slot.
fn slot_named<'a>(name: &str, slots: &[&'a str]) -> Option<&'a str> {
    let plain = |text: &str| text.trim().to_lowercase().replace([':', '_', ' '], "-");
    let name = plain(name);
    let name = name.trim_end_matches(".glb");
    let matches =
        |slot: &&str| plain(slot) == name || slot.split_once(':').is_some_and(|(_, id)| id == name);
    slots.iter().copied().find(matches)
}
