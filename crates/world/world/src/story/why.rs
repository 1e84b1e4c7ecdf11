//! Answers "why is this city starving?" from the causes and effects that events record.

use serde::Serialize;
use ts_rs::TS;

use crate::lore::Lore;
use crate::model::*;

/// A history is cut after this many events.
const MAX_HISTORY_EVENTS: usize = 12;

/// One stat that is away from its normal value, and how it got there.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Explanation {
    pub stat: Stat,
    pub value: i64,
    pub normal: i64,
    /// The events that pushed it away from normal and then those that eased it, latest first.
    /// Each is followed by its own causes.
    pub history: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Step {
    pub event: EventId,
    /// 0 for an event that moved the stat itself, 1 for a cause of such an event, and so on.
    pub depth: u32,
}

pub fn why(world: &World, city: &City) -> Vec<Explanation> {
    let explain = |stat| {
        let (value, normal) = (city.stat(stat), city.normal_stat(stat));
        let mut history = Vec::new();
        let away = (value - normal).signum() as i32;
        for event in pushing(world, city, stat, away).chain(pushing(world, city, stat, -away)) {
            trace(world, event, 0, &mut history);
        }
        (is_unusual(city, stat) && !history.is_empty()).then_some(Explanation {
            stat,
            value,
            normal,
            history,
        })
    };
    Stat::ALL.into_iter().filter_map(explain).collect()
}

pub(super) fn is_unusual(city: &City, stat: Stat) -> bool {
    let normal = city.normal_stat(stat);
    (city.stat(stat) - normal).abs()
        > if stat == Stat::Population {
            normal / 100
        } else {
            3
        }
}

/// The events, latest first, that are still reasons for `stat` having moved in `direction`.
pub(super) fn pushing<'w>(
    world: &'w World,
    city: &'w City,
    stat: Stat,
    direction: i32,
) -> impl Iterator<Item = &'w Event> {
    let pushes = move |change: &Change| {
        matches!(change, Change::Stat { city: id, stat: moved, by }
            if *id == city.id && *moved == stat && by.signum() == direction)
    };
    let reasons = city
        .reasons
        .iter()
        .rev()
        .filter(move |reason| reason.stat == stat);
    let events = reasons.filter_map(|reason| world.events.get(&reason.event));
    events.filter(move |event| event.effects.iter().any(pushes))
}

/// The events that led to `event`, each followed by its own causes.
pub(crate) fn causes(world: &World, event: &Event) -> Vec<Step> {
    let mut history = Vec::new();
    for cause in event.causes.iter().filter_map(|id| world.events.get(id)) {
        trace(world, cause, 0, &mut history);
    }
    history
}

fn trace(world: &World, event: &Event, depth: u32, history: &mut Vec<Step>) {
    if history.len() < MAX_HISTORY_EVENTS && history.iter().all(|step| step.event != event.id) {
        history.push(Step {
            event: event.id.clone(),
            depth,
        });
        for cause in event.causes.iter().filter_map(|id| world.events.get(id)) {
            trace(world, cause, depth + 1, history);
        }
    }
}

/// What ending `quest` by `outcome`, in `state`, will do, in a few words for each thing.
pub(crate) fn foresee(
    world: &World,
    lore: &Lore,
    (quest, state): (&Quest, QuestState),
    outcome: &Outcome,
) -> Vec<String> {
    let mut changes = super::endings::consequences(world, quest, outcome, &state);
    let lets_it_happen = |it: &Change| {
        matches!(
            it,
            Change::Scheme {
                ending: StepEnding::Allowed | StepEnding::Exposed,
                ..
            }
        )
    };
    if let Some(row) = world
        .scheme_awaiting(quest)
        .filter(|_| changes.iter().any(lets_it_happen))
    {
        let scheme = &world.schemes[row];
        changes.extend(
            scheme
                .present()
                .into_iter()
                .flat_map(|at| scheme.steps[at].effects.clone()),
        );
    }
    let mut effects = describe(world, lore, &changes);
    effects.extend(
        (!outcome.sequel.is_empty()).then(|| lore.word(world.language(), "has_sequel").into()),
    );
    effects
}

