//! What has been measured of the version that a model is still writing. The table is only a cache:
//! it is made when it is first needed, and its faults are not reported.

use agents::{Measurements, PLAYTEST_JOB};

use crate::Store;

const TABLE: &str = "CREATE TABLE IF NOT EXISTS measurements (
    lineage TEXT NOT NULL, key TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (lineage, key))";

struct Kept<'a> {
    store: &'a Store,
    lineage: &'a str,
    conditions: String,
}

impl Measurements for Kept<'_> {
    fn get(&self, key: &str) -> Option<String> {
        let sql = "SELECT record FROM measurements WHERE lineage = ?1 AND key = ?2 || ?3";
        let values = [self.lineage, &self.conditions, key];
        self.store.texts(sql, values).ok()?.pop()
    }

    fn put(&self, key: &str, result: &str) {
        let sql = "INSERT OR REPLACE INTO measurements VALUES (?1, ?2 || ?3, ?4)";
        let (database, values) = (
            &self.store.database,
            [self.lineage, &self.conditions, key, result],
        );
        let _ = database.execute_batch(TABLE);
        let _ = database.execute(sql, values);
    }
}

impl Store {
    /// `conditions` names all else that a result depends on, such as whether there is a browser.
    pub fn measurements<'a>(
        &'a self,
        lineage: &'a str,
        conditions: String,
    ) -> impl Measurements + 'a {
        Kept {
            store: self,
            lineage,
            conditions,
        }
    }

    /// Keeps only the latest checks of pages, one of which is the new version's.
    pub(crate) fn trim_measurements(&self, lineage: &str) {
        let sql = "DELETE FROM measurements WHERE lineage = ?1 AND rowid NOT IN (SELECT rowid
            FROM measurements WHERE lineage = ?1 AND instr(key, ?2) ORDER BY rowid DESC LIMIT 4)";
        let _ = self.database.execute(sql, [lineage, PLAYTEST_JOB]);
    }

    pub(crate) fn forget_measurements(&self, lineage: &str) {
        let sql = "DELETE FROM measurements WHERE lineage = ?1";
        let _ = self.database.execute(sql, [lineage]);
    }
}
