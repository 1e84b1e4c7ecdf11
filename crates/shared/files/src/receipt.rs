//! Receipts: what Oddforge wrote at each path, so that its own unedited output can be told from
//! anyone's work. A receipt that is missing or damaged costs a needless copy or a refusal, and
//! never a file, so failing to write one is no error.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::digest::{self, Digest};
use crate::disk;
use crate::draft::Draft;
use crate::paths::folder_of;
use crate::writing::Writing;

const FORMAT: &str = "oddforge receipt 1";
/// A receipt whose file is missing is removed at this age. Until then the file may only be on an
/// unplugged disk.
const STALE_AGE: Duration = Duration::from_secs(30 * 24 * 3600);

/// The receipts that are kept in one folder.
pub struct Receipts {
    folder: PathBuf,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Receipt {
    /// What the output was made from, in one line of the caller's own words.
    pub source: String,
    /// Digests of each file's path inside the output, and of its contents. A lone file's path is empty.
    pub files: BTreeSet<(Digest, Digest)>,
}

impl Receipt {
    pub fn lists(&self, name: Digest) -> bool {
        let mut entries = self.files.range((name, 0)..=(name, Digest::MAX));
        entries.next().is_some()
    }

    /// The receipt as lines: the format, the output's path, its source, and then each file.
    fn to_text(&self, path: &Path) -> String {
        let path = path.to_string_lossy().replace('\n', " ");
        let mut text = format!("{FORMAT}\n{path}\n{}\n", self.source.replace('\n', " "));
        for (name, contents) in &self.files {
            text += &format!("{name:016x} {contents:016x}\n");
        }
        text
    }

    fn from_text(text: &str) -> Option<Self> {
        let mut lines = text.strip_prefix(FORMAT)?.strip_prefix('\n')?.lines();
        let source = lines.nth(1)?.into();
        let entry = |line: &str| {
            let (name, contents) = line.split_once(' ')?;
            let number = |hex| Digest::from_str_radix(hex, 16).ok();
            number(name).zip(number(contents))
        };
        let files = lines.map(entry).collect::<Option<_>>()?;
        Some(Self { source, files })
    }
}

impl Receipts {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// What the file was made from, if it is still exactly as it was written.
    pub fn source_of(&self, path: &Path) -> Option<String> {
        let receipt = self.find(path)?;
        let entry = (digest::of_name(""), digest::of_file(path).ok()??);
        receipt.files.contains(&entry).then_some(receipt.source)
    }

    /// What the file or folder was last made from, even if it has been edited since.
    pub fn last_source_of(&self, path: &Path) -> Option<String> {
        self.find(path).map(|receipt| receipt.source)
    }

    /// Notes that `bytes`, which have just been written to `path`, were made from `source`.
    pub fn note(&self, path: &Path, source: &str, bytes: &[u8]) {
        let receipt = Receipt {
            source: source.into(),
            files: [(digest::of_name(""), digest::of_bytes(bytes))].into(),
        };
        self.put(path, &receipt);
    }

    pub(crate) fn find(&self, path: &Path) -> Option<Receipt> {
        let place = self.place_of(&path.canonicalize().ok()?);
        Receipt::from_text(&fs::read_to_string(place).ok()?)
    }

    pub(crate) fn put(&self, path: &Path, receipt: &Receipt) {
        let write = || -> io::Result<()> {
            let (path, _writing) = (path.canonicalize()?, Writing::begin());
            let place = self.place_of(&path);
            disk::make_folder(folder_of(&place))?;
            sweep(folder_of(&place));
            Draft::beside(&place, receipt.to_text(&path).as_bytes(), None)?.place(&place)
        };
        let _ = write();
    }

    pub(crate) fn forget(&self, path: &Path) {
        if let Ok(path) = path.canonicalize() {
            let _ = fs::remove_file(self.place_of(&path));
        }
    }

    /// Receipts are spread over 256 folders, so that a write sweeps only a few of them.
    fn place_of(&self, canonical: &Path) -> PathBuf {
        let name = format!("{:016x}", digest::of_name(canonical));
        self.folder.join(&name[..2]).join(&name[2..])
    }
}

/// Removes old receipts of outputs that are gone.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let written = entry.metadata().and_then(|it| it.modified());
        if !written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE_AGE)) {
            continue;
        }
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        let output = text.lines().nth(1).filter(|_| text.starts_with(FORMAT));
        if output.is_some_and(|it| !Path::new(it).exists()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    /// Of an empty file, whose XXH64 is a published value.
    const FROZEN: &str =
        "oddforge receipt 1\n/a/map.svg\na world\nef46db3751d8e999 ef46db3751d8e999\n";

    #[test]
    fn format_1_is_read_and_a_later_one_is_no_receipt() {
        let receipt = Receipt {
            source: "a world".into(),
            files: [(digest::of_name(""), digest::of_bytes(b""))].into(),
        };
        assert_eq!(receipt.to_text(Path::new("/a/map.svg")), FROZEN);
        assert_eq!(Receipt::from_text(FROZEN), Some(receipt));
        let later = FROZEN.replace("receipt 1", "receipt 12");
        assert_eq!(Receipt::from_text(&later), None);
    }

    #[test]
    fn only_old_receipts_of_outputs_that_are_gone_are_swept() {
        let root = tempfile::tempdir().unwrap();
        let gone = root.path().join("gone");
        let cases = [
            ("a", &*gone, STALE_AGE * 2, false),
            ("b", &*gone, STALE_AGE / 2, true),
            ("c", root.path(), STALE_AGE * 2, true),
        ];
        for (name, output, age, _) in cases {
            let place = root.path().join(name);
            fs::write(&place, Receipt::default().to_text(output)).unwrap();
            let file = fs::File::options().write(true).open(place).unwrap();
            file.set_modified(SystemTime::now() - age).unwrap();
        }
        sweep(root.path());
        for (name, .., stays) in cases {
            assert_eq!(root.path().join(name).exists(), stays, "{name}");
        }
    }
}
