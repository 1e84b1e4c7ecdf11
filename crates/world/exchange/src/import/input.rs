//! The files of one import, sorted by what is read from them.

use super::formats::advice;
use super::notion::has_id;
use crate::File;
use crate::memory::Fingerprint;
use crate::paths::{is_hidden, is_picture, is_text, is_workbook};

#[derive(Default)]
pub struct Input {
    pub(super) texts: Vec<TextFile>,
    pub(super) workbooks: Vec<File>,
    pub pictures: Vec<PictureFile>,
    /// The path of each file that cannot be read, and the key of the words that say what to do.
    pub(super) others: Vec<(String, &'static str)>,
}

/// A sheet or a Markdown note. Its line ends are `\n`.
#[derive(Clone)]
pub(super) struct TextFile {
    pub path: String,
    pub text: String,
}

pub struct PictureFile {
    pub path: String,
    /// Empty until a preview lists the picture as wanted, since most of a vault's are no portraits.
    pub bytes: Vec<u8>,
    /// If `bytes` are a shrunk copy, the [`picture_fingerprint`] of the user's own file.
    pub original: Option<u32>,
}

/// A number by which an import recognises a picture that was exported or imported before.
pub fn picture_fingerprint(bytes: &[u8]) -> u32 {
    Fingerprint::of_picture(bytes).0
}

impl PictureFile {
    pub(super) fn fingerprint(&self) -> Fingerprint {
        self.original
            .map_or_else(|| Fingerprint::of_picture(&self.bytes), Fingerprint)
    }

    /// Whether a preview has to ask for its contents. One that could not be read has an `original`.
    pub(super) fn is_unread(&self) -> bool {
        self.bytes.is_empty() && self.original.is_none()
    }
}

impl Input {
    /// Decodes each text once. Zips must have been [unpacked](crate::archive::unpack). A single file
    /// of no known format is taken for a sheet, and programs' own hidden files are left out.
    pub fn from_files(mut files: Vec<File>) -> Self {
        // Notion adds a table of contents to its Markdown, and the user has nothing to do about it.
        let is_from_notion = files.iter().any(|it| has_id(&it.path));
        let is_contents = |path: &str| is_from_notion && path.ends_with("/index.html");
        files.retain(|file| !is_hidden(&file.path) && !is_contents(&file.path));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let (mut input, is_single) = (Self::default(), files.len() == 1);
        for File { path, bytes } in files {
            if is_picture(&path) {
                input.pictures.push(PictureFile {
                    path,
                    bytes,
                    original: None,
                });
            } else if is_workbook(&path) {
                input.workbooks.push(File { path, bytes });
            } else {
                let text = (is_text(&path) || is_single).then(|| files::decode(&bytes));
                match advice(&path, text.as_deref()) {
                    Some(key) => input.others.push((path, key)),
                    None => input.texts.extend(text.map(|text| TextFile { path, text })),
                }
            }
        }
        input
    }
}
