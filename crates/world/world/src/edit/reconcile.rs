//! Brings the fields that repeat other fields back in step after an edit.

use std::collections::HashSet;

use crate::geography::open_ground;
use crate::model::*;

pub fn reconcile(world: &mut World) {
    let mut towns = vec![Vec::new(); world.kingdoms.len()];
    for city in world.cities.iter() {
        world
            .kingdoms
            .position(&city.kingdom)
            .into_iter()
            .for_each(|row| towns[row].push(&city.id));
    }
    let mut residents = vec![Vec::new(); world.cities.len()];
    for row in 0..world.npcs.len() {
        let Some(city) = world.cities.position(&world.npcs[row].city) else {
            continue;
        };
        residents[city].push(row);
        if world.npcs[row].kingdom != world.cities[city].kingdom {
            world.npcs[row].kingdom = world.cities[city].kingdom.clone();
        }
    }
    for (row, towns) in towns.into_iter().enumerate() {
        let mut kingdom = world.kingdoms[row].clone();
        kingdom.cities = relisted(&kingdom.cities, towns.into_iter().cloned().collect());
        // An id that names nothing is left for the validator to report.
        kingdom.capital.take_if(|id| {
            world
                .cities
                .get(id)
                .is_some_and(|city| city.kingdom != kingdom.id)
        });
        kingdom.capital = kingdom.capital.or(kingdom.cities.first().cloned());
        kingdom.ruler.take_if(|id| {
            world
                .npcs
                .get(id)
                .is_some_and(|npc| npc.kingdom != kingdom.id)
        });
        if kingdom != world.kingdoms[row] {
            world.kingdoms[row] = kingdom;
        }
    }
    for (row, residents) in residents.into_iter().enumerate() {
        let residents = residents.into_iter().map(|npc| &world.npcs[npc].id);
        if !residents.clone().eq(&world.cities[row].npcs) {
            world.cities[row].npcs =
                relisted(&world.cities[row].npcs, residents.cloned().collect());
        }
    }
    for row in 0..world.quests.len() {
        let quest = &world.quests[row];
        let realm = world.cities.get(&quest.city).map(|city| &city.kingdom);
        if let Some(realm) = realm.filter(|&realm| *realm != quest.kingdom) {
            world.quests[row].kingdom = realm.clone();
        }
    }
    reconcile_events(world);
}

/// Updates capitals, stances and route lengths after an edit to the cities or kingdoms of `before`.
pub fn reconcile_cities(world: &mut World, before: &World) {
    if world.cities.is(&before.cities) && world.kingdoms.is(&before.kingdoms) {
        return;
    }
    update_capital_kinds(world, &before.kingdoms);
    world.mirror_stances(&before.kingdoms);
    let mut has_pin_moved = false;
    for row in 0..world.cities.len() {
        if world.cities.shares(&before.cities, row) {
            continue;
        }
        let city = &world.cities[row];
        let was = before.cities.get(&city.id);
        has_pin_moved |= was.is_some_and(|was| was.point != city.point);
        if city.kind == CityKind::Capital && was.is_none_or(|was| was.kind != city.kind) {
            promote_to_capital(world, row);
        }
    }
    if has_pin_moved {
        open_ground::measure_routes(world);
    }
}

/// Makes a city whose kind was just set to capital its kingdom's capital, unless the present
/// capital has that kind too.
fn promote_to_capital(world: &mut World, row: usize) -> Option<()> {
    let city = &world.cities[row];
    let seat = world.kingdoms.get(&city.kingdom)?.capital.as_ref();
    let seat = seat.and_then(|id| world.cities.get(id));
    if seat.is_none_or(|seat| seat.kind != CityKind::Capital) {
        world.kingdoms.get_mut(&city.kingdom)?.capital = Some(city.id.clone());
    }
    Some(())
}

/// Updates the kinds of the old and the new capital of each kingdom whose capital has changed since
/// `before`.
fn update_capital_kinds(world: &mut World, before: &Table<Kingdom>) {
    for old in before.iter().filter(|it| it.capital.is_some()) {
        let seat = world.kingdoms.get(&old.id).map(|it| it.capital.clone());
        if let Some(seat) = seat.filter(|seat| *seat != old.capital) {
            move_capital(world, old.capital.clone(), seat);
        }
    }
}

pub fn move_capital(world: &mut World, from: Option<CityId>, to: Option<CityId>) {
    let former = from.filter(|id| {
        world
            .kingdoms
            .iter()
            .all(|it| it.capital.as_ref() != Some(id))
    });
    let former = former.and_then(|id| world.cities.get_mut(&id));
    if let Some(city) = former.filter(|city| city.kind == CityKind::Capital) {
        city.kind = CityKind::City;
    }
    if let Some(city) = to.and_then(|id| world.cities.get_mut(&id)) {
        city.kind = CityKind::Capital;
    }
}

fn reconcile_events(world: &mut World) {
    for row in 0..world.events.len() {
        let event = &world.events[row];
        let end = event.start.saturating_add(event.duration);
        let state = if world.turn() >= end {
            EventState::Ended
        } else {
            EventState::Active
        };
        let realm = event
            .kingdom
            .clone()
            .or_else(|| Some(world.cities.get(event.city.as_ref()?)?.kingdom.clone()));
        if (end, &state, &realm) != (event.end, &event.state, &event.kingdom) {
            let event = &mut world.events[row];
            (event.end, event.state, event.kingdom) = (end, state, realm);
        }
    }
    for row in 0..world.routes.len() {
        let closer = world.routes[row]
            .closed_by
            .as_ref()
            .and_then(|id| world.events.get(id));
        if closer.is_some_and(|event| event.state == EventState::Ended)
            && !world.routes[row].marks.locked
        {
            world.routes[row].closed_by = None;
        }
    }
}

/// Reorders `members` so that those already in `listed` come first, in that order.
fn relisted<T: Clone + Eq + std::hash::Hash>(listed: &[T], members: Vec<T>) -> Vec<T> {
    let mut unlisted: HashSet<&T> = members.iter().collect();
    listed
        .iter()
        .chain(&members)
        .filter(|id| unlisted.remove(id))
        .cloned()
        .collect()
}
