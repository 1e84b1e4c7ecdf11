//! What a designer wants kept in a lineage, and kept out of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Archive, Cause, Host, LineageState, Mechanic, Plan, Refusal, Version};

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

    /// Why a model's plan, which draws on these archive entries, breaks a pin or a ban. It is worded
    /// for the model.
    pub fn objection(&self, plan: &Plan, draws_on: &[String]) -> Option<String> {
        if let Some(name) = plan.remove.iter().find(|it| self.pinned.contains(it)) {
            return Some(format!("the designer has pinned `{name}`, so it must stay"));
        }
        let mut used = plan.preserve.iter().chain(&plan.add).chain(draws_on);
        let name = used.find(|it| self.banned.contains(it))?;
        Some(format!(
            "the designer has banned `{name}`; list it under `remove` if the game has it, and do not use it"
        ))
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

impl LineageState {
    /// The mechanics that the bans take out of a version's children: each that is banned, that was
    /// drawn from a banned entry, or that is wired into one of those. No pin saves them.
    pub fn removed_by_bans<'a>(&'a self, version: &'a Version) -> Vec<&'a str> {
        let removed = self.banned_with_causes(version).into_iter();
        removed.map(|it| it.0).collect()
    }

    /// Each mechanic that the bans remove from a version or a finalist, with the ban that does so.
    pub(crate) fn banned_with_causes<'a>(
        &'a self,
        version: &'a Version,
    ) -> Vec<(&'a str, &'a str)> {
        let wired_into = |mechanic: &Mechanic| {
            let origin = self.versions.get((mechanic.since as usize).wrapping_sub(1));
            &origin.unwrap_or(version).plan.recombine
        };
        let mut removed: Vec<(&str, &str)> = Vec::new();
        for mechanic in &version.mechanics {
            let mut names = mechanic.drawn_from.iter().skip(1).chain([&mechanic.name]);
            let own = names.find(|it| self.taste.banned.contains(it));
            let partners = wired_into(mechanic);
            let partner = (removed.iter()).find(|it| partners.iter().any(|name| name == it.0));
            let ban = own.map(String::as_str).or(partner.map(|it| it.1));
            removed.extend(ban.map(|ban| (mechanic.name.as_str(), ban)));
        }
        removed
    }

    /// Each pinned mechanic that a ban removes all the same, with that ban.
    pub(crate) fn overruled_pins(&self) -> BTreeMap<String, String> {
        let composed = self.versions.iter().filter(|it| it.authorship.is_none());
        let removed = composed.flat_map(|it| self.banned_with_causes(it));
        let pinned = removed.filter(|it| self.taste.pinned.iter().any(|name| name == it.0));
        pinned.map(|(pin, ban)| (pin.into(), ban.into())).collect()
    }
}
