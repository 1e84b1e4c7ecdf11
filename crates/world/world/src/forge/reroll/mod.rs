//! Writes one record anew. It keeps its id and its place in the world, and whatever other records
//! rely on: a character's age, trade and gender, the article before a name.

mod people;
mod realms;
mod story;

use rng::Dice;

use super::NameGenerator;
use crate::lore::{Culture, Deck, Lore, Narrator};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;

/// The most draws to spend on finding text that the world does not have yet.
const TRIES: usize = 24;

pub struct Reroller<'a> {
    story: StoryState<'a>,
    name_generator: NameGenerator<'a>,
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

impl<'a> Reroller<'a> {
    pub fn new(world: &'a mut World, lore: &'a Lore, dice: Dice) -> Self {
        Self {
            name_generator: NameGenerator::new(lore, world),
            story: StoryState::new(world, lore),
            dice,
        }
    }

    /// Rerolls one record. Returns `None` if the lore has nothing that fits.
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
            Collection::Articles | Collection::Wanderers => None,
            Collection::Notes | Collection::Routes | Collection::Heroes | Collection::Schemes => {
                None
            }
        }
    }

    fn deck<T>(&mut self, entries: &'a [T]) -> Deck<'a, T> {
        Deck::new(entries, Dice::new(self.dice.next_u64()))
    }

    fn narrator(&mut self) -> Narrator<'a> {
        Narrator::new(self.story.lore.parts(), Dice::new(self.dice.next_u64()))
    }

    fn city_row(&self, id: &CityId) -> Option<usize> {
        self.story.world.cities.position(id)
    }

    fn culture(&self, city: usize) -> &'a Culture {
        self.name_generator
            .culture(Roles::at(city).kingdom(self.story.world))
    }
}
