//! A game: one HTML page, and the folder whose files it may read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::libraries::{Allowance, Libraries, LibraryFile, Request, Unavailable, vendored};

const PAGE_LIMIT_MB: u64 = 16;
const FILE_LIMIT_MB: u64 = 64;
/// The most files and folders that are looked at under one folder.
const MAX_LISTED: usize = 5000;

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error(transparent)]
    File(#[from] files::FileError),
    #[error("{} is a folder with no index.html. Name the game's HTML file.", .0.display())]
    Folder(PathBuf),
    #[error("{} is empty. Name the game's HTML file.", .0.display())]
    Empty(PathBuf),
    #[error("{} is not an HTML page. Name the game's HTML file, unpacked if it is in an archive.", .0.display())]
    NotHtml(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    name: String,
    folder: Option<PathBuf>,
    /// File contents that are used in place of the folder's, by path. The page itself is always
    /// here.
    texts: BTreeMap<String, Arc<str>>,
    libraries: Allowance,
}

impl Page {
    /// A page with no folder, so that any local file it asks for is missing.
    pub fn new(html: &str) -> Self {
        let page = Self {
            name: "game.html".into(),
            folder: None,
            libraries: Allowance::of(Libraries::installed()),
            texts: BTreeMap::new(),
        };
        page.revised(html)
    }

    /// Reads an HTML file, or a folder's `index.html`.
    pub fn read(path: &Path) -> Result<Self, PageError> {
        let path = &match (path.is_dir(), path.join("index.html")) {
            (true, index) if index.is_file() => index,
            (true, _) => return Err(PageError::Folder(path.into())),
            (false, _) => path.into(),
        };
        let html = files::read_text(path, PAGE_LIMIT_MB)?;
        if html.trim().is_empty() {
            return Err(PageError::Empty(path.into()));
        }
        // A packed game may contain any byte, but it starts with a tag as other pages do.
        let opening = html.split('\0').next().unwrap_or_default().as_bytes();
        let is_tag =
            |pair: &[u8]| pair[0] == b'<' && (pair[1].is_ascii_alphabetic() || pair[1] == b'!');
        let is_script = path.extension().is_some_and(|it| it == "js" || it == "mjs");
        if is_script || !opening.windows(2).any(is_tag) {
            return Err(PageError::NotHtml(path.into()));
        }
        let whole = std::path::absolute(path).ok();
        let page = Self {
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            folder: whole.and_then(|it| it.parent()?.canonicalize().ok()),
            libraries: Allowance::of(Libraries::installed()),
            texts: BTreeMap::new(),
        };
        Ok(page.revised(&html))
    }

    /// The same game with the page's HTML replaced.
    pub fn revised(&self, html: &str) -> Self {
        self.with_file(&self.name, html)
    }

    /// The same game with the text of one of its files replaced. Nothing is written.
    pub fn with_file(&self, path: &str, text: &str) -> Self {
        let mut page = self.clone();
        // Both checks count lines and offsets in this text, so all line ends become `\n`.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        page.texts.insert(path.into(), text.into());
        page
    }

    /// The same game with these libraries, in place of those that were installed.
    pub fn with_libraries(mut self, libraries: Arc<Libraries>) -> Self {
        self.libraries = Allowance::of(Some(libraries));
        self
    }

    pub(crate) fn library(&self, request: &Request) -> Result<LibraryFile, Unavailable> {
        self.libraries.file(request)
    }

    /// Whether a file of the folder is a copy of a library.
    pub(crate) fn is_library(&self, path: &str) -> bool {
        vendored::is_library(path, || Some(self.locate(path)?.metadata().ok()?.len()))
    }

    /// The paths of the files under a folder of the game's, at any depth.
    pub(crate) fn files_under(&self, folder: &str) -> Vec<String> {
        let (mut found, mut next) = (vec![folder.to_owned()], 0);
        while let Some((root, path)) = self.folder.as_ref().zip(found.get(next).cloned())
            && found.len() < MAX_LISTED
        {
            let entries = root.join(&path).read_dir().into_iter().flatten().flatten();
            let names = entries.filter_map(|it| it.file_name().into_string().ok());
            found.extend(names.map(|it| format!("{path}/{it}")));
            next += 1;
        }
        found.retain(|it| self.has(it));
        found
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn html(&self) -> &str {
        &self.texts[&self.name]
    }

    pub fn text(&self, path: &str) -> Option<Arc<str>> {
        let on_disk = || Some(files::decode(&self.bytes(path)?).into());
        self.texts.get(path).cloned().or_else(on_disk)
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        match self.texts.get(path) {
            Some(text) => Some(text.as_bytes().into()),
            None => files::read(&self.locate(path)?, FILE_LIMIT_MB).ok(),
        }
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.texts.contains_key(path) || self.locate(path).is_some()
    }

    /// The file at a path of the game's folder. `None` for a hidden file such as `.env`, and for a
    /// link that leads out of the folder.
    fn locate(&self, path: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let real = folder.join(path).canonicalize().ok()?;
        let mut parts = real.strip_prefix(folder).ok()?.iter();
        let hidden = parts.any(|part| part.as_encoded_bytes().starts_with(b"."));
        (!hidden && real.is_file()).then_some(real)
    }
}
