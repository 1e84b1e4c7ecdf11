//! One version of a package in the cache. It is a single file: a line of JSON that gives each
//! path's place, and then all the contents. So no path from a tarball ever names a file on disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use semver::Version;
use serde_json::Value;

use super::Unavailable;

const ENDING: &str = ".package";
const MAX_UNPACKED_MB: u64 = 1024;
/// No page loads these, and they are most of a large package.
const UNUSED_ENDINGS: [&str; 6] = [".ts", ".mts", ".cts", ".map", ".md", ".html"];

/// The start and the length of each file's contents, by path.
type Index = BTreeMap<String, (u64, u64)>;

pub struct Package {
    pub name: String,
    pub version: Version,
    /// Its `package.json`.
    pub manifest: Value,
    file: PathBuf,
    index: Index,
    /// Where the contents begin in the file.
    contents: u64,
}

pub fn file(folder: &Path, version: &Version) -> PathBuf {
    folder.join(format!("{version}{ENDING}"))
}

/// The versions in a package's folder.
pub fn cached(folder: &Path) -> Vec<Version> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let version = |name: &str| name.strip_suffix(ENDING)?.parse().ok();
    entries
        .filter_map(|it| version(it.file_name().to_str()?))
        .collect()
}

/// Writes a file of the cache, whole or not at all.
#[allow(clippy::disallowed_methods, reason = "a cache holds no user's file")]
pub fn keep(path: &Path, bytes: &[u8]) -> Result<(), Unavailable> {
    files::overwrite(path, bytes).map_err(|error| {
        let error = error.to_string();
        Unavailable::Failed(error.trim_end_matches('.').into())
    })
}

pub fn unpack(tarball: &[u8], file: &Path) -> Result<(), Unavailable> {
    let (mut index, mut contents) = (Index::new(), Vec::new());
    let mut read = || -> io::Result<()> {
        let mut archive = tar::Archive::new(GzDecoder::new(tarball).take(MAX_UNPACKED_MB << 20));
        for entry in archive.entries()? {
            let mut entry = entry?;
            let whole = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            // npm drops the first folder, whatever it is called.
            let path = whole.split_once('/').unwrap_or_default().1;
            let is_used = !UNUSED_ENDINGS.iter().any(|it| path.ends_with(it));
            if is_used && entry.header().entry_type().is_file() {
                let start = contents.len() as u64;
                let length = entry.read_to_end(&mut contents)? as u64;
                index.insert(path.trim_start_matches("./").into(), (start, length));
            }
        }
        Ok(())
    };
    read().map_err(|error| Unavailable::Failed(format!("it cannot be unpacked ({error})")))?;
    let header = serde_json::to_vec(&index).unwrap_or_default();
    keep(file, &[&header, &b"\n"[..], &contents].concat())
}

impl Package {
    /// `None` if the file is missing or damaged.
    pub fn open(file: &Path, name: &str, version: &Version) -> Option<Self> {
        let (mut reader, mut header) = (BufReader::new(File::open(file).ok()?), Vec::new());
        let contents = reader.read_until(b'\n', &mut header).ok()? as u64;
        let index: Index = serde_json::from_slice(&header).ok()?;
        let end = index.values().map(|it| it.0.saturating_add(it.1)).max()?;
        if file.metadata().ok()?.len() < contents.saturating_add(end) {
            return None;
        }
        let mut package = Self {
            name: name.into(),
            version: version.clone(),
            manifest: Value::Null,
            file: file.into(),
            index,
            contents,
        };
        let manifest = files::decode(&package.read("package.json").ok()?);
        package.manifest = serde_json::from_str(&manifest).ok()?;
        Some(package)
    }

    pub fn has(&self, path: &str) -> bool {
        self.index.contains_key(path)
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, Unavailable> {
        let read = || -> io::Result<Vec<u8>> {
            let (start, length) = self.index.get(path).ok_or(io::ErrorKind::NotFound)?;
            let (mut file, mut bytes) = (File::open(&self.file)?, vec![0; *length as usize]);
            file.seek(SeekFrom::Start(self.contents + start))?;
            file.read_exact(&mut bytes)?;
            Ok(bytes)
        };
        read().map_err(|error| Unavailable::Failed(format!("its cache cannot be read ({error})")))
    }
}
