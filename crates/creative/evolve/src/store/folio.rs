//! The part of the store that reads and writes a lineage whole, with its unfinished work.

use std::path::PathBuf;

use arcade::Design;
use rusqlite::{OptionalExtension, Transaction, TransactionBehavior, params};
use serde_json::Value;

use super::{Fault, Store, StoreError};
use crate::agents::{Commission, Exchange};
use crate::studio::{Cause, Course, Folio, Heading, Holding, Refusal};
use crate::{Archive, Notebook, Pace, Steering, Taste, Version, words_of};

impl From<StoreError> for Refusal {
    fn from(fault: StoreError) -> Self {
        Cause::Failed.because(fault)
    }
}

/// A model's lineage keeps what is wanted of it in its commission.
fn course_of(
    id: &str,
    versions: u32,
    own: &str,
    commission: Option<&str>,
) -> Result<Course, Fault> {
    let Some(commission) = commission else {
        return Ok(serde_json::from_str(own)?);
    };
    let commission: Commission = serde_json::from_str(commission)?;
    let parent = commission.branches.get(&(versions + 1));
    Ok(Course {
        wanted: commission.generations,
        parent: parent.map(|number| format!("{id}-v{number}")),
        barren: commission.failed,
        ..Course::default()
    })
}

/// Before format 3, only the prompt was kept, and every lineage ran at full pace.
fn older_notebook(id: &str, seed: u64, prompt: &str, first: Option<&Version>) -> Notebook {
    let base = first.and_then(|it| Design::read(&it.source).ok());
    let steering = base.map(|it| Steering::of(it, &words_of(prompt), &Archive::shipped()));
    Notebook {
        id: id.into(),
        seed,
        wishes: steering.map(|it| it.wishes).unwrap_or_default(),
        taste: Taste::default(),
        effort: Pace::Full,
        versions: Vec::new(),
        lessons: Vec::new(),
    }
}

impl Store {
    /// Newest first.
    pub fn lineages(&self) -> Result<Vec<Heading>, StoreError> {
        let sql = "SELECT lineages.id, title, prompt, seed, count(number),
                coalesce(max(reward), 0), course, commissions.record
            FROM lineages LEFT JOIN versions ON versions.lineage = lineages.id
                LEFT JOIN commissions ON commissions.lineage = lineages.id
            WHERE NOT deleted GROUP BY serial ORDER BY serial DESC";
        self.attempt(|| {
            let (mut query, mut headings) = (self.database.prepare(sql)?, Vec::new());
            for row in query.query_map([], |row| row.try_into())? {
                let (id, title, prompt, seed, versions, best_reward, course, commission) = row?;
                let (id, course, commission): (String, String, Option<String>) =
                    (id, course, commission);
                headings.push(Heading {
                    state: course_of(&id, versions, &course, commission.as_deref())?
                        .state(versions),
                    by_model: commission.is_some(),
                    id,
                    title,
                    prompt,
                    seed,
                    versions,
                    best_reward,
                });
            }
            Ok(headings)
        })
    }

    /// As it stood at one moment, whatever other runs are saving.
    pub fn folio(&self, id: &str) -> Result<Folio, Refusal> {
        let _moment = self.attempt(|| Ok(self.database.unchecked_transaction()?))?;
        let (versions, lessons) = (self.versions(id)?, self.lessons(id)?);
        let exchanges = "SELECT record FROM exchanges WHERE lineage = ?1 ORDER BY serial";
        let exchanges = self.records(exchanges, id)?;
        let sql = "SELECT title, prompt, seed, notebook, course, record, revision FROM lineages
            LEFT JOIN commissions ON lineage = id WHERE id = ?1 AND NOT deleted";
        let found = self.attempt(|| {
            let row = self.database.query_row(sql, [id], |row| row.try_into());
            let Some(row) = row.optional()? else {
                return Ok(None);
            };
            type Row = (
                String,
                String,
                String,
                Option<String>,
                String,
                Option<String>,
                u32,
            );
            let (title, prompt, seed, notebook, course, commission, revision): Row = row;
            let course = course_of(id, versions.len() as u32, &course, commission.as_deref())?;
            let notebook = match notebook {
                Some(text) => serde_json::from_str(&text)?,
                None => older_notebook(id, seed.parse()?, &prompt, versions.first()),
            };
            Ok(Some(Folio {
                title,
                prompt,
                notebook: Notebook {
                    versions,
                    lessons,
                    ..notebook
                },
                course,
                commission: commission
                    .as_deref()
                    .map(serde_json::from_str)
                    .transpose()?,
                exchanges,
                revision,
            }))
        })?;
        found.ok_or_else(|| Self::lacks(&self.folder, id))
    }

