//! The store's tables.

use rusqlite::{Connection, TransactionBehavior};

use crate::Fault;

/// Kept in SQLite's `user_version`. Formats 1 and 2 were never released.
const FORMAT: u32 = 3;

const TABLES: &str = "
    CREATE TABLE lineages (
        serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
        prompt TEXT NOT NULL, seed TEXT NOT NULL,
        archive_mark INTEGER NOT NULL, -- the last invention that it may see
        lessons TEXT NOT NULL DEFAULT '[]',
        notebook TEXT, -- its LineageState, without the versions and lessons
        course TEXT NOT NULL DEFAULT '{}', -- its PendingWork, unless it has a commission
        revision INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE versions (
        id TEXT PRIMARY KEY, lineage TEXT NOT NULL REFERENCES lineages (id),
        number INTEGER NOT NULL, reward REAL NOT NULL, record TEXT NOT NULL);
    CREATE INDEX versions_in_order ON versions (lineage, number);
    CREATE TABLE commissions (
        lineage TEXT PRIMARY KEY REFERENCES lineages (id), record TEXT NOT NULL,
        discovery_mark INTEGER NOT NULL); -- the last discovery that it may see
    CREATE TABLE exchanges (
        serial INTEGER PRIMARY KEY, lineage TEXT NOT NULL REFERENCES lineages (id),
        agent TEXT NOT NULL, input INTEGER NOT NULL, output INTEGER NOT NULL,
        estimated INTEGER NOT NULL, record TEXT NOT NULL);
    CREATE INDEX exchanges_of_lineage ON exchanges (lineage);
    -- The archive: inventions are in the rule language, and discoveries are from free-form games.
    CREATE TABLE inventions (
        serial INTEGER PRIMARY KEY, structure TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
        origin TEXT NOT NULL, words TEXT);
    CREATE TABLE discoveries (
        serial INTEGER PRIMARY KEY, structure TEXT NOT NULL UNIQUE, record TEXT NOT NULL,
        origin TEXT NOT NULL, words TEXT);";

/// Makes the tables in a new database, and refuses a database in any other format.
pub fn prepare(database: &mut Connection) -> Result<(), Fault> {
    if has_tables(database)? {
        return Ok(());
    }
    let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another run may have made them while this one waited for the lock.
    if !has_tables(&change)? {
        change.execute_batch(TABLES)?;
        change.pragma_update(None, "user_version", FORMAT)?;
    }
    Ok(change.commit()?)
}

fn has_tables(database: &Connection) -> Result<bool, Fault> {
    match database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? {
        0 => Ok(false),
        FORMAT => Ok(true),
        format if format > FORMAT => {
            Err(format!("it is in format {format}, from a newer Oddforge").into())
        }
        format => Err(format!(
            "it is in format {format}, from a development build that was never released"
        )
        .into()),
    }
}
