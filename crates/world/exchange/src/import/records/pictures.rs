//! Finds the picture file that a row or a note names as its portrait.

use std::collections::HashMap;

use world::model::fold;

use crate::import::mapping::Draft;
use crate::import::{PORTRAIT_MB, PictureFile};
use crate::note::links::target;

/// The pictures of an import that are small enough for portraits, by their folded file names.
pub struct Pictures<'a>(HashMap<String, Vec<&'a PictureFile>>);

/// A path's file name and the name of the folder that holds it, both folded.
fn name_and_folder(path: &str) -> (String, Option<String>) {
    let mut parts = path.rsplit(['/', '\\']).map(fold);
    let name = parts.next().unwrap_or_default();
    (name, parts.next().filter(|folder| !folder.starts_with('.')))
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a [PictureFile]) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for file in files {
            if file.bytes.len() as u64 <= PORTRAIT_MB << 20 {
                let (name, _) = name_and_folder(&file.path);
                by_name.entry(name).or_default().push(file);
            }
        }
        Self(by_name)
    }

    /// The file that `cell` names. Of several with that name, one in the linked folder is taken.
    pub fn find(&self, draft: &Draft, cell: &str) -> Option<&'a PictureFile> {
        let (name, folder) = name_and_folder(target(cell.trim_start_matches('!')).0);
        // The cell of an exported note has only the file's name, and its link has the folder.
        let link = draft.note.as_ref().and_then(|note| note.picture.as_deref());
        let link = link.map(name_and_folder).filter(|link| link.0 == name);
        let folder = folder.or(link.and_then(|link| link.1));
        let is_in_folder = |file: &&PictureFile| {
            let (_, own) = name_and_folder(&file.path);
            own.is_none() || folder.is_none() || own == folder
        };
        let file = self
            .0
            .get(&name)?
            .iter()
            .copied()
            .max_by_key(is_in_folder)?;
        // In our own vault, a namesake in another folder is another record's portrait.
        let is_exported_note = draft.token.is_some() && draft.note.is_some();
        Some(file).filter(|file| is_in_folder(file) || !is_exported_note)
    }
}
