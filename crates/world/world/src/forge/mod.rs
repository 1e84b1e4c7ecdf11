//! Generation, as a list of stages. Each has its own dice, so asking for more of a later thing
//! leaves the earlier ones as they were.

mod completion;
pub mod fill;
mod gods;
mod idea;
mod names;
pub mod outline;
pub(crate) mod people;
mod places;
pub(crate) mod realms;
pub(crate) mod region_names;
mod relations;
pub(crate) mod reroll;
mod setting;
mod wilds;

use std::sync::Arc;

use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::completion::complete_world;
pub use self::idea::{Glimpse, Idea};
pub(crate) use self::names::NameGenerator;
use crate::geography::sites::Terrain;
use crate::geography::{self, roads};
use crate::limits::{self, LimitError, at_most};
use crate::lore::Lore;
use crate::model::*;
use crate::story::roles::give_trade;
use crate::story::state::StoryState;
use crate::story::theme::Theme;

/// How much of everything to forge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Counts {
    pub kingdoms: u32,
    /// The number of cities in each kingdom.
    pub cities: u32,
    /// The number of characters in each city.
    pub npcs: u32,
    pub quests: u32,
    pub events: u32,
}

impl Default for Counts {
    fn default() -> Self {
        Self {
            kingdoms: 4,
            cities: 3,
            npcs: 4,
            quests: 8,
            events: 6,
        }
    }
}

impl Counts {
    /// Whether a world of this size can be forged and then run for `turns`.
    pub fn check(&self, turns: u32) -> Result<(), LimitError> {
        let cities = u64::from(self.kingdoms) * u64::from(self.cities);
        if cities == 0 {
            return Err(LimitError::Empty);
        }
        at_most("kingdoms", self.kingdoms.into(), limits::KINGDOMS)?;
        limits::check_turns(cities, 0, 0, turns)?;
        at_most("NPCs in all", cities * u64::from(self.npcs), limits::NPCS)?;
        at_most("quests", self.quests.into(), limits::QUESTS)?;
        at_most("events", self.events.into(), limits::EVENTS)
    }
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub counts: Counts,
    pub idea: Idea,
    pub language: Language,
    /// The time to store as `gerado_em_utc`. The caller gives it, since this crate reads no clock.
    pub forged_at: String,
}

impl Recipe {
    /// The recipe for a world of the default size.
    pub fn new(seed: u64, language: Language) -> Self {
        Self {
            seed,
            counts: Counts::default(),
            idea: Idea::default(),
            language,
            forged_at: String::new(),
        }
    }

    /// The map that this recipe's world will have, before it is named and settled.
    pub fn land(&self) -> Result<Map, LimitError> {
        self.counts.check(0)?;
        let dice = Dice::new(self.seed).stream("land");
        Ok(geography::generate(&self.idea, self.counts, dice))
    }
}

pub fn forge(recipe: &Recipe, lore: &Lore) -> Result<World, LimitError> {
    let (counts, dice) = (recipe.counts, Dice::new(recipe.seed));
    let mut world = empty_world(recipe, recipe.land()?);
    let mut name_generator = NameGenerator::new(lore, &world);

    realms::add_kingdoms_and_cities(
        &mut world,
        lore,
        &mut name_generator,
        counts,
        dice.stream("realms"),
    );
    roads::redraw_routes(&mut world);
    region_names::name_regions(
        &mut world,
        lore,
        &mut name_generator,
        dice.stream("regions"),
    );
    setting::add_setting(&mut world, lore, 0, dice.stream("setting"));
    add_inhabitants(&mut world, lore, &mut name_generator, counts, &dice);
    Ok(world)
}

