//! The edits that draw at random from the lore: rerolling a record, and inventing one.

use rng::Dice;

use super::{EditError, find, reconcile, schemes, threats};
use crate::forge::{self, reroll::Reroller};
use crate::lore::Lore;
use crate::model::*;
use crate::story::events::Occasion;
use crate::story::state::StoryState;

/// Rewrites a record from the lore. `step` is the number of edits before this one.
pub fn reroll(
    world: &mut World,
    lore: &Lore,
    list: Collection,
    id: &str,
    step: usize,
) -> Result<(), EditError> {
    let row = find(world, list, id)?;
    let read = |world: &World| {
        let record = world.record(list, row);
        (
            record.label().to_owned(),
            record.marks().locked,
            record.to_json(),
        )
    };
    let (before, locked, text) = read(world);
    if locked {
        return Err(EditError::Refused(
            "that record is locked. Unlock it first.",
        ));
    }
    // The dice follow from the record as it stands, so each reroll leads to a different one.
    let dice = world.dice().stream("rerolls").stream(&text);
    // A species has only one wording, so without `step` two monsters could reroll into each other
    // for ever.
    let dice = match list {
        Collection::Monsters => dice.nth(step as u64),
        _ => dice,
    };
    if list == Collection::Schemes {
        return schemes::reroll(world, lore, row, dice);
    }
    let has_scheme = match list {
        Collection::Quests => world.quests[row].scheme.is_some(),
        Collection::Events => world.events[row].scheme.is_some(),
        _ => false,
    };
    if has_scheme {
        return Err(EditError::Refused(
            "that is part of a scheme. Edit it, or the scheme, instead.",
        ));
    }
    let rolled = Reroller::new(world, lore, dice).roll(list, row);
    let (_, _, new_text) = read(world);
    if rolled.is_none() || new_text == text {
        return Err(EditError::NothingFits);
    }
    let marks = world.record_mut(list, row).marks_mut();
    marks.generated = true;
    // Players learnt the old want or secret, and not this one.
    marks
        .revealed_fields
        .retain(|field| list == Collection::Places && field == "monstro_id");
    if list == Collection::Rumours {
        let (turn, rumour) = (world.turn(), &mut world.rumours[row]);
        (rumour.turn, rumour.event, rumour.stale) = (turn, None, None);
        rumour.heard_in.clear();
    }
    // A rerolled lair is another site, but a rerolled city stands where it stood.
    if list == Collection::Places {
        world.forget_plans(&|own, own_id| (own, own_id) == (list, id));
    }
    if list == Collection::Monsters && !before.is_empty() {
        threats::rename(world, row, &before);
    }
    Ok(())
}

/// Adds a record from the lore, and returns its id.
pub fn invent(
    world: &mut World,
    lore: &Lore,
    list: Collection,
    within: Option<&str>,
) -> Result<String, EditError> {
    let records: usize = Collection::ALL.iter().map(|&list| world.count(list)).sum();
    let mut dice = world
        .dice()
        .stream("inventions")
        .stream(list.key())
        .nth(records as u64);
    let row = match list {
        Collection::Kingdoms => {
            let row = world.kingdoms.add(Kingdom::default());
            let id = world.kingdoms[row].id.to_string();
            // The order matters: the kingdom's culture names its capital, and the capital's land
            // then decides its resource.
            reroll(world, lore, list, &id, 0)?;
            invent(world, lore, Collection::Cities, Some(&id))?;
            if let Some(ruler) = forge::add_ruler(world, lore, row, &mut dice) {
                reconcile(world);
                reroll(world, lore, Collection::Npcs, ruler.as_ref(), 0)?;
            }
            row
        }
        Collection::Cities => {
            let realm = home(world, Collection::Kingdoms, within, &mut dice)?;
            let row = world.cities.add(City {
                kingdom: world.kingdoms[realm].id.clone(),
                ..City::default()
            });
            reconcile(world);
            forge::complete_world(world, lore);
            forge::develop_city(world, lore, row, dice).ok_or(EditError::NothingFits)?;
            row
        }
        Collection::Monsters => world.monsters.add(Monster::default()),
        Collection::Quests | Collection::Events => {
            return start_quest_or_event(world, lore, list, within, dice);
        }
        Collection::Relations
        | Collection::Notes
        | Collection::Routes
        | Collection::Heroes
        | Collection::Articles
        | Collection::Wanderers => {
            return Err(EditError::NothingFits);
        }
        Collection::Schemes => {
            let city = within.map(|_| home(world, Collection::Cities, within, &mut dice));
            let row = schemes::invent(world, lore, city.transpose()?, dice)?;
            return Ok(world.schemes[row].id.to_string());
        }
        Collection::Npcs | Collection::Places | Collection::Factions | Collection::Rumours => {
            let city = home(world, Collection::Cities, within, &mut dice)?;
            let city = world.cities[city].id.clone();
            match list {
                Collection::Npcs => world.npcs.add(Npc {
                    city,
                    ..Npc::default()
                }),
                Collection::Places => world.places.add(Place {
                    city,
                    ..Place::default()
                }),
                Collection::Factions => world.factions.add(Faction {
                    city,
                    ..Faction::default()
                }),
                _ => world.rumours.add(Rumour {
                    city,
                    ..Rumour::default()
                }),
            }
        }
    };
    reconcile(world);
    let id = world.record(list, row).id().to_owned();
    reroll(world, lore, list, &id, 0)?;
    Ok(id)
}

/// Offers a quest or starts an event, as a turn would.
fn start_quest_or_event(
    world: &mut World,
    lore: &Lore,
    list: Collection,
    within: Option<&str>,
    mut dice: Dice,
) -> Result<String, EditError> {
    let city = home(world, Collection::Cities, within, &mut dice)?;
    let is_its_lair =
        |place: &Place| place.city == world.cities[city].id && place.monster.is_some();
    if list == Collection::Quests && !world.places.iter().any(is_its_lair) {
        forge::add_lairs(world, lore, city, dice.stream("lairs"));
    }
    let mut story = StoryState::new(world, lore);
    let row = match list {
        Collection::Quests => story.offer(city, None, &mut dice),
        _ => story.start_event(city, Occasion::Turn, &mut dice),
    };
    let row = row.ok_or(EditError::NothingFits)?;
    Ok(world.record(list, row).id().to_owned())
}

fn home(
    world: &World,
    list: Collection,
    within: Option<&str>,
    dice: &mut Dice,
) -> Result<usize, EditError> {
    let rows: Vec<usize> = match within.map(|id| (id, id.strip_prefix("reinos/"))) {
        Some((_, Some(realm))) if list == Collection::Cities => {
            let realm = &world.kingdoms[find(world, Collection::Kingdoms, realm)?];
            (realm
                .cities
                .iter()
                .filter_map(|id| world.cities.position(id)))
            .collect()
        }
        Some((id, realm)) => return find(world, list, realm.unwrap_or(id)),
        None => (0..world.count(list)).collect(),
    };
    match rows.len() {
        0 => Err(EditError::Nowhere(list)),
        count => Ok(rows[dice.below(count as u32) as usize]),
    }
}
