//! The part of the store for lineages that a model writes: what was asked for, every prompt and
//! reply, and the mechanics found in free-form games.

use std::collections::BTreeMap;

use agents::{Agent, Discovery, Exchange, Success};
use lineage::Archive;
use lineage::authorship::Standing;
use llm::Usage;
use rusqlite::params;
use serde::Serialize;

use crate::{Store, StoreError};

/// A whole store in figures.
#[derive(Debug, Serialize)]
pub struct StoreStats {
    pub lineages: usize,
    pub versions: u32,
    /// The number of mechanics: shipped, invented in rule games, and found in free-form ones.
    pub archive: usize,
    pub success: Success,
}

impl Store {
    /// Removes a lineage that has no version and no exchange, and says whether it did.
    pub fn discard_if_empty(&self, lineage: &str) -> Result<bool, StoreError> {
        let unused = "?1 NOT IN (SELECT lineage FROM versions UNION SELECT lineage FROM exchanges)";
        self.attempt(|| {
            let change = self.database.unchecked_transaction()?;
            let delete =
                |rows| change.execute(&format!("DELETE FROM {rows} = ?1 AND {unused}"), [lineage]);
            delete("commissions WHERE lineage")?;
            let deleted = delete("lineages WHERE id")?;
            change.commit()?;
            Ok(deleted > 0)
        })
    }

    /// The free-form mechanics that were in the archive when a model's lineage began.
    pub fn discoveries(&self, lineage: &str) -> Result<Vec<Discovery>, StoreError> {
        let sql = "SELECT record FROM discoveries WHERE serial <=
            (SELECT discovery_mark FROM commissions WHERE lineage = ?1) ORDER BY serial";
        self.records(sql, lineage)
    }

    /// Adds an exchange, in place of any prompt that was waiting for a pasted reply.
    pub fn add_exchange(&self, lineage: &str, exchange: &Exchange) -> Result<(), StoreError> {
        let sql = "INSERT INTO exchanges VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)";
        // A service can claim any count, and the sum of them all must fit in a column.
        let count = |tokens: u64| u32::try_from(tokens).unwrap_or(u32::MAX);
        let (usage, agent) = (exchange.usage, exchange.agent.name());
        let (input, output) = (count(usage.input), count(usage.output));
        self.attempt(|| {
            let record = serde_json::to_string(exchange)?;
            let row = params![lineage, agent, input, output, usage.estimated, record];
            self.database.execute(sql, row)?;
            // Only the last exchange can be waiting, so a kill before this does no harm.
            let sql = "DELETE FROM exchanges WHERE lineage = ?1 AND serial < last_insert_rowid()
                AND input = 0 AND output = 0 AND record ->> '$.reply' IS NULL";
            Ok(self.database.execute(sql, [lineage]).map(drop)?)
        })
    }

    /// How many mechanics, in all lineages, drew on each archive entry.
    pub fn entry_uses(&self) -> Result<BTreeMap<String, u32>, StoreError> {
        let sql = "SELECT entry.value, count(*) FROM versions,
            json_each(record, '$.mechanics') AS mechanic,
            json_each(mechanic.value, '$.drawn_from') AS entry
            WHERE mechanic.value ->> '$.since' = versions.number GROUP BY entry.value";
        self.attempt(|| {
            let mut query = self.database.prepare(sql)?;
            let rows = query.query_map([], |row| <(String, u32)>::try_from(row))?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// Oldest first.
    pub fn exchanges(&self, lineage: &str) -> Result<Vec<Exchange>, StoreError> {
        let sql = "SELECT record FROM exchanges WHERE lineage = ?1 ORDER BY serial";
        self.records(sql, lineage)
    }

    /// What each agent has spent, in one lineage or in all.
    pub fn tokens(&self, lineage: Option<&str>) -> Result<BTreeMap<Agent, Usage>, StoreError> {
        let sql = "SELECT agent, sum(input), sum(output), max(estimated) FROM exchanges
            WHERE ?1 IS NULL OR lineage = ?1 GROUP BY agent";
        self.attempt(|| {
            let (mut query, mut spent) = (self.database.prepare(sql)?, BTreeMap::new());
            for row in query.query_map([lineage], |row| row.try_into())? {
                let (agent, input, output, estimated): (String, i64, i64, bool) = row?;
                let usage = Usage {
                    input: input.try_into()?,
                    output: output.try_into()?,
                    estimated,
                };
                spent.insert(agent.parse()?, usage);
            }
            Ok(spent)
        })
    }

    /// How the versions asked of a model turned out, in one lineage or in all.
    pub fn success(&self, lineage: Option<&str>) -> Result<Success, StoreError> {
        let standings = "SELECT record -> '$.authorship.standing' FROM versions
            WHERE (?1 IS NULL OR lineage = ?1) AND record -> '$.authorship' IS NOT NULL";
        let failures = "SELECT count(*) FROM commissions
            WHERE (?1 IS NULL OR lineage = ?1) AND record ->> '$.failed'";
        self.attempt(|| {
            let texts = self.texts(standings, [lineage])?;
            let standings = texts.iter().map(|it| serde_json::from_str::<Standing>(it));
            let failed = self
                .database
                .query_row(failures, [lineage], |row| row.get(0))?;
            Ok(Success::of(
                &standings.collect::<Result<Vec<_>, _>>()?,
                failed,
            ))
        })
    }

    pub fn stats(&self) -> Result<StoreStats, StoreError> {
        let sql = "SELECT (SELECT count(*) FROM inventions) + (SELECT count(*) FROM discoveries)";
        let found: u32 =
            self.attempt(|| Ok(self.database.query_row(sql, [], |row| row.get(0))?))?;
        let summaries = self.lineages()?;
        Ok(StoreStats {
            lineages: summaries.iter().filter(|it| it.versions > 0).count(),
            versions: summaries.iter().map(|it| it.versions).sum(),
            archive: Archive::shipped().all().count() + found as usize,
            success: self.success(None)?,
        })
    }
}
