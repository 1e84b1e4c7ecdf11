//! Each version's page, rules, screenshot and recorded run, as files beside the database. Users open and edit
//! these, so a file that has changed since the store wrote it is never removed, and is never
//! replaced without a copy.

use std::path::PathBuf;

use files::{FileError, Receipts};
use lineage::Version;

use crate::Store;

const RECEIPTS: &str = ".receipts";
const RUN: &str = "run.json";
const MAX_FILE_MB: u64 = 16;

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

    /// The page is written last, so a version that has a page always has its rules too.
    pub(crate) fn write_files(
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
    pub fn write_missing_page(
        &self,
        lineage: &str,
        version: &Version,
        html: &str,
    ) -> Result<(), FileError> {
        match self.path(lineage, version, "rules").exists() {
            true => self.write_file(lineage, version, "html", html.as_bytes()),
            false => self.write_files(lineage, version, html),
        }
    }

    /// A free-form version's screenshot, as a PNG file.
    pub fn picture(&self, lineage: &str, version: &Version) -> Option<Vec<u8>> {
        files::read(&self.path(lineage, version, "png"), MAX_FILE_MB).ok()
    }

    pub fn write_picture(
        &self,
        lineage: &str,
        version: &Version,
        png: &[u8],
    ) -> Result<(), FileError> {
        self.write_file(lineage, version, "png", png)
    }

    /// The text of the run that a person has recorded of a version.
    pub fn run(&self, lineage: &str, version: &Version) -> Option<String> {
        files::read_text(&self.path(lineage, version, RUN), MAX_FILE_MB).ok()
    }

    pub fn write_run(&self, lineage: &str, version: &Version, run: &str) -> Result<(), FileError> {
        self.write_file(lineage, version, RUN, run.as_bytes())
    }

    /// Removes it whoever wrote it, since the user has asked for this very file to go.
    pub fn remove_run(&self, lineage: &str, version: &Version) {
        let path = self.path(lineage, version, RUN);
        self.receipts()
            .remove(&path, || files::read(&path, MAX_FILE_MB).ok());
    }

    fn prompt_path(&self, lineage: &str, extension: &str) -> PathBuf {
        self.folder
            .join(lineage)
            .join(format!("prompt.{extension}"))
    }

    /// Writes the prompt that waits for a pasted reply (`txt`) or its picture (`png`), and says where.
    pub fn write_prompt(
        &self,
        lineage: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        let path = self.prompt_path(lineage, extension);
        self.receipts().export(&path, bytes, lineage, |_| true)?;
        Ok(path)
    }

    /// Removes those files, unless they have been edited.
    pub fn remove_prompt(&self, lineage: &str) {
        for extension in ["txt", "png"] {
            self.receipts()
                .remove(&self.prompt_path(lineage, extension), || None);
        }
    }

    /// Removes the unedited files, and gives the paths of the others. The folder stays if anything
    /// is left in it.
    pub(crate) fn remove_files(
        &self,
        lineage: &str,
        versions: &[Version],
        page_of: impl Fn(&Version) -> Option<String>,
    ) -> Vec<PathBuf> {
        let (receipts, mut left) = (self.receipts(), Vec::new());
        for version in versions {
            for extension in ["html", "rules", "png", RUN] {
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
        self.remove_prompt(lineage);
        files::remove_empty_folder(&self.folder.join(lineage));
        left
    }
}
