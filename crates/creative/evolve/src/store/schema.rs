//! The store's tables, as the steps that lead from each format to the next.

use rusqlite::{Connection, TransactionBehavior};

use super::Fault;

/// A step that has been released never changes. The format is the number of steps taken.
const STEPS: [&str; 3] = [
    "CREATE TABLE lineages (
        serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
        prompt TEXT NOT NULL, seed TEXT NOT NULL,
        archive_mark INTEGER NOT NULL, -- the last invention that it may see
        lessons TEXT NOT NULL DEFAULT '[]');
    CREATE TABLE versions (
        id TEXT PRIMARY KEY, lineage TEXT NOT NULL REFERENCES lineages (id),
        number INTEGER NOT NULL, reward REAL NOT NULL, record TEXT NOT NULL);
    CREATE INDEX versions_in_order ON versions (lineage, number);
    CREATE TABLE inventions (
        serial INTEGER PRIMARY KEY, structure TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
        origin TEXT NOT NULL REFERENCES versions (id));",
    "CREATE TABLE commissions (
        lineage TEXT PRIMARY KEY REFERENCES lineages (id), record TEXT NOT NULL,
        discovery_mark INTEGER NOT NULL); -- the last discovery that it may see
    CREATE TABLE exchanges (
        serial INTEGER PRIMARY KEY, lineage TEXT NOT NULL REFERENCES lineages (id),
        agent TEXT NOT NULL, input INTEGER NOT NULL, output INTEGER NOT NULL,
        estimated INTEGER NOT NULL, record TEXT NOT NULL);
    CREATE INDEX exchanges_of_lineage ON exchanges (lineage);
    CREATE TABLE discoveries (
        serial INTEGER PRIMARY KEY, structure TEXT NOT NULL UNIQUE, record TEXT NOT NULL,
        origin TEXT NOT NULL REFERENCES versions (id));",
    // A notebook is kept without its versions and lessons. A mechanic's origin becomes a record,
    // since it may lie in another store. Where a notebook or words are null, they are worked out.
    "ALTER TABLE lineages ADD COLUMN notebook TEXT;
    ALTER TABLE lineages ADD COLUMN course TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE lineages ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE lineages ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE inventions RENAME TO older;
    CREATE TABLE inventions (
        serial INTEGER PRIMARY KEY, structure TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
        origin TEXT NOT NULL, words TEXT);
    INSERT INTO inventions SELECT older.serial, structure, older.source,
        json_object('game', title, 'version', origin,
            'proof', versions.record -> '$.evidence[#-1].aware_against_blind'), NULL
        FROM older JOIN versions ON versions.id = origin JOIN lineages ON lineages.id = lineage;
    DROP TABLE older;
    ALTER TABLE discoveries RENAME TO older;
    CREATE TABLE discoveries (
        serial INTEGER PRIMARY KEY, structure TEXT NOT NULL UNIQUE, record TEXT NOT NULL,
        origin TEXT NOT NULL, words TEXT);
    INSERT INTO discoveries SELECT older.serial, structure, older.record,
        json_object('game', title, 'version', origin,
            'proof', versions.record -> '$.evidence[#-1].aware_against_blind'), NULL
        FROM older JOIN versions ON versions.id = origin JOIN lineages ON lineages.id = lineage;
    DROP TABLE older;",
];

/// Brings a database, empty or older, to the present format in one transaction.
pub fn migrate(database: &mut Connection) -> Result<(), Fault> {
    let steps_left = |database: &Connection| -> Result<_, Fault> {
        let format: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let newer = || format!("it is in format {format}, from a newer Oddforge").into();
        STEPS.get(format as usize..).ok_or_else(newer)
    };
    if steps_left(database)?.is_empty() {
        return Ok(());
    }
    let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another run may have got here first.
    for step in steps_left(&change)? {
        change.execute_batch(step)?;
    }
    change.pragma_update(None, "user_version", STEPS.len() as u32)?;
    Ok(change.commit()?)
}
