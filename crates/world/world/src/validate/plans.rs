//! The rules for kept plans.

use std::sync::Arc;

use foldhash::HashSet;

use super::Check;
use crate::model::*;

/// Each is several times what the largest plan has, and bounds the work of drawing one.
const MAX_ROOMS: usize = 60;
const MAX_KEYED_BUILDINGS: usize = 1_000;
const MAX_LAIR_POINTS: usize = 10_000;
const MAX_TOWN_POINTS: usize = 100_000;

impl Check<'_> {
    pub(super) fn plans(&mut self, earlier: &World) {
        let (world, mut seen) = (self.world, HashSet::default());
        for (row, plan) in world.plans.iter().enumerate() {
            let (list, id) = (plan.list(), &plan.id);
            let mut fault =
                |field: &str, problem| self.fault(format!("plantas[{row}]{field}"), problem);
            if world.row_of(list, id).is_none() {
                let list = list.key();
                fault(".id", format!("refers to {id:?}, which is not in {list}."));
            } else if !seen.insert((list, id)) {
                fault(".id", format!("is {id:?}, which already has a plan."));
            }
            if (earlier.plans.get(row)).is_some_and(|old| Arc::ptr_eq(old, plan)) {
                continue;
            }
            let (most_rooms, most_points) = match plan.kind {
                PlanKind::Town => (MAX_KEYED_BUILDINGS, MAX_TOWN_POINTS),
                _ => (MAX_ROOMS, MAX_LAIR_POINTS),
            };
            if plan.rooms.len() > most_rooms {
                fault(
                    ".salas",
                    format!("has more than the limit of {most_rooms}."),
                );
            }
            if points(plan) > most_points {
                fault(
                    "",
                    format!("has more than the limit of {most_points} points."),
                );
            }
            for (index, way) in plan.ways.iter().enumerate() {
                let (end, rooms) = (way.from.max(way.to), plan.rooms.len());
                if end as usize > rooms {
                    let problem = format!("leads to room {end}, but there are {rooms}.");
                    fault(&format!(".passagens[{index}]"), problem);
                }
            }
        }
    }
}

fn points(plan: &SitePlan) -> usize {
    let rooms = plan.rooms.iter().map(|it| &it.figures);
    let parts = plan
        .rooms
        .iter()
        .flat_map(|it| &it.parts)
        .map(|it| &it.figures);
    let ways = (plan.ways.iter()).flat_map(|it| [&it.figures, &it.near, &it.far]);
    let exits = plan.exits.iter().map(|it| &it.figures);
    let figures = rooms.chain(parts).chain(ways).chain(exits).flatten();
    let lines = figures.chain(&plan.figures).flat_map(Figure::lines);
    lines.map(Vec::len).sum()
}
