//! Gives the game master's gods, factions, items, far places and wanderers a thread into play: a
//! rumour, the person who is behind it and what they want, and for a god a shrine.

use rng::Dice;

use super::own::{Own, Sort, foremost};
use crate::lore::Narrator;
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::text::{GeneratedText, SetGenerated};

/// A world has three threads for each two cities, within these bounds.
pub const THREADS: [usize; 2] = [5, 20];
const YOUNGEST: u32 = 21;

pub fn add(story: &mut StoryState, mut dice: Dice) {
    let mut cities = story.open_cities();
    let count = (cities.len() * 3 / 2).clamp(THREADS[0], THREADS[1]);
    let mut narrator = Narrator::new(story.lore.parts(), dice.stream("parts"));
    dice.shuffle(&mut cities);
    for (own, &next) in foremost(story.world, count)
        .iter()
        .zip(cities.iter().cycle())
    {
        if !own.is_told_of(story.world, 0) {
            let city = own.nearest(story.world, &cities).unwrap_or(next);
            add_thread(story, own, city, &mut narrator, &mut dice);
        }
    }
}

fn add_thread(
    story: &mut StoryState,
    own: &Own,
    city: usize,
    narrator: &mut Narrator,
    dice: &mut Dice,
) -> Option<()> {
    let part = match own.sort {
        Sort::God => "own_god",
        Sort::Faction => "own_faction",
        Sort::Wanderer => "own_wanderer",
        Sort::Item => "own_item",
        Sort::Site => "own_site",
    };
    let row = story.add_newcomer(city, None, YOUNGEST, dice)?;
    let roles = Roles {
        npc: Some(row),
        ..Roles::at(city)
    };
    let mut passage = story.passage(narrator, &roles);
    let is_god = own.sort == Sort::God;
    match is_god {
        true => passage.record("own", own.list, own.row),
        false => passage.words("own", &own.in_sentence(story.world, story.lore)),
    };
    // A name given as words is found again as in typed text, to be renamed or kept from players.
    let findable = |mut text: GeneratedText| {
        if !is_god {
            text.template = Templates::TYPED.into();
        }
        text
    };
    let mut rumour = Rumour {
        city: story.world.cities[city].id.clone(),
        turn: story.world.turn(),
        marks: Marks::generated(),
        ..Rumour::default()
    };
    rumour.set_generated("texto", findable(passage.say(part)?));
    rumour.set_generated("verdade", findable(passage.say(&format!("{part}.truth"))?));
    let want = passage.name(&format!("{part}.want"))?;
    if is_god {
        let (article, name) = passage.name("own_shrine")?.split_article();
        let mut shrine = Place {
            article,
            city: rumour.city.clone(),
            keeper: Some(story.world.npcs[row].id.clone()),
            marks: Marks::generated(),
            ..Place::default()
        };
        shrine.set_generated("nome", name);
        shrine.set_generated("descricao", passage.say("own_shrine.inside")?);
        story.world.places.add(shrine);
    }
    let world = &mut *story.world;
    let subject = Reference::new(own.list, world.record(own.list, own.row).id());
    let npc = &mut world.npcs[row];
    npc.arrived = None;
    npc.set_generated("objetivo_pessoal", findable(want));
    npc.factions
        .extend((own.sort == Sort::Faction).then_some(subject));
    world.rumours.add(rumour);
    Some(())
}
