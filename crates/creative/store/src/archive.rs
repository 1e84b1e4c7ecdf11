//! The part of the store that holds mechanics: those invented here, and those merged from elsewhere.

use agents::Discovery;
use lineage::catalogue::Catalogue;
use lineage::transfer::MergeResult;
use lineage::{Archive, ArchivedMechanic, Cause, Entry, Lesson, MechanicSource, Refusal};
use rusqlite::params;

use crate::{Fault, Store, StoreError};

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

    /// The invented and merged mechanics, oldest first. Their `structure` is not loaded.
    pub fn mechanics(&self) -> Result<Vec<ArchivedMechanic>, StoreError> {
        let sql = "SELECT 0, serial, record, origin, words FROM discoveries
            UNION ALL SELECT 1, serial, source, origin, words FROM inventions ORDER BY 1, 2";
        self.attempt(|| {
            let (mut query, mut mechanics) = (self.database.prepare(sql)?, Vec::new());
            for row in query.query_map([], |row| row.try_into())? {
                let (is_ruled, _, text, origin, words): (bool, i64, String, String, _) = row?;
                let definition = match is_ruled {
                    true => MechanicSource::Rules(text),
                    false => serde_json::from_str::<Discovery>(&text)?.to_source(),
                };
                let origin = Some(serde_json::from_str(&origin)?);
                mechanics.push(match words {
                    Some(words) => ArchivedMechanic {
                        definition,
                        origin,
                        structure: String::new(),
                        words,
                    },
                    None => ArchivedMechanic::checked(definition, origin)?,
                });
            }
            Ok(mechanics)
        })
    }

    pub fn catalogue(&self) -> Result<Catalogue, StoreError> {
        let sql = "SELECT lessons FROM lineages WHERE id != ?1";
        let lessons = self.records::<Vec<Lesson>>(sql, "")?.concat();
        Ok(Catalogue::new(self.mechanics()?, &lessons))
    }

    /// How many of [`Store::mechanics`] a rule game's lineage can see.
    pub fn seen_by(&self, lineage: &str) -> Result<usize, StoreError> {
        let sql = "SELECT (SELECT count(*) FROM discoveries) + count(*) FROM inventions
            WHERE serial <= (SELECT archive_mark FROM lineages WHERE id = ?1)";
        let count = |row: &rusqlite::Row| row.get::<_, u32>(0);
        self.attempt(|| Ok(self.database.query_row(sql, [lineage], count)? as usize))
    }

    /// A number that rises with every change that a [`Catalogue`] would show.
    pub fn edition(&self) -> Result<i64, StoreError> {
        let sql = "SELECT (SELECT coalesce(max(serial), 0) FROM inventions)
            + (SELECT coalesce(max(serial), 0) FROM discoveries)
            + (SELECT coalesce(sum(revision), 0) FROM lineages)";
        self.attempt(|| Ok(self.database.query_row(sql, [], |row| row.get(0))?))
    }

    /// Adds the mechanics whose structure is new. `listed` is how many their file held. Lineages
    /// that have already begun do not see them.
    pub fn merge(
        &self,
        listed: usize,
        mechanics: &[ArchivedMechanic],
    ) -> Result<MergeResult, Refusal> {
        for mechanic in mechanics {
            if let MechanicSource::Code { name, .. } = &mechanic.definition {
                Discovery::from_source(&mechanic.definition).map_err(|fault| {
                    let advice = format!("it is damaged: in {name:?}, {fault}. Export it again.");
                    Cause::DamagedFile.because(advice)
                })?;
            }
        }
        Ok(self.attempt(|| {
            let (change, mut added) = (self.change()?, 0);
            for mechanic in mechanics {
                added += usize::from(self.insert_mechanic(mechanic)?);
            }
            change.commit()?;
            let known = listed - added;
            Ok(MergeResult { added, known })
        })?)
    }

    /// Adds one mechanic, as part of a transaction. False if its structure is there already.
    pub(crate) fn insert_mechanic(&self, mechanic: &ArchivedMechanic) -> Result<bool, Fault> {
        let (table, structure, text) = match &mechanic.definition {
            MechanicSource::Rules(source) => {
                ("inventions", mechanic.structure.clone(), source.clone())
            }
            code @ MechanicSource::Code { .. } => {
                let discovery = Discovery::from_source(code)?;
                let structure = serde_json::to_string(&discovery.fingerprint)?;
                ("discoveries", structure, serde_json::to_string(&discovery)?)
            }
        };
        let origin = serde_json::to_string(&mechanic.origin.clone().unwrap_or_default())?;
        let sql = format!("INSERT OR IGNORE INTO {table} VALUES (NULL, ?1, ?2, ?3, ?4)");
        let row = params![structure, text, origin, mechanic.words];
        Ok(self.database.execute(&sql, row)? == 1)
    }
}
