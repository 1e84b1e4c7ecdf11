//! Unpacks zips in memory, within limits. No path from one ever reaches the disk.

use std::io::{Cursor, Read};

use world::Refusal;
use zip::ZipArchive;

use crate::paths::{ending, is_hidden, is_picture, is_read};
use crate::{File, WORDS};

/// The limits on all that the zips of one import unpack to.
pub const UNPACKED_MB: u64 = 512;
const MAX_FILES: usize = 200_000;
/// Notion puts its export in a zip within a zip, and a user may zip that.
const MAX_DEPTH: u32 = 3;

/// What may still be unpacked.
pub(crate) struct Allowance {
    bytes: u64,
    files: usize,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            bytes: UNPACKED_MB << 20,
            files: MAX_FILES,
        }
    }
}

fn too_large(path: &str) -> Refusal {
    let limits = [UNPACKED_MB.to_string(), MAX_FILES.to_string()];
    WORDS.refusal("zip_too_large", &[path, &limits[0], &limits[1]])
}

fn unreadable(path: &str, cause: impl ToString) -> Refusal {
    WORDS.refusal("bad_zip", &[path, &cause.to_string()])
}

impl Allowance {
    /// Reads all of `packed`, whatever size its archive claims for it.
    pub fn read(&mut self, path: &str, packed: impl Read) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        let read = packed.take(self.bytes + 1).read_to_end(&mut bytes);
        read.map_err(|cause| unreadable(path, cause))?;
        self.bytes = (self.bytes.checked_sub(bytes.len() as u64)).ok_or_else(|| too_large(path))?;
        Ok(bytes)
    }

    /// The files of a zip. Those that are not `wanted` come without their contents.
    pub fn unzip(
        &mut self,
        path: &str,
        zipped: &[u8],
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<File>, Refusal> {
        let failed = |cause| unreadable(path, cause);
        let mut archive = ZipArchive::new(Cursor::new(zipped)).map_err(failed)?;
        self.files = (self.files.checked_sub(archive.len())).ok_or_else(|| too_large(path))?;
        let mut files = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(failed)?;
            // macOS writes names in UTF-8 without saying so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => entry.name().map_err(failed)?.replace('\\', "/"),
            };
            let has_drive = name.get(1..3) == Some(":/");
            if name.starts_with('/') || has_drive || name.split('/').any(|it| it == "..") {
                return Err(WORDS.refusal("zip_escapes", &[path, &name]));
            }
            let name = name.trim_start_matches("./").to_owned();
            if name.ends_with('/') || name.is_empty() {
                continue;
            }
            let bytes = match wanted(&name) && !entry.is_symlink() {
                true if entry.size() > self.bytes => return Err(too_large(path)),
                true => self.read(path, entry)?,
                false => Vec::new(),
            };
            files.push(File { path: name, bytes });
        }
        Ok(files)
    }

    fn unpack(&mut self, files: Vec<File>, depth: u32) -> Result<Vec<File>, Refusal> {
        let mut unpacked = Vec::new();
        for file in files.into_iter().filter(|it| !is_hidden(&it.path)) {
            let Some((stem, _)) =
                (file.path.rsplit_once('.')).filter(|_| ending(&file.path) == "zip")
            else {
                unpacked.push(file);
                continue;
            };
            if depth == MAX_DEPTH {
                return Err(WORDS.refusal("zip_too_deep", &[&file.path]));
            }
            let wanted = |path: &str| !is_hidden(path) && (is_read(path) || is_picture(path));
            let mut inner = self.unzip(&file.path, &file.bytes, wanted)?;
            inner.retain(|it| !is_hidden(&it.path));
            // A zip of one folder gives the same paths as that folder.
            let top = |file: &File| Some(file.path.split_once('/')?.0.to_owned());
            let first = inner.first().and_then(top);
            let is_one_folder = first.is_some() && inner.iter().all(|it| top(it) == first);
            let folder = match is_one_folder {
                true => stem.rsplit_once('/').map(|it| it.0),
                false => Some(stem),
            };
            for file in &mut inner {
                file.path
                    .insert_str(0, &folder.map_or(String::new(), |it| format!("{it}/")));
            }
            unpacked.extend(self.unpack(inner, depth + 1)?);
        }
        Ok(unpacked)
    }
}

/// `files`, with the files of each zip in its place.
pub fn unpack(files: Vec<File>) -> Result<Vec<File>, Refusal> {
    Allowance::default().unpack(files, 0)
}
