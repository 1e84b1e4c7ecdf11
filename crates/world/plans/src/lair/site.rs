//! What a lair is, going by its name, its description and its land.

use rng::Dice;
use world::World;
use world::model::{Biome, Place, PlanKind};

use super::MAX_LEVEL;
use super::layout::Setting;
use crate::content::{Entry, table};

/// Each set of rooms, and the shape that holds them.
const SETS: [(&str, PlanKind); 8] = [
    ("cave", PlanKind::Cave),
    ("mine", PlanKind::Mine),
    ("crypt", PlanKind::Crypt),
    ("works", PlanKind::Crypt),
    ("temple", PlanKind::Temple),
    ("manor", PlanKind::Manor),
    ("tower", PlanKind::Tower),
    ("wreck", PlanKind::Wreck),
];

pub struct Site {
    pub entry: &'static Entry,
    pub kind: PlanKind,
    /// The set that its rooms come from.
    pub set: &'static str,
    pub setting: Setting,
    /// What stands in its heart.
    pub furniture: &'static str,
}

impl Site {
    pub fn of(world: &World, row: usize, kind: Option<PlanKind>) -> Self {
        let place = &world.places[row];
        let land = world.map.as_deref().zip(place.cell);
        let biome = land.map_or(Biome::Hills, |(map, cell)| map.biome(cell));
        let sites = table("site")
            .iter()
            .map(|entry| Self::from_entry(entry, biome));
        let mut sites: Vec<_> = sites
            .filter(|it| kind.is_none_or(|kind| it.kind == kind))
            .collect();
        let named = |text: &str| sites.iter().position(|it| it.entry.is_named_in(text));
        // The person whom it is named after may be called Mina.
        let head = [" de ", " of "]
            .iter()
            .find_map(|it| place.name.split_once(it));
        let texts = [head.map_or("", |it| it.0), &place.name, &place.description];
        let is_plain =
            |it: &Self| it.setting.has("plain") && it.kind == kind.unwrap_or(PlanKind::Cave);
        let found = texts
            .into_iter()
            .find_map(named)
            .or_else(|| sites.iter().position(is_plain));
        match found {
            Some(found) => sites.swap_remove(found),
            None => Self::of(world, row, None),
        }
    }

    fn from_entry(entry: &'static Entry, biome: Biome) -> Self {
        let (words, furniture) = entry.with.split_once(" | ").unwrap_or((&entry.with, ""));
        let (set, kind) = SETS
            .into_iter()
            .find(|it| words.starts_with(it.0))
            .unwrap_or(SETS[0]);
        Self {
            entry,
            kind,
            set,
            setting: Setting { biome, words },
            furniture,
        }
    }

    /// What the `when` of an entry may ask for.
    pub fn tags(&self) -> [&'static str; 2] {
        let fabric = match self.kind {
            PlanKind::Cave | PlanKind::Mine => "rock",
            PlanKind::Wreck => "timber",
            _ => "built",
        };
        [self.set, fabric]
    }
}

pub fn dice(world: &World, row: usize, rerolls: u32) -> Dice {
    let dice = world.dice().stream("plans");
    dice.stream(world.places[row].id.as_ref())
        .nth(rerolls.into())
}

/// That of the quest that leads there, or else of its monster, or else of the party.
pub fn level(world: &World, place: &Place) -> u32 {
    let mut quests = world.quests.iter().filter(|it| it.is_open());
    let quest = quests.find(|it| it.place.as_ref() == Some(&place.id));
    let monster = place.monster.as_ref().and_then(|id| world.monsters.get(id));
    let party = world.heroes.iter().map(|it| it.level).max();
    let level = quest
        .map(|it| it.level)
        .or(monster.map(|it| it.level))
        .or(party);
    level.unwrap_or(1).clamp(1, MAX_LEVEL)
}
