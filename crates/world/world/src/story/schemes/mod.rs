//! Antagonists and their schemes: casting them, running their clocks, and their answers to the
//! party.

mod casting;
mod clock;
mod errands;
mod quests;
mod recasting;
mod succession;
mod threat;
mod victors;
mod writing;

pub use self::casting::Wanted;
pub(super) use self::quests::QUEST_KEY;
use super::state::StoryState;
use super::telling::{Cast, copied};
use crate::model::Collection::{Npcs, Places};
use crate::model::*;
use crate::text::GeneratedText;

impl StoryState<'_> {
    /// The row of the city where a step happens. The game master may have left that open.
    fn stage(&self, scheme: &Scheme, step: usize) -> Option<usize> {
        let home = || Some(&self.world.npcs.get(scheme.villain.as_ref()?)?.city);
        let own = scheme.steps.get(step).and_then(|it| it.city.as_ref());
        let city = own.or(scheme.city.as_ref()).or_else(home);
        let first = (!self.world.cities.is_empty()).then_some(0);
        city.map_or(first, |id| self.world.cities.position(id))
    }

    /// The cast for a text about a scheme, in `city`.
    fn company(&self, scheme: &Scheme, aide: Option<&NpcId>, city: usize) -> Cast {
        let npc = |id: Option<&NpcId>| self.world.npcs.position(id?);
        let base = (scheme.base.as_ref()).and_then(|id| self.world.places.position(id));
        Cast::at(city)
            .with("villain", Npcs, npc(scheme.villain.as_ref()))
            .with("aide", Npcs, npc(aide))
            .with("base", Places, base)
    }
}

fn step_text(scheme: &Scheme, step: usize, key: &str) -> GeneratedText {
    copied(scheme, &Scheme::step_field(step, key))
}