/// A few words for each change, in the world's language. The stats of one city share a line.
pub fn describe(world: &World, lore: &Lore, changes: &[Change]) -> Vec<String> {
    let language = world.language();
    let phrase = |key: &str, values: &[&str]| lore.phrase(language, key, values);
    let city = |id| world.cities.get(id).map_or("", Record::label);
    let kingdom = |id| world.kingdoms.get(id).map_or("", Record::label);
    let npc = |id| world.npcs.get(id).map_or("", Record::label);
    let place = |id| world.places.get(id).map_or("", Record::label);
    let faction = |id| world.factions.get(id).map_or("", Record::label);
    let monster = |id| world.monsters.get(id).map_or("", Record::label);
    let mut stats: Vec<(&CityId, Vec<String>)> = Vec::new();
    let mut lines = Vec::new();
    for change in changes {
        match change {
            Change::Stat { by: 0, .. } | Change::Reputation { by: 0, .. } => {}
            Change::Stat { city, stat, by } => {
                let name = lore.word(language, stat.key()).to_lowercase();
                let words = format!("{name} {}", signed(*by));
                match stats.iter_mut().find(|line| line.0 == city) {
                    Some(line) => line.1.push(words),
                    None => stats.push((city, vec![words])),
                }
            }
            Change::Route { city: a, other } => {
                lines.push(phrase("change_route", &[city(a), city(other)]))
            }
            Change::Ruler { kingdom: id, heir } => {
                lines.push(phrase("change_ruler", &[npc(heir), kingdom(id)]))
            }
            Change::Border {
                city: id,
                kingdom: to,
            } => lines.push(phrase("change_border", &[city(id), kingdom(to)])),
            Change::Stance {
                kingdom: a,
                other: b,
                stance,
            } => {
                let key = format!("change_stance_{}", stance.english());
                lines.push(phrase(&key, &[kingdom(a), kingdom(b)]));
            }
            Change::Lair {
                place: id,
                was,
                now,
            } => {
                let key = now.as_ref().map_or("change_cleared", |_| "change_tenant");
                let name = now.as_ref().or(was.as_ref()).map_or("", monster);
                lines.push(phrase(key, &[place(id), name]));
            }
            Change::Reputation { city: id, by } => {
                lines.push(phrase("change_reputation", &[city(id), &signed(*by)]))
            }
            Change::Favour { faction: id, by } => {
                lines.push(phrase("change_favour", &[faction(id), &signed(*by)]))
            }
            Change::Jail { npc: id, jailed } => {
                let key = if *jailed {
                    "change_capture"
                } else {
                    "change_release"
                };
                lines.push(phrase(key, &[npc(id)]));
            }
            Change::Hold { city: id, npc: by } => {
                lines.push(phrase("change_hold", &[city(id), npc(by)]))
            }
            Change::Free { city: id } => lines.push(phrase("change_free", &[city(id)])),
            Change::Keeper { place: id, npc: to } => {
                lines.push(phrase("change_keeper", &[place(id), npc(to)]))
            }
            Change::Leader {
                faction: id,
                npc: to,
            } => lines.push(phrase("change_leader", &[faction(id), npc(to)])),
            Change::Scheme { scheme, ending } => {
                let title = world.schemes.get(scheme).map_or("", Record::label);
                lines.push(phrase(&format!("change_{}", ending.token()), &[title]));
            }
            Change::Death { npc: id } => lines.push(phrase("change_death", &[npc(id)])),
            Change::Ruin {
                city: id,
                ruined: true,
            } => lines.push(phrase("change_ruin", &[city(id)])),
            Change::Ruin {
                city: id,
                ruined: false,
            } => lines.push(phrase("change_resettle", &[city(id)])),
            Change::Relation {
                relation,
                kind,
                intensity,
            } => lines.extend(world.relations.get(relation).map(|pair| {
                let kind = lore.word(language, kind.token());
                phrase(
                    "change_relation",
                    &[npc(&pair.a), npc(&pair.b), kind, &intensity.to_string()],
                )
            })),
        }
    }
    lines.extend(
        stats
            .iter()
            .map(|(id, words)| format!("{}: {}", city(id), words.join(", "))),
    );
    lines
}

/// Such as "+8" or "−3".
pub(crate) fn signed(by: i32) -> String {
    format!("{}{}", if by < 0 { '−' } else { '+' }, by.unsigned_abs())
}
