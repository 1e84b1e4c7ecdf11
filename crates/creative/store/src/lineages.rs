//! Reads and writes whole lineages, with their versions and pending work.

use std::path::PathBuf;

use agents::Exchange;
use lineage::language::words_of;
use lineage::prompt::PromptReading;
use lineage::report::LineageSummary;
use lineage::run::Attachments;
use lineage::{
    Archive, Cause, Commission, Host, Lineage, LineageState, Pace, PendingWork, Refusal, Version,
    id_stem, transfer,
};
use rusqlite::{OptionalExtension, params};
use serde::Deserialize;

use crate::{Fault, Store, StoreError};

/// A model's lineage keeps its pending work in its commission, and the composer's in a column.
fn pending_work(
    id: &str,
    versions: u32,
    column: &str,
    commission: Option<&Commission>,
) -> Result<PendingWork, Fault> {
    Ok(match commission {
        Some(commission) => PendingWork::of_commission(commission, id, versions),
        None => serde_json::from_str(column)?,
    })
}

/// The state of a lineage whose `notebook` column is null, as it is in stores where a model wrote
/// the lineage and no order was ever given to it.
fn state_from_prompt(id: &str, seed: u64, prompt: &str, first: Option<&Version>) -> LineageState {
    let base = first.and_then(|it| Host::Arcade.read(&it.source).ok());
    let reading = base.map(|it| PromptReading::of(it, &words_of(prompt), &Archive::shipped()));
    LineageState {
        wishes: reading.map(|it| it.wishes).unwrap_or_default(),
        ..LineageState::new(id, seed, Pace::Full)
    }
}

impl Store {
    /// Newest first.
    pub fn lineages(&self) -> Result<Vec<LineageSummary>, StoreError> {
        let sql =
            "SELECT lineages.id, title, prompt, seed, count(number), coalesce(max(reward), 0),
            course, commissions.record
            FROM lineages LEFT JOIN versions ON versions.lineage = lineages.id
            LEFT JOIN commissions ON commissions.lineage = lineages.id
            WHERE NOT deleted GROUP BY serial ORDER BY serial DESC";
        type Row = (
            String,
            String,
            String,
            String,
            u32,
            f32,
            String,
            Option<String>,
        );
        self.attempt(|| {
            let (mut query, mut summaries) = (self.database.prepare(sql)?, Vec::new());
            for row in query.query_map([], |row| Row::try_from(row))? {
                let (id, title, prompt, seed, versions, best_reward, pending, commission) = row?;
                let commission = commission
                    .as_deref()
                    .map(serde_json::from_str)
                    .transpose()?;
                summaries.push(LineageSummary {
                    state: pending_work(&id, versions, &pending, commission.as_ref())?
                        .status(versions),
                    by_model: commission.is_some(),
                    id,
                    title,
                    prompt,
                    seed,
                    versions,
                    best_reward,
                });
            }
            Ok(summaries)
        })
    }

    /// Reads a lineage as it stood at one moment, whatever other runs are saving.
    pub fn lineage(&self, id: &str) -> Result<Lineage, Refusal> {
        let _snapshot = self.attempt(|| Ok(self.database.unchecked_transaction()?))?;
        let versions: Vec<Version> = self.records(
            "SELECT record FROM versions WHERE lineage = ?1 ORDER BY number",
            id,
        )?;
        let exchanges = self.records(
            "SELECT record FROM exchanges WHERE lineage = ?1 ORDER BY serial",
            id,
        )?;
        let sql = "SELECT title, prompt, seed, notebook, lessons, course, record, revision
            FROM lineages LEFT JOIN commissions ON lineage = id WHERE id = ?1 AND NOT deleted";
        type Row = (
            String,
            String,
            String,
            Option<String>,
            String,
            String,
            Option<String>,
            u32,
        );
        let found = self.attempt(|| {
            let row = self.database.query_row(sql, [id], |row| Row::try_from(row));
            let Some((title, prompt, seed, state, lessons, pending, commission, revision)) =
                row.optional()?
            else {
                return Ok(None);
            };
            let commission = commission
                .as_deref()
                .map(serde_json::from_str)
                .transpose()?;
            let state = match state {
                Some(text) => serde_json::from_str(&text)?,
                None => state_from_prompt(id, seed.parse()?, &prompt, versions.first()),
            };
            Ok(Some(Lineage {
                title,
                prompt,
                pending: pending_work(id, versions.len() as u32, &pending, commission.as_ref())?,
                state: LineageState {
                    versions,
                    lessons: serde_json::from_str(&lessons)?,
                    ..state
                },
                commission,
                exchanges,
                revision,
            }))
        })?;
        found.ok_or_else(|| Self::missing(&self.folder, id))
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

    /// Adds a new or an imported lineage, whole or not at all, and gives it its id. The archive that
    /// it can see is fixed from this moment.
    pub fn add(&self, lineage: &mut Lineage) -> Result<(), Refusal> {
        let exchanges = lineage.exchanges.iter().map(Exchange::deserialize);
        let exchanges: Vec<_> = exchanges
            .collect::<Result<_, _>>()
            .map_err(transfer::damaged_model_record)?;
        let sql = "INSERT INTO lineages (id, title, prompt, seed, archive_mark) VALUES (
            ?1 || '-' || (SELECT coalesce(max(serial), 0) + 1 FROM lineages), ?2, ?3, ?4,
            (SELECT coalesce(max(serial), 0) FROM inventions)) RETURNING id";
        let change = self.attempt(|| self.change())?;
        let row = params![
            id_stem(&lineage.title),
            lineage.title,
            lineage.prompt,
            lineage.state.seed.to_string()
        ];
        let id: String = self.attempt(|| Ok(change.query_row(sql, row, |row| row.get(0))?))?;
        lineage.rename(&id);
        lineage.revision = 0;
        exchanges
            .iter()
            .try_for_each(|it| self.add_exchange(&id, it))?;
        Ok(self.attempt(|| {
            self.update(lineage)?;
            (lineage.state.versions.iter()).try_for_each(|it| self.insert_version(&id, it))?;
            Ok(change.commit()?)
        })?)
    }

