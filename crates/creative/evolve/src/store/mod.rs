//! Keeps lineages, their memory and the growing archive in one folder: a SQLite file, and each
//! version's page and rules beside it.

mod archive;
mod folio;
mod journal;
mod schema;
mod version_files;

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Params, params};
use serde::de::DeserializeOwned;

use crate::agents::Discovery;
use crate::studio::{Cause, Holding, Origin, Refusal, stem_of};
use crate::{Entry, Lesson, Version};

pub use journal::Census;

const FILE: &str = "store.sqlite";

#[derive(Debug, thiserror::Error)]
#[error("cannot use the store in {}: {cause}. Choose another folder with --store DIR.", folder.display())]
pub struct StoreError {
    folder: PathBuf,
    cause: String,
}

type Fault = Box<dyn std::error::Error>;

/// A proven mechanic, on its way to the archive.
pub enum Invention {
    Rules(Entry),
    FreeForm(Discovery),
}

impl From<Entry> for Invention {
    fn from(entry: Entry) -> Self {
        Self::Rules(entry)
    }
}

pub struct Store {
    folder: PathBuf,
    database: Connection,
}

impl Store {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Opens the store in a folder, making both if need be.
    pub fn create(folder: &Path) -> Result<Self, StoreError> {
        let connect = || -> Result<Self, Fault> {
            files::make_folder(folder)?;
            let mut database = Connection::open(folder.join(FILE))?;
            database.busy_timeout(Duration::from_secs(30))?;
            schema::migrate(&mut database)?;
            Ok(Self {
                folder: std::path::absolute(folder)?,
                database,
            })
        };
        connect().map_err(|cause| StoreError {
            folder: folder.into(),
            cause: cause.to_string(),
        })
    }

    /// `None`, and nothing made, if the folder holds no store.
    pub fn open(folder: &Path) -> Result<Option<Self>, StoreError> {
        folder
            .join(FILE)
            .exists()
            .then(|| Self::create(folder))
            .transpose()
    }

    /// The refusal for an id that the store in a folder does not hold.
    pub fn lacks(folder: &Path, id: &str) -> Refusal {
        Cause::Missing.because(format!(
            "{} holds no lineage or version {id}. `oddforge evolve list` shows what it holds.",
            folder.display()
        ))
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, StoreError> {
        work().map_err(|cause| StoreError {
            folder: self.folder.clone(),
            cause: cause.to_string(),
        })
    }

    /// Starts a lineage and gives its id. Its archive is fixed from this moment.
    pub fn begin(&self, title: &str, prompt: &str, seed: u64) -> Result<String, StoreError> {
        let sql = "INSERT INTO lineages (id, title, prompt, seed, archive_mark) VALUES (
            ?1 || '-' || (SELECT coalesce(max(serial), 0) + 1 FROM lineages), ?2, ?3, ?4,
            (SELECT coalesce(max(serial), 0) FROM inventions)) RETURNING id";
        let values = params![stem_of(title), title, prompt, seed.to_string()];
        self.attempt(|| Ok(self.database.query_row(sql, values, |row| row.get(0))?))
    }

    /// The files are written before the transaction ends, so that a listed version is always whole.
    pub fn save(
        &self,
        lineage: &str,
        version: &Version,
        html: &str,
        lessons: &[Lesson],
        inventions: impl IntoIterator<Item: Into<Invention>>,
    ) -> Result<(), StoreError> {
        self.attempt(|| {
            let change = self.change()?;
            self.insert(lineage, version)?;
            self.write_files(lineage, version, html)?;
            let title = version.authorship.as_ref().map(|it| &it.title);
            let sql = "UPDATE lineages SET lessons = ?2, title = coalesce(?3, title),
                revision = revision + 1 WHERE id = ?1 RETURNING title";
            let row = params![lineage, serde_json::to_string(lessons)?, title];
            let title: String = change.query_row(sql, row, |row| row.get(0))?;
            let origin = |name: &str| Some(Origin::of(&title, version, name));
            for invention in inventions {
                self.hold(&match invention.into() {
                    Invention::Rules(entry) => Holding::of_entry(&entry, origin(entry.name())),
                    Invention::FreeForm(it) => {
                        Holding::of(archive::substance_of(&it)?, origin(&it.name))?
                    }
                })?;
            }
            Ok(change.commit()?)
        })
    }

    /// Part of a transaction.
    fn insert(&self, lineage: &str, version: &Version) -> Result<(), Fault> {
        let (reward, record) = (
            version.judgement.score.reward,
            serde_json::to_string(version)?,
        );
        let row = params![version.id, lineage, version.number, reward, record];
        let sql = "INSERT OR IGNORE INTO versions VALUES (?1, ?2, ?3, ?4, ?5)";
        match self.database.execute(sql, row)? {
            0 => Err(format!("another run has just made {}", version.id).into()),
            _ => Ok(()),
        }
    }

    pub fn versions(&self, lineage: &str) -> Result<Vec<Version>, StoreError> {
        self.records(
            "SELECT record FROM versions WHERE lineage = ?1 ORDER BY number",
            lineage,
        )
    }

    /// A version, and the id of its lineage.
    pub fn version(&self, id: &str) -> Result<Option<(String, Version)>, StoreError> {
        self.attempt(|| {
            let sql = "SELECT lineage, record FROM versions WHERE id = ?1";
            let row = self
                .database
                .query_row(sql, [id], |row| <(String, String)>::try_from(row));
            let Some((lineage, record)) = row.optional()? else {
                return Ok(None);
            };
            Ok(Some((lineage, serde_json::from_str(&record)?)))
        })
    }

    pub fn lessons(&self, lineage: &str) -> Result<Vec<Lesson>, StoreError> {
        let lists =
            self.records::<Vec<Lesson>>("SELECT lessons FROM lineages WHERE id = ?1", lineage);
        Ok(lists?.concat())
    }

    fn records<T: DeserializeOwned>(&self, sql: &str, key: &str) -> Result<Vec<T>, StoreError> {
        self.attempt(|| {
            let texts = self.texts(sql, [key])?;
            Ok(texts
                .iter()
                .map(|it| serde_json::from_str(it))
                .collect::<Result<_, _>>()?)
        })
    }

    fn texts(&self, sql: &str, values: impl Params) -> Result<Vec<String>, Fault> {
        let mut query = self.database.prepare(sql)?;
        let rows = query.query_map(values, |row| row.get(0))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}
