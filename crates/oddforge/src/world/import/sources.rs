//! Reads the files of an import from the disk.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use exchange::import::{Input, TEXT_MB, picture_fingerprint};
use exchange::{File, archive, paths};
use world::limits::PICTURE_MB;
use world::model::Picture;

use crate::failure::Failure;

/// The limit on the total size of one import's sheets, notes and zips.
const TOTAL_MB: u64 = 512;
const MAX_FOLDER_DEPTH: usize = 32;
/// A larger portrait is shrunk to this many pixels, as the app shrinks every one.
const UNSHRUNK_BYTES: usize = 2 << 20;
const PORTRAIT_PIXELS: f32 = 384.0;

pub struct Sources {
    pub input: Input,
    /// Where each file is on the disk.
    places: HashMap<String, PathBuf>,
    unshrunk: HashMap<String, Vec<u8>>,
}

/// The files under `folder`, with their paths from `name` on. Hidden ones are passed over. A link to
/// a folder is not followed, and is listed as a file, so that the preview names it.
fn walk(folder: &Path, name: &str, found: &mut Vec<(String, PathBuf)>) -> Result<(), Failure> {
    let unreadable = |cause| {
        let folder = folder.display();
        Failure::Unusable(format!(
            "cannot read {folder}: {cause}. Check the path and its permissions."
        ))
    };
    if name.matches('/').count() > MAX_FOLDER_DEPTH {
        return Err(Failure::Unusable(format!(
            "{} is over {MAX_FOLDER_DEPTH} folders deep. Import a folder that is nearer to it.",
            folder.display()
        )));
    }
    for entry in folder.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let own = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{name}/{own}");
        match entry.file_type().map_err(unreadable)?.is_dir() {
            _ if own.starts_with('.') => {}
            true => walk(&entry.path(), &path, found)?,
            false if entry.path().is_file() || entry.path().is_dir() => {
                found.push((path, entry.path()))
            }
            false => {}
        }
    }
    Ok(())
}

/// A smaller copy of a picture that is too large to keep as a portrait.
pub fn shrunk(bytes: &[u8]) -> Option<Vec<u8>> {
    let size = imagesize::blob_size(bytes)
        .ok()
        .filter(|_| bytes.len() > UNSHRUNK_BYTES)?;
    // The atlas draws two pixels for each unit.
    let scale = PORTRAIT_PIXELS / 2.0 / size.width.max(size.height) as f32;
    let [width, height] = [size.width, size.height].map(|it| (it as f32 * scale).max(1.0));
    let (size, picture) = (
        format!(r#"width="{width}" height="{height}""#),
        Picture::from_file(bytes).ok()?,
    );
    let image = format!(r#"<image {size} href="{}"/>"#, picture.address());
    world::atlas::png(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>"#
    ))
    .ok()
}

impl Sources {
    pub fn read(sources: &[PathBuf]) -> Result<Self, Failure> {
        let mut found = Vec::new();
        for source in sources {
            let whole = source.canonicalize().unwrap_or_else(|_| source.clone());
            let name = whole.file_name().unwrap_or_default().to_string_lossy();
            let name = name.trim_start_matches('.');
            match source.is_dir() {
                true => walk(source, name, &mut found)?,
                false => found.push((name.into(), source.clone())),
            }
        }
        let (mut files, mut size) = (Vec::new(), 0);
        for (path, place) in &found {
            let limit = if paths::is_text(path) {
                TEXT_MB
            } else {
                TOTAL_MB
            };
            let bytes = match paths::is_read(path) || sources.contains(place) {
                true => files::read(place, limit)?,
                false => Vec::new(),
            };
            size += bytes.len() as u64;
            if size > TOTAL_MB << 20 {
                let advice =
                    format!("the files are over {TOTAL_MB} MB. Import one folder at a time.");
                return Err(Failure::Unusable(advice));
            }
            let path = path.clone();
            files.push(File { path, bytes });
        }
        let mut input = Input::from_files(archive::unpack(files)?);
        // A picture from a zip is shrunk only if it turns out to be wanted.
        let large = input
            .pictures
            .iter_mut()
            .filter(|it| it.bytes.len() > UNSHRUNK_BYTES);
        let unshrunk = large
            .map(|it| (it.path.clone(), std::mem::take(&mut it.bytes)))
            .collect();
        Ok(Self {
            input,
            places: found.into_iter().collect(),
            unshrunk,
        })
    }

    /// Reads the pictures that a preview wants. The next preview names any that are unfit.
    pub fn read_pictures(&mut self, wanted: &[String]) {
        let wanted: HashSet<&String> = wanted.iter().collect();
        for picture in self
            .input
            .pictures
            .iter_mut()
            .filter(|it| wanted.contains(&it.path))
        {
            let from_disk = || files::read(self.places.get(&picture.path)?, PICTURE_MB).ok();
            let bytes = self
                .unshrunk
                .remove(&picture.path)
                .or_else(from_disk)
                .unwrap_or_default();
            picture.original = Some(picture_fingerprint(&bytes));
            picture.bytes = shrunk(&bytes).unwrap_or(bytes);
        }
    }
}