/// The stages that run once the cities and roads are in place.
fn add_inhabitants(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    counts: Counts,
    dice: &Dice,
) {
    world.keep_lore(lore);
    let cities = (0..world.cities.len()).collect();
    wilds::add_lairs(world, lore, name_generator, cities, dice.stream("lairs"));
    realms::describe(&mut StoryState::new(world, lore), dice.stream("customs"));
    people::populate(
        &mut StoryState::new(world, lore),
        name_generator,
        counts.npcs,
        dice.stream("people"),
    );
    relations::add_relations(
        &mut StoryState::new(world, lore),
        name_generator,
        dice.stream("relations"),
    );
    places::add_places_and_factions(
        &mut StoryState::new(world, lore),
        name_generator,
        dice.stream("places"),
    );

    let mut story = StoryState::new(world, lore);
    people::give_personalities(&mut story, dice.stream("portraits"));
    places::spread_rumours(&mut story, dice.stream("rumours"));
    // A central threat shows itself in two of the events and one of the quests.
    let has_threat = story.world.premise.threat(lore).is_some();
    let shows_threat = has_threat && counts.events >= 2 && counts.quests >= 1;
    let events = counts.events - 2 * u32::from(shows_threat);
    story.open_events(events, dice.stream("events"));
    crate::days::add_calendar(story.world, lore);
    story.add_human_foes();
    story.give_aims();
    story.begin_schemes(false, dice.stream("schemes"));
    if shows_threat {
        story.show_threat(dice.stream("threat"));
        let missing = counts
            .events
            .saturating_sub(story.world.events.len() as u32);
        story.open_events(missing, dice.stream("more events"));
    }
    let missing = counts
        .quests
        .saturating_sub(story.world.quests.len() as u32);
    story.open_quests(missing, dice.stream("quests"));
}

/// A name for someone from one of the world's kingdoms.
pub fn invent_name(world: &World, lore: &Lore, dice: &mut Dice) -> String {
    let mut name_generator = NameGenerator::new(lore, world);
    let home = dice.below(world.kingdoms.len().max(1) as u32) as usize;
    let culture = name_generator.culture(world.kingdoms.iter().nth(home));
    name_generator.person(culture, dice.chance(0.5), None, dice)
}

/// Adds a ruler to a kingdom that was just invented.
pub(crate) fn add_ruler(
    world: &mut World,
    lore: &Lore,
    row: usize,
    dice: &mut Dice,
) -> Option<NpcId> {
    let (kingdom, feminine) = (&world.kingdoms[row], dice.chance(0.5));
    let government = lore.government.iter().find(|it| it.key == kingdom.regime)?;
    let ruler = Npc {
        city: kingdom.capital.clone()?,
        kingdom: kingdom.id.clone(),
        age: dice.between(people::RULER_AGES[0]..=people::RULER_AGES[1]),
        gender: if feminine {
            Gender::Female
        } else {
            Gender::Male
        },
        ..Npc::default()
    };
    let ruler = world.npcs.add(ruler);
    give_trade(world, lore, ruler, &government.title);
    world.kingdoms[row].ruler = Some(world.npcs[ruler].id.clone());
    world.kingdoms[row].ruler.clone()
}

/// A world of named land with no kingdoms or people, as large as `recipe` would need.
pub fn blank(recipe: &Recipe, lore: &Lore) -> Result<World, LimitError> {
    let dice = Dice::new(recipe.seed);
    let mut world = empty_world(recipe, recipe.land()?);
    let mut name_generator = NameGenerator::new(lore, &world);
    roads::redraw_routes(&mut world);
    world.keep_lore(lore);
    realms::name_world(&mut world, lore, &mut name_generator, dice.stream("name"));
    region_names::name_regions(
        &mut world,
        lore,
        &mut name_generator,
        dice.stream("regions"),
    );
    crate::days::add_calendar(&mut world, lore);
    Ok(world)
}

/// Gives a city that was just placed the size that its site suggests, and its lairs.
pub(crate) fn develop_city(
    world: &mut World,
    lore: &Lore,
    row: usize,
    mut dice: Dice,
) -> Option<()> {
    let (map, old) = (world.map.clone()?, world.cities[row].clone());
    let capital = world.kingdoms.get(&old.kingdom)?.capital.as_ref() == Some(&old.id);
    let city = realms::city(&Terrain::of(&map), old.cell?, capital, &mut dice);
    world.cities[row] = City {
        id: old.id,
        kingdom: old.kingdom,
        ..setting::leaned(city, &Theme::of(world, lore))
    };
    add_lairs(world, lore, row, dice);
    Some(())
}

/// Gives one city its lairs.
pub(crate) fn add_lairs(world: &mut World, lore: &Lore, city: usize, dice: Dice) {
    let mut name_generator = NameGenerator::new(lore, world);
    wilds::add_lairs(world, lore, &mut name_generator, vec![city], dice);
}

fn empty_world(recipe: &Recipe, map: Map) -> World {
    let mut world = World {
        format: FORMAT,
        metadata: Metadata {
            generator: GENERATOR.into(),
            seed: Some(recipe.seed.into()),
            forged_at: recipe.forged_at.clone(),
            language: Some(recipe.language),
            ..Metadata::default()
        },
        premise: recipe.idea.premise.clone(),
        map: Some(Arc::new(map)),
        ..World::default()
    };
    world.set_turn(0);
    world
}
