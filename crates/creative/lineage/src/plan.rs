//! What a version is meant to keep, add and remove.

use rules::Document;
use rules::syntax::{Rule, Trigger};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The contract for one version, as names of mechanics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Plan {
    pub preserve: Vec<String>,
    pub add: Vec<String>,
    pub remove: Vec<String>,
    /// Mechanics of the parent that the new one is wired into.
    pub recombine: Vec<String>,
}

impl Plan {
    /// Whether an added mechanic shares an event, a kind or a meter with the mechanic `partner`.
    pub fn is_wired_into(&self, partner: &str, game: &Document) -> bool {
        let rules = |name: &str| game.mechanic(name).into_iter().flat_map(|it| &it.rules);
        let are_wired = |ours: &Rule, theirs: &Rule| {
            let is_own = |it: &String| game.meter(it).is_some() || game.kind(it).is_some();
            let is_clock = matches!(
                ours.trigger,
                Trigger::Start | Trigger::Tick | Trigger::Every(_)
            );
            let mut shared = ours.mentions().into_iter().filter(is_own);
            (ours.trigger == theirs.trigger && !is_clock)
                || shared.any(|it| theirs.mentions().contains(&it))
        };
        let mut added = self.add.iter().flat_map(|it| rules(it));
        added.any(|ours| rules(partner).any(|theirs| are_wired(ours, theirs)))
    }
}