    /// Saves a change that added no version, unless another run has saved since `lineage` was read.
    pub fn save(&self, lineage: &mut Lineage) -> Result<(), Refusal> {
        self.save_and(lineage, |_| Ok(()))
    }

    /// As [`Store::save`], for a lineage whose latest version is new. The version's files are written
    /// before the transaction ends, so a version that is listed is always whole.
    pub fn save_version(
        &self,
        lineage: &mut Lineage,
        page: &str,
        attachments: &Attachments,
    ) -> Result<(), Refusal> {
        self.save_and(lineage, |state| {
            let version = state.versions.last().ok_or("there is no version to save")?;
            self.insert_version(&state.id, version)?;
            self.trim_measurements(&state.id);
            if let Some(png) = &attachments.screenshot {
                // A version is whole without its thumbnail.
                let _ = self.write_picture(&state.id, version, png);
            }
            self.write_files(&state.id, version, page)?;
            for invention in &attachments.inventions {
                self.insert_mechanic(invention)?;
            }
            Ok(())
        })
    }

    fn save_and(
        &self,
        lineage: &mut Lineage,
        write_more: impl FnOnce(&LineageState) -> Result<(), Fault>,
    ) -> Result<(), Refusal> {
        let change = self.attempt(|| self.change())?;
        if !self.attempt(|| self.update(lineage))? {
            return Err(Cause::Busy.because(format!(
                "another run has just changed {}. Let that one finish, then resume this one.",
                lineage.state.id
            )));
        }
        Ok(self.attempt(|| {
            write_more(&lineage.state)?;
            Ok(change.commit()?)
        })?)
    }

    /// Deletes a lineage. Its inventions stay in the archive, and its id is never used again.
    /// Gives the files that stay because they may have been edited. `page_of` gives a version's
    /// unedited page.
    pub fn delete(
        &self,
        id: &str,
        page_of: impl Fn(&Version) -> Option<String>,
    ) -> Result<Vec<PathBuf>, Refusal> {
        let versions = self.lineage(id)?.state.versions;
        self.attempt(|| {
            let change = self.change()?;
            for table in ["versions", "exchanges", "commissions"] {
                change.execute(&format!("DELETE FROM {table} WHERE lineage = ?1"), [id])?;
            }
            self.forget_measurements(id);
            let sql = "UPDATE lineages SET deleted = 1, prompt = '', lessons = '[]', course = '{}',
                notebook = NULL, revision = revision + 1 WHERE id = ?1";
            change.execute(sql, [id])?;
            Ok(change.commit()?)
        })?;
        Ok(self.remove_files(id, &versions, page_of))
    }

    /// Writes all of a lineage but its versions and exchanges, as part of a transaction. False, and
    /// nothing written, if the stored revision is no longer the one that was read.
    fn update(&self, lineage: &mut Lineage) -> Result<bool, Fault> {
        let state = &lineage.state;
        let settings = LineageState {
            wishes: state.wishes.clone(),
            taste: state.taste.clone(),
            ..LineageState::new(&state.id, state.seed, state.effort)
        };
        let sql = "UPDATE lineages SET title = ?3, notebook = ?4, lessons = ?5, course = ?6,
            revision = revision + 1 WHERE id = ?1 AND revision = ?2";
        let row = params![
            state.id,
            lineage.revision,
            lineage.title,
            serde_json::to_string(&settings)?,
            serde_json::to_string(&state.lessons)?,
            serde_json::to_string(&lineage.pending)?
        ];
        if self.database.execute(sql, row)? == 0 {
            return Ok(false);
        }
        if let Some(commission) = &lineage.commission {
            // The first write fixes which discoveries the lineage can see.
            let sql = "INSERT INTO commissions VALUES (
                ?1, ?2, (SELECT coalesce(max(serial), 0) FROM discoveries))
                ON CONFLICT DO UPDATE SET record = ?2";
            self.database
                .execute(sql, [&state.id, &serde_json::to_string(commission)?])?;
        }
        lineage.revision += 1;
        Ok(true)
    }

    fn insert_version(&self, lineage: &str, version: &Version) -> Result<(), Fault> {
        let (reward, record) = (
            version.judgement.score.reward,
            serde_json::to_string(version)?,
        );
        let row = params![version.id, lineage, version.number, reward, record];
        self.database
            .execute("INSERT INTO versions VALUES (?1, ?2, ?3, ?4, ?5)", row)?;
        Ok(())
    }
}
