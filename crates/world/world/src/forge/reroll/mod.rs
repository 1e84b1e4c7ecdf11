//! Writes one record anew. It keeps its id and its place in the world, and whatever other records
//! rely on: a character's age, trade and gender, the article before a name.

mod folk;
mod land;
mod tales;

use rng::Dice;

use super::Namer;
use crate::lore::{Culture, Deck, Lore};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::stage::Stage;

/// How many draws may be spent on finding words that the world does not have yet.
const TRIES: usize = 24;

pub struct Roller<'a> {
    stage: Stage<'a>,
    namer: Namer<'a>,
    dice: Dice,
}

/// The first draw that is new or, failing that, the last.
fn fresh<T>(mut draw: impl FnMut() -> Option<T>, is_new: impl Fn(&T) -> bool) -> Option<T> {
    let mut last = None;
    for drawn in (0..TRIES).filter_map(|_| draw()) {
        if is_new(&drawn) {
            return Some(drawn);
        }
        last = Some(drawn);
    }
    last
}

impl<'a> Roller<'a> {
    pub fn new(world: &'a mut World, lore: &'a Lore, dice: Dice) -> Self {
        Self {
            namer: Namer::new(lore, world),
            stage: Stage::new(world, lore),
            dice,
        }
    }

    /// `None` if the lore has nothing that fits.
    pub fn roll(mut self, list: Collection, row: usize) -> Option<()> {
        match list {
            Collection::Kingdoms => self.kingdom(row),
            Collection::Cities => self.city(row),
            Collection::Npcs => self.npc(row),
            Collection::Monsters => self.monster(row),
            Collection::Quests => self.quest(row),
            Collection::Relations => self.relation(row),
            Collection::Events => self.event(row),
            Collection::Places => self.place(row),
            Collection::Factions => self.faction(row),
            Collection::Rumours => self.rumour(row),
            Collection::Notes | Collection::Routes | Collection::Heroes => None,
        }
    }

    fn deck<T>(&mut self, entries: &'a [T]) -> Deck<'a, T> {
        Deck::new(entries, Dice::new(self.dice.next_u64()))
    }

    fn city_row(&self, id: &CityId) -> Option<usize> {
        self.stage.world.cities.position(id)
    }

    fn culture(&self, city: usize) -> &'a Culture {
        self.namer
            .culture(Roles::at(city).kingdom(self.stage.world))
    }
}
