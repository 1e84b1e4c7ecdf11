//! The part of the store that holds mechanics: those invented here, and those merged from elsewhere.

use rusqlite::params;
use serde_json::json;

use super::{Fault, Store, StoreError};
use crate::agents::Discovery;
use crate::studio::transfer::Merger;
use crate::studio::{Catalogue, Cause, Holding, Refusal, Substance};
use crate::{Archive, Entry, Lesson};

pub(super) fn substance_of(discovery: &Discovery) -> Result<Substance, Fault> {
    Ok(serde_json::from_value(json!({"code": discovery}))?)
}

fn discovery_of(substance: &Substance) -> serde_json::Result<Discovery> {
    serde_json::from_value(json!(substance)["code"].take())
}

impl Store {
    /// The archive as it stood when a lineage began. For an id that is not yet in use, it is the
    /// whole archive.
    pub fn archive(&self, lineage: &str) -> Result<Archive, StoreError> {
        let sql = "SELECT source FROM inventions WHERE serial <= coalesce(
            (SELECT archive_mark FROM lineages WHERE id = ?1), serial) ORDER BY serial";
        self.attempt(|| {
            let mut archive = Archive::shipped();
            for source in self.texts(sql, [lineage])? {
                archive.add(Entry::read(&source).ok_or("an invention is damaged")?);
            }
            Ok(archive)
        })
    }

    /// All but the shipped mechanics, oldest first, and without their structures.
    pub fn holdings(&self) -> Result<Vec<Holding>, StoreError> {
        let sql = "SELECT 0, serial, record, origin, words FROM discoveries
            UNION ALL SELECT 1, serial, source, origin, words FROM inventions ORDER BY 1, 2";
        self.attempt(|| {
            let (mut query, mut holdings) = (self.database.prepare(sql)?, Vec::new());
            for row in query.query_map([], |row| row.try_into())? {
                let (is_ruled, _, text, origin, words): (bool, i64, String, String, _) = row?;
                let substance = match is_ruled {
                    true => Substance::Rules(text),
                    false => substance_of(&serde_json::from_str(&text)?)?,
                };
                let origin = Some(serde_json::from_str(&origin)?);
                holdings.push(match words {
                    Some(words) => Holding {
                        substance,
                        origin,
                        structure: String::new(),
                        words,
                    },
                    None => Holding::of(substance, origin)?,
                });
            }
            Ok(holdings)
        })
    }

    pub fn catalogue(&self) -> Result<Catalogue, StoreError> {
        let sql = "SELECT lessons FROM lineages WHERE id != ?1";
        let lessons = self.records::<Vec<Lesson>>(sql, "")?.concat();
        Ok(Catalogue::new(self.holdings()?, &lessons))
    }

    /// How many of the [`holdings`](Self::holdings) a rule game's lineage can see.
    pub fn seen_by(&self, lineage: &str) -> Result<usize, StoreError> {
        let sql = "SELECT (SELECT count(*) FROM discoveries) + count(*) FROM inventions
            WHERE serial <= (SELECT archive_mark FROM lineages WHERE id = ?1)";
        let count = |row: &rusqlite::Row| row.get::<_, u32>(0);
        self.attempt(|| Ok(self.database.query_row(sql, [lineage], count)? as usize))
    }

    /// It rises with every change that a [`Catalogue`] would show.
    pub fn edition(&self) -> Result<i64, StoreError> {
        let sql = "SELECT (SELECT coalesce(max(serial), 0) FROM inventions)
            + (SELECT coalesce(max(serial), 0) FROM discoveries)
            + (SELECT coalesce(sum(revision), 0) FROM lineages)";
        self.attempt(|| Ok(self.database.query_row(sql, [], |row| row.get(0))?))
    }

    /// Adds those that are new in structure, of a file that listed so many. Lineages that have
    /// begun do not see them.
    pub fn merge(&self, listed: usize, holdings: &[Holding]) -> Result<Merger, Refusal> {
        for holding in holdings {
            if let Substance::Code { name, .. } = &holding.substance {
                discovery_of(&holding.substance).map_err(|fault| {
                    let advice = format!("it is damaged: in {name:?}, {fault}. Export it again.");
                    Cause::DamagedFile.because(advice)
                })?;
            }
        }
        Ok(self.attempt(|| {
            let (change, mut added) = (self.change()?, 0);
            for holding in holdings {
                added += usize::from(self.hold(holding)?);
            }
            change.commit()?;
            let known = listed - added;
            Ok(Merger { added, known })
        })?)
    }

    /// Part of a transaction. False if its structure is there already.
    pub(super) fn hold(&self, holding: &Holding) -> Result<bool, Fault> {
        let (table, structure, text) = match &holding.substance {
            Substance::Rules(source) => ("inventions", holding.structure.clone(), source.clone()),
            code @ Substance::Code { .. } => {
                let discovery = discovery_of(code)?;
                let structure = serde_json::to_string(&discovery.fingerprint)?;
                ("discoveries", structure, serde_json::to_string(&discovery)?)
            }
        };
        let origin = serde_json::to_string(&holding.origin.clone().unwrap_or_default())?;
        let sql = format!("INSERT OR IGNORE INTO {table} VALUES (NULL, ?1, ?2, ?3, ?4)");
        let row = params![structure, text, origin, holding.words];
        Ok(self.database.execute(&sql, row)? == 1)
    }
}
