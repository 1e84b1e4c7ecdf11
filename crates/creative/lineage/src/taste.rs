//! What a designer wants kept in a lineage, and kept out of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Archive, Cause, Host, Refusal, Version};

/// The designer's pins and bans, as names of the lineage's or the archive's mechanics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Taste {
    pub pinned: Vec<String>,
    pub banned: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no mechanic of this lineage or of the archive is called {name:?}. The lineage has {own}.")]
pub struct NoSuchMechanic {
    name: String,
    own: String,
}

impl From<NoSuchMechanic> for Refusal {
    fn from(fault: NoSuchMechanic) -> Self {
        Cause::NoSuchMechanic.because(fault)
    }
}

/// "Close shave" and "close-shave" are both `close_shave`.
pub(crate) fn as_name(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '-'], "_")
}

impl Taste {
    /// The name of the lineage's or the archive's mechanic that the designer typed.
    pub(crate) fn resolve(
        typed: &str,
        versions: &[Version],
        archive: &Archive,
    ) -> Result<String, NoSuchMechanic> {
        let name = as_name(typed);
        let mechanics = versions.iter().flat_map(|it| &it.mechanics);
        let mut own: Vec<_> = mechanics.map(|it| it.name.as_str()).collect();
        // A free-form game counts as the arcade's here, because its model is shown the arcade's
        // entries.
        let host = (versions.first()).map_or(Host::Arcade, |it| Host::of(&it.source));
        let mut entries = archive.entries_for(host).iter();
        if own.contains(&name.as_str()) || entries.any(|it| it.name() == name) {
            return Ok(name);
        }
        own.sort_unstable();
        own.dedup();
        Err(NoSuchMechanic {
            name: typed.into(),
            own: own.join(", "),
        })
    }

    pub(crate) fn pin(&mut self, name: String) {
        self.release(&name);
        self.pinned.push(name);
    }

    pub(crate) fn ban(&mut self, name: String) {
        self.release(&name);
        self.banned.push(name);
    }

    /// Undoes a pin or a ban.
    pub(crate) fn release(&mut self, typed: &str) {
        let name = as_name(typed);
        self.pinned.retain(|it| *it != name);
        self.banned.retain(|it| *it != name);
    }
}
