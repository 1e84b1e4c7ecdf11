//! What players may see of plans: the outside, the rooms that were revealed, and the ways out of
//! those rooms that are not secret. Nothing is left that counts or measures the rest.

use std::sync::Arc;

use super::knowledge::Known;
use crate::lore::Lore;
use crate::model::Collection::{Cities, Places};
use crate::model::*;

pub(super) fn copy(known: &Known) -> Arc<Vec<Arc<SitePlan>>> {
    let plans = known.world.plans.iter();
    let plans = plans.filter(|it| known.marks(it.list(), &it.id).is_some());
    Arc::new(plans.map(|it| allowed(known, it).into()).collect())
}

fn allowed(known: &Known, whole: &SitePlan) -> SitePlan {
    let (mut rooms, mut numbers) = (Vec::new(), vec![0]);
    for room in &whole.rooms {
        let is_seen = match &room.place {
            Some(place) => known.shows(Places, place, "cidade_id"),
            None => room.revealed,
        };
        if !is_seen {
            numbers.push(Way::UNSEEN);
            continue;
        }
        let written = |text: &str| known.world.written(Lore::built_in(), text);
        rooms.push(Room {
            name: written(&room.name),
            aloud: written(&room.aloud),
            floor: room.floor.clone(),
            place: room.place.clone(),
            revealed: room.revealed,
            typed: room.typed,
            figures: room.figures.clone(),
            ..Room::default()
        });
        numbers.push(rooms.len() as u32);
    }
    let way = |(index, way): (usize, &Way)| {
        let number = |room: u32| numbers.get(room as usize).copied().unwrap_or(Way::UNSEEN);
        let (from, to) = (number(way.from), number(way.to));
        let is_inside = |room| room != 0 && room != Way::UNSEEN;
        // The first way is the front door, which anyone who comes here sees.
        let is_seen = is_inside(from) || is_inside(to) || index == 0 && from == 0;
        let seen_in = |room, figures: &[Figure]| match room {
            Way::UNSEEN => Vec::new(),
            _ => figures.to_vec(),
        };
        (is_seen && (way.barrier != Barrier::Secret || way.found)).then(|| Way {
            from,
            to,
            figures: way.figures.clone(),
            near: seen_in(from, &way.near),
            far: seen_in(to, &way.far),
            ..Way::default()
        })
    };
    let is_charted = |exit: &&Exit| known.shows(Cities, &exit.city, "celula");
    SitePlan {
        id: whole.id.clone(),
        kind: whole.kind,
        scale: whole.scale,
        ways: whole.ways.iter().enumerate().filter_map(way).collect(),
        rooms,
        figures: whole.figures.clone(),
        exits: whole.exits.iter().filter(is_charted).cloned().collect(),
        ..SitePlan::default()
    }
}

/// Passes to `redact` each text that the game master typed in a plan of the players' copy.
pub(super) fn redact_typed(seen: &mut World, redact: impl Fn(&mut String)) {
    for plan in Arc::make_mut(&mut seen.plans) {
        for room in Arc::make_mut(plan).rooms.iter_mut().filter(|it| it.typed) {
            redact(&mut room.name);
            redact(&mut room.aloud);
        }
    }
}
