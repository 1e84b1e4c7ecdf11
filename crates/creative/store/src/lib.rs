//! Keeps lineages, their memory and the growing archive in one folder: a SQLite file, and each
//! version's page and rules beside it.

mod archive;
mod lineages;
mod measurements;
mod model_records;
mod schema;
mod version_files;

use std::path::{Path, PathBuf};
use std::time::Duration;

use lineage::{Cause, Refusal};
use rusqlite::{Connection, Params, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;

pub use model_records::StoreStats;

const FILE: &str = "store.sqlite";

#[derive(Debug, thiserror::Error)]
#[error("cannot use the store in {}: {cause}. Choose another folder with --store DIR.", folder.display())]
pub struct StoreError {
    folder: PathBuf,
    cause: String,
}

type Fault = Box<dyn std::error::Error>;

impl From<StoreError> for Refusal {
    fn from(fault: StoreError) -> Self {
        Cause::Failed.because(fault)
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
            schema::prepare(&mut database)?;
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

    /// Opens the store that should hold the lineage or version `id`, and makes none.
    pub fn open_for(folder: &Path, id: &str) -> Result<Self, Refusal> {
        Self::open(folder)?.ok_or_else(|| Self::missing(folder, id))
    }

    /// The refusal for an id that the store in a folder does not hold.
    pub fn missing(folder: &Path, id: &str) -> Refusal {
        Cause::Missing.because(format!(
            "{} holds no lineage or version {id}. `oddforge evolve list` shows what it holds.",
            folder.display()
        ))
    }

    /// Runs `work`, and names the store in any error.
    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, StoreError> {
        work().map_err(|cause| StoreError {
            folder: self.folder.clone(),
            cause: cause.to_string(),
        })
    }

    /// Starts a transaction that waits for other writers first, so it cannot be refused half way.
    fn change(&self) -> Result<Transaction<'_>, Fault> {
        Ok(Transaction::new_unchecked(
            &self.database,
            TransactionBehavior::Immediate,
        )?)
    }

    /// Runs a query for one column of JSON.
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
