//! Keeps lineages, their memory and the growing archive in one folder: a SQLite file, and each
//! version's page and rules beside it.

mod journal;
mod schema;

use std::path::{Path, PathBuf};
use std::time::Duration;

use arcade::WORDS;
use rusqlite::{Connection, OptionalExtension, Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::agents::Discovery;
use crate::{Archive, Entry, Lesson, Version, words_of};

pub use journal::Census;

const FILE: &str = "store.sqlite";

#[derive(Debug, thiserror::Error)]
#[error("cannot use the store in {}: {cause}. Choose another folder with --store DIR.", folder.display())]
pub struct StoreError {
    folder: PathBuf,
    cause: String,
}

type Fault = Box<dyn std::error::Error>;

/// A lineage as it is listed.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Heading {
    pub id: String,
    pub title: String,
    pub prompt: String,
    /// In decimal, since JavaScript's numbers cannot hold every seed.
    pub seed: String,
    pub versions: u32,
    pub best_reward: f32,
}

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
    /// Opens the store in a folder, making both if need be.
    pub fn create(folder: &Path) -> Result<Self, StoreError> {
        let connect = || -> Result<Self, Fault> {
            if let Some(file) = folder.ancestors().find(|it| it.is_file()) {
                return Err(format!("{} is a file, not a folder", file.display()).into());
            }
            std::fs::create_dir_all(folder)?;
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

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, StoreError> {
        work().map_err(|cause| StoreError {
            folder: self.folder.clone(),
            cause: cause.to_string(),
        })
    }

    /// Starts a lineage and gives its id. Its archive is fixed from this moment.
    pub fn begin(&self, title: &str, prompt: &str, seed: u64) -> Result<String, StoreError> {
        let mut slug = words_of(title).join("-");
        slug.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        slug.truncate(32);
        let slug = Some(slug.trim_matches('-'))
            .filter(|it| !it.is_empty())
            .unwrap_or("game");
        let sql = "INSERT INTO lineages (id, title, prompt, seed, archive_mark) VALUES (
            ?1 || '-' || (SELECT coalesce(max(serial), 0) + 1 FROM lineages), ?2, ?3, ?4,
            (SELECT coalesce(max(serial), 0) FROM inventions)) RETURNING id";
        let values = params![slug, title, prompt, seed.to_string()];
        self.attempt(|| Ok(self.database.query_row(sql, values, |row| row.get(0))?))
    }

    /// The archive as it stood when a lineage began.
    pub fn archive(&self, lineage: &str) -> Result<Archive, StoreError> {
        let sql = "SELECT source FROM inventions WHERE serial <=
            (SELECT archive_mark FROM lineages WHERE id = ?1) ORDER BY serial";
        self.attempt(|| {
            let mut archive = Archive::shipped();
            for source in self.texts(sql, [lineage])? {
                archive.add(
                    Entry::new(rules::parse(&source, &WORDS)?).ok_or("an invention is damaged")?,
                );
            }
            Ok(archive)
        })
    }

    /// Where a version's page (`html`) or rules (`rules`) are.
    pub fn path(&self, lineage: &str, version: &Version, extension: &str) -> PathBuf {
        self.folder
            .join(lineage)
            .join(format!("v{}.{extension}", version.number))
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
            let change = self.database.unchecked_transaction()?;
            let record = serde_json::to_string(version)?;
            let reward = version.judgement.score.reward;
            let row = params![version.id, lineage, version.number, reward, record];
            if change.execute(
                "INSERT OR IGNORE INTO versions VALUES (?1, ?2, ?3, ?4, ?5)",
                row,
            )? == 0
            {
                return Err(format!("another run has just made {}", version.id).into());
            }
            files::write(&self.path(lineage, version, "html"), html)?;
            if !version.is_free_form() {
                files::write(&self.path(lineage, version, "rules"), &version.source)?;
            }
            let title = version.authorship.as_ref().map(|it| &it.title);
            let sql = "UPDATE lineages SET lessons = ?2, title = coalesce(?3, title) WHERE id = ?1";
            change.execute(
                sql,
                params![lineage, serde_json::to_string(lessons)?, title],
            )?;
            for invention in inventions {
                match invention.into() {
                    Invention::Rules(entry) => self.invent(&entry, version)?,
                    Invention::FreeForm(discovery) => self.discover(&discovery, version)?,
                }
            }
            Ok(change.commit()?)
        })
    }

    fn invent(&self, entry: &Entry, origin: &Version) -> Result<(), Fault> {
        let structure = entry.structure();
        let row = params![structure, rules::print(&entry.fragment, &WORDS), origin.id];
        let sql = "INSERT OR IGNORE INTO inventions VALUES (NULL, ?1, ?2, ?3)";
        Ok(self.database.execute(sql, row).map(drop)?)
    }

    /// Newest first.
    pub fn lineages(&self) -> Result<Vec<Heading>, StoreError> {
        let sql = "SELECT lineages.id, title, prompt, seed, count(*), max(reward) FROM lineages
            JOIN versions ON lineage = lineages.id GROUP BY serial ORDER BY serial DESC";
        self.attempt(|| {
            let mut query = self.database.prepare(sql)?;
            let rows = query.query_map([], |row| {
                let (id, title, prompt, seed, versions, best_reward) = row.try_into()?;
                Ok(Heading {
                    id,
                    title,
                    prompt,
                    seed,
                    versions,
                    best_reward,
                })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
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
