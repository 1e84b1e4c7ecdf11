//! Each version's page, rules and screenshot, as files beside the database. Users open and edit
//! them, so one that is not as the store wrote it is never replaced without a copy, nor removed.

use std::path::PathBuf;

use files::{FileError, Receipts};

use super::Store;
use crate::Version;

const RECEIPTS: &str = ".receipts";

impl Store {
    /// Where a version's page (`html`), rules (`rules`) or screenshot (`png`) is.
    pub fn path(&self, lineage: &str, version: &Version, extension: &str) -> PathBuf {
        self.folder
            .join(lineage)
            .join(format!("v{}.{extension}", version.number))
    }

    fn receipts(&self) -> Receipts {
        Receipts::in_folder(self.folder.join(RECEIPTS))
    }

    pub(crate) fn write_file(
        &self,
        lineage: &str,
        version: &Version,
        extension: &str,
        bytes: &[u8],
    ) -> Result<(), FileError> {
        let path = self.path(lineage, version, extension);
        (self.receipts().export(&path, bytes, &version.id, |_| true)).map(drop)
    }

    /// The page comes last, so that where there is one there are rules too.
    pub(super) fn write_files(
        &self,
        lineage: &str,
        version: &Version,
        html: &str,
    ) -> Result<(), FileError> {
        if !version.is_free_form() {
            self.write_file(lineage, version, "rules", version.source.as_bytes())?;
        }
        self.write_file(lineage, version, "html", html.as_bytes())
    }

    /// Gives a stored version the page that it lacks. Rules that are there stay as they are.
    pub fn lay_out(&self, lineage: &str, version: &Version, html: &str) -> Result<(), FileError> {
        match self.path(lineage, version, "rules").exists() {
            true => self.write_file(lineage, version, "html", html.as_bytes()),
            false => self.write_files(lineage, version, html),
        }
    }

    /// Gives the files that stay. The folder stays too, if anything is left in it.
    pub(super) fn remove_files(
        &self,
        lineage: &str,
        versions: &[Version],
        page_of: impl Fn(&Version) -> Option<String>,
    ) -> Vec<PathBuf> {
        let (receipts, mut left) = (self.receipts(), Vec::new());
        for version in versions {
            for extension in ["html", "rules", "png"] {
                // A store that was moved has no receipts for its files' new paths.
                let expected = || match extension {
                    "html" => page_of(version).map(String::into_bytes),
                    "rules" => Some(version.source.clone().into_bytes()),
                    _ => None,
                };
                let path = self.path(lineage, version, extension);
                if !receipts.remove(&path, expected) {
                    left.push(path);
                }
            }
        }
        files::remove_empty_folder(&self.folder.join(lineage));
        left
    }
}
