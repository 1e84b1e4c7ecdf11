//! Finds the picture file that a row or a note names as its portrait.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::import::PictureFile;
use crate::import::draft::Draft;
use crate::note::links::{picture_in, target};
use crate::note::vault_paths::VaultPaths;

pub struct Pictures<'a> {
    files: &'a [PictureFile],
    by_path: VaultPaths<usize>,
    /// The places in `files` of those that have been asked for.
    used: RefCell<BTreeSet<usize>>,
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a [PictureFile]) -> Self {
        let mut by_path = VaultPaths::default();
        for (number, file) in files.iter().enumerate() {
            by_path.add(&file.path, number);
        }
        Self {
            files,
            by_path,
            used: RefCell::default(),
        }
    }

    /// The file that `cell` names.
    pub fn find(&self, draft: &Draft, cell: &str) -> Option<&'a PictureFile> {
        let named = picture_in(cell).unwrap_or_else(|| target(cell).0.into());
        // The cell of an exported note has only the file's name, and its link has the folder.
        let link = draft.note.as_ref().and_then(|note| note.picture.as_deref());
        let link = link.filter(|it| file_name(it) == named).unwrap_or(&named);
        // In our own vault, a namesake in another folder is another record's portrait.
        let is_exported_note = draft.token.is_some() && draft.note.is_some();
        let moved = || {
            let sole = self.by_path.sole(file_name(link));
            sole.filter(|&&it| !is_exported_note || !self.files[it].path.contains('/'))
        };
        let &number = self.by_path.find(link, draft.path()).or_else(moved)?;
        self.used.borrow_mut().insert(number);
        Some(&self.files[number])
    }

    /// The paths of the pictures that were asked for but have not been read, and of those that were
    /// not asked for.
    pub fn wanted_and_unused(&self) -> [Vec<String>; 2] {
        let used = self.used.borrow();
        let paths = |keep: &dyn Fn(bool, &PictureFile) -> bool| {
            let files = self.files.iter().enumerate();
            let kept = files.filter(|(number, file)| keep(used.contains(number), file));
            kept.map(|it| it.1.path.clone()).collect()
        };
        [
            paths(&|is_used, file| is_used && file.is_unread()),
            paths(&|is_used, _| !is_used),
        ]
    }
}