    /// Takes in a new or an imported lineage, whole or not at all, and gives it its id.
    pub fn admit(&self, folio: &mut Folio) -> Result<(), Refusal> {
        let damaged = |fault| {
            let advice = format!("its record of the model is damaged: {fault}. Export it again.");
            Cause::DamagedFile.because(advice)
        };
        let commission = (folio.commission.clone().map(serde_json::from_value)).transpose();
        let commission: Option<Commission> = commission.map_err(damaged)?;
        let exchanges = serde_json::from_value(Value::Array(folio.exchanges.clone()));
        let exchanges: Vec<Exchange> = exchanges.map_err(damaged)?;

        let change = self.attempt(|| self.change())?;
        let id = self.begin(&folio.title, &folio.prompt, folio.notebook.seed)?;
        folio.rename(&id);
        folio.revision = 0;
        commission
            .iter()
            .try_for_each(|it| self.commit_to(&id, it))?;
        exchanges.iter().try_for_each(|it| self.keep(&id, it))?;
        Ok(self.attempt(|| {
            self.rewrite(folio)?;
            (folio.notebook.versions.iter()).try_for_each(|it| self.insert(&id, it))?;
            Ok(change.commit()?)
        })?)
    }

    /// Saves what an order or a step has changed, unless another has saved since it was read.
    /// `page` is that of its latest version, if that is new.
    pub fn revise(
        &self,
        folio: &mut Folio,
        page: Option<&str>,
        invention: Option<&Holding>,
    ) -> Result<(), Refusal> {
        let id = folio.notebook.id.clone();
        let change = self.attempt(|| self.change())?;
        if !self.attempt(|| self.rewrite(folio))? {
            return Err(Cause::Busy.because(format!(
                "another run has just changed {id}. Let that one finish, then resume this one."
            )));
        }
        if let Some(mut commission) = self.commission(&id)? {
            let next = folio.count() + 1;
            commission.branches.retain(|number, _| *number < next);
            if let Some(parent) = &folio.course.parent {
                (commission.branches).insert(next, folio.version(parent)?.number);
            }
            (commission.generations, commission.failed) =
                (folio.course.wanted, folio.course.barren);
            if commission.taste(next) != folio.notebook.taste {
                commission.tastes.insert(next, folio.notebook.taste.clone());
            }
            self.commit_to(&id, &commission)?;
        }
        Ok(self.attempt(|| {
            if let Some((page, version)) = page.zip(folio.notebook.versions.last()) {
                self.insert(&id, version)?;
                self.write_files(&id, version, page)?;
            }
            invention
                .into_iter()
                .try_for_each(|it| self.hold(it).map(drop))?;
            Ok(change.commit()?)
        })?)
    }

    /// Its inventions stay in the archive, and its id is never used again. Gives the files that
    /// stay because they may have been edited. `page_of` gives a version's unedited page.
    pub fn delete(
        &self,
        id: &str,
        page_of: impl Fn(&Version) -> Option<String>,
    ) -> Result<Vec<PathBuf>, Refusal> {
        let versions = self.folio(id)?.notebook.versions;
        self.attempt(|| {
            let change = self.change()?;
            for table in ["versions", "exchanges", "commissions"] {
                change.execute(&format!("DELETE FROM {table} WHERE lineage = ?1"), [id])?;
            }
            let sql = "UPDATE lineages SET deleted = 1, prompt = '', lessons = '[]', course = '{}',
                notebook = NULL, revision = revision + 1 WHERE id = ?1";
            change.execute(sql, [id])?;
            Ok(change.commit()?)
        })?;
        Ok(self.remove_files(id, &versions, page_of))
    }

    /// Waits for other writers first, so that it cannot be refused half way.
    pub(super) fn change(&self) -> Result<Transaction<'_>, Fault> {
        Ok(Transaction::new_unchecked(
            &self.database,
            TransactionBehavior::Immediate,
        )?)
    }

    /// Writes all but its versions. False if the stored one is no longer the one that was read.
    fn rewrite(&self, folio: &mut Folio) -> Result<bool, Fault> {
        let book = &folio.notebook;
        let cover = Notebook {
            versions: Vec::new(),
            lessons: Vec::new(),
            ..book.clone()
        };
        let sql = "UPDATE lineages SET notebook = ?3, lessons = ?4, course = ?5,
            revision = revision + 1 WHERE id = ?1 AND revision = ?2";
        let row = params![
            book.id,
            folio.revision,
            serde_json::to_string(&cover)?,
            serde_json::to_string(&book.lessons)?,
            serde_json::to_string(&folio.course)?
        ];
        let is_written = self.database.execute(sql, row)? == 1;
        folio.revision += u32::from(is_written);
        Ok(is_written)
    }
}
