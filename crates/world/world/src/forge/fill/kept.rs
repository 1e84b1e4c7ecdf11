//! What the forge's stages must know to build around the records that a world already has.

use foldhash::HashSet;

use crate::forge::wilds::hinted;
use crate::lore::{Lore, RelationRule, Slot, Tags};
use crate::model::*;
use crate::story::state::StoryState;
use crate::text::nouns::is_feminine;

/// A place of the game master's with one of these words in its name is somewhere to sleep.
const INNS: &str =
    "inn tavern alehouse pub hostel lodge taverna taberna estalagem pousada hospedaria";

const CROWNS: &str = "king queen emperor empress sultan prince princess duke duchess \
    rei rainha imperador imperatriz sultao principe princesa duque duquesa";

/// How many rows of each list were there before the stages ran. No stage changes those.
#[derive(Clone, Copy, Default)]
pub struct Kept {
    pub kingdoms: usize,
    pub cities: usize,
    pub npcs: usize,
}

/// Whether the game master's own character has a name or a role such as "King Silas". Such a one
/// is given no commoner's part.
pub fn is_crowned(npc: &Npc) -> bool {
    let is_titled = |text: &String| {
        let first = fold(text.split(' ').next().unwrap_or(""));
        CROWNS.split(' ').any(|it| it == first)
    };
    !npc.marks.generated && [&npc.name, &npc.trade].into_iter().any(is_titled)
}

/// Whether anything may be added to a city.
pub fn is_open(world: &World, row: usize) -> bool {
    let city = &world.cities[row];
    !city.ruined && !city.marks.locked && !world.is_hidden(Collection::Cities, row)
}

impl StoryState<'_> {
    /// The rows of the cities that anything may be added to.
    pub fn open_cities(&self) -> Vec<usize> {
        let rows = 0..self.world.cities.len();
        rows.filter(|&row| is_open(self.world, row)).collect()
    }

    /// How many of the `wanted` people a city has. The game master's own count for at most half,
    /// since turns cannot promote, jail or kill them.
    pub fn people_towards(&self, city: usize, wanted: u32) -> u32 {
        let ids = &self.world.cities[city].npcs;
        let people = ids.iter().filter_map(|id| self.world.npcs.get(id));
        let generated = people.filter(|it| it.marks.generated).count() as u32;
        generated + (ids.len() as u32 - generated).min(wanted / 2)
    }

    pub fn has_inn(&self, city: usize) -> bool {
        self.city_indexes[city].places.iter().any(|&row| {
            let place = &self.world.places[row];
            let is_inn = |word: &str| INNS.split(' ').any(|it| it == word);
            place.marks.generated || fold(&place.name).split(' ').any(is_inn)
        })
    }

    /// Whether `rule` may tie these two. It gives somebody who was already there no relative, and
    /// assumes no age or gender that they lack.
    pub fn may_tie(&self, rule: &RelationRule, a: usize, b: usize) -> bool {
        [(Slot::Npc, a, &rule.who), (Slot::Other, b, &rule.whom)]
            .into_iter()
            .all(|(slot, row, needs)| {
                let npc = &self.world.npcs[row];
                row >= self.kept.npcs
                    || rule.kind != RelationKind::Kinship
                        && !rule.same_family
                        && (!self.rules(npc) || needs.requires(Tags::named("ruler")))
                        && (npc.age > 0 || rule.older.is_none())
                        && (is_feminine(npc).is_some() || !rule.text.slots.agrees_with(slot))
            })
    }
}

/// The game master's own monsters that have no lair, each with the biome of its habitat.
pub struct Strays(Vec<(MonsterId, u32, Option<Biome>)>);

impl Strays {
    pub fn of(world: &World, lore: &Lore) -> Self {
        let lairs = world.places.iter();
        let housed: HashSet<&MonsterId> = lairs.filter_map(|it| it.monster.as_ref()).collect();
        let mut strays = Vec::new();
        for monster in world.monsters.iter() {
            let is_own = !monster.marks.generated && monster.marks.is_public();
            // With no level, nothing says which party could face it.
            let is_fit = monster.level > 0 && monster.nature != Nature::Human;
            if is_own && is_fit && !housed.contains(&monster.id) {
                let home = hinted(lore, &monster.habitat);
                strays.push((monster.id.clone(), monster.level, home));
            }
        }
        Self(strays)
    }

    /// The strongest one up to level `highest`, of those that are most at home on `land`.
    pub fn take(&mut self, land: Tags, highest: u32) -> Option<MonsterId> {
        let fitting = self.0.iter().enumerate().filter(|(_, (_, level, home))| {
            *level <= highest && home.is_none_or(|it| Tags::biome(it).meets(land))
        });
        let (best, _) = fitting.max_by_key(|(_, (_, level, home))| (home.is_some(), *level))?;
        Some(self.0.remove(best).0)
    }
}
