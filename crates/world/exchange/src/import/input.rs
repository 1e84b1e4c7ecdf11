//! The files of one import, sorted into decoded texts and pictures.

use crate::File;
use crate::memory::Fingerprint;
use crate::paths::{is_picture, is_text};

#[derive(Default)]
pub struct Input {
    pub texts: Vec<TextFile>,
    pub pictures: Vec<PictureFile>,
}

/// A sheet or a Markdown note. Its line ends are `\n`.
pub struct TextFile {
    pub path: String,
    pub text: String,
}

pub struct PictureFile {
    pub path: String,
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
}

impl Input {
    /// Decodes each text once. A single file is taken for text whatever its name, and text in a
    /// hidden file or folder is left out.
    pub fn from_files(files: Vec<File>) -> Self {
        let (mut input, is_single) = (Self::default(), files.len() == 1);
        for File { path, bytes } in files {
            let is_hidden = path.split('/').any(|part| part.starts_with('.'));
            if (is_single || is_text(&path)) && !is_hidden {
                let text = files::decode(&bytes);
                input.texts.push(TextFile { path, text });
            } else if is_picture(&path) {
                input.pictures.push(PictureFile {
                    path,
                    bytes,
                    original: None,
                });
            }
        }
        input
    }
}
