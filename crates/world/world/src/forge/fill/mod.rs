//! "Fill in the rest": runs the forge's stages on a world that already has records. Each stage adds
//! only what is missing, and changes nothing that was there.

mod kept;
mod own;
mod quests;
mod summary;
mod threads;
mod tongue;
mod towns;

use rng::Dice;

pub(crate) use self::kept::{Kept, Strays, is_crowned};
pub use self::summary::{Filling, Listed};
use super::{Counts, NameGenerator, people, places, realms, relations, setting, wilds};
use crate::lore::Lore;
use crate::model::*;
use crate::story::state::StoryState;

/// A pass seldom leaves anything for the next, so this is never reached by the built-in lore.
const MAX_PASSES: usize = 12;

/// Makes passes until one adds nothing. A pass draws its dice from the world as it finds it, so
/// filling again repeats that last pass, and adds nothing either.
pub(crate) fn fill(world: &mut World, lore: &Lore) {
    let size = |world: &World| Collection::ALL.iter().map(|&it| world.count(it)).sum();
    for _ in 0..MAX_PASSES {
        let records: usize = size(world);
        let dice = world.dice().stream("filling").nth(records as u64);
        tongue::with_own_sound(world, lore, |world| pass(world, lore, &dice));
        if size(world) == records {
            return;
        }
    }
}

fn pass(world: &mut World, lore: &Lore, dice: &Dice) {
    let kept = Kept {
        kingdoms: world.kingdoms.len(),
        cities: world.cities.len(),
        npcs: world.npcs.len(),
    };
    let names = &mut NameGenerator::new(lore, world);
    towns::add(world, lore, names, dice.stream("realms"));
    setting::add_setting(world, lore, kept.kingdoms, dice.stream("setting"));
    let story = around(world, lore, kept);
    let mut tame = story.open_cities();
    tame.retain(|&city| story.city_indexes[city].lairs.is_empty());
    wilds::add_lairs(world, lore, names, tame, dice.stream("lairs"));

    // Each stage leaves the indexes stale.
    let stage = |world: &mut World, name, run: &mut dyn FnMut(&mut StoryState, Dice)| {
        run(&mut around(world, lore, kept), dice.stream(name));
    };
    stage(world, "customs", &mut realms::describe);
    stage(world, "people", &mut |story, dice| {
        people::populate(story, names, Counts::default().npcs, dice);
    });
    stage(world, "relations", &mut |story, dice| {
        relations::add_relations(story, names, dice);
    });
    let factions = world.factions.clone();
    stage(world, "places", &mut |story, dice| {
        places::add_places_and_factions(story, names, dice);
        story.give_aims();
    });
    // A new faction takes sides with those that were there, which stay as they were.
    for (row, faction) in factions.iter().enumerate() {
        if !world.factions.shares(&factions, row) {
            world.factions[row] = faction.clone();
        }
    }
    stage(world, "portraits", &mut people::give_personalities);
    stage(world, "rumours", &mut places::spread_rumours);
    stage(world, "threads", &mut threads::add);
    stage(world, "schemes", &mut add_antagonists);
    stage(world, "quests", &mut quests::add);
}

/// The world's indexes, without the hidden records, which no new text may name.
fn around<'a>(world: &'a mut World, lore: &'a Lore, kept: Kept) -> StoryState<'a> {
    let mut story = StoryState::new(world, lore);
    story.kept = kept;
    let world = &*story.world;
    for city in &mut story.city_indexes {
        city.residents
            .retain(|&it| world.npcs[it].marks.is_public());
        city.places.retain(|&it| world.places[it].marks.is_public());
        city.lairs.retain(|&it| world.places[it].marks.is_public());
        city.routes
            .retain(|it| !world.is_hidden(Collection::Cities, it.1));
    }
    story
}

fn add_antagonists(story: &mut StoryState, dice: Dice) {
    let before = story.world.clone();
    // Casting adds people and lairs before it knows that a scheme will fit.
    if before.lacks_antagonists() && story.begin_schemes(true, dice) == 0 {
        *story.world = before;
    }
}
