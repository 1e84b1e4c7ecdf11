//! The game master's changes to a plan. Each is one edit, which keeps the whole plan.

use serde::Deserialize;
use ts_rs::TS;
use world::model::{Barrier, Collection, Part, PartKind, PlanKind, SitePlan};
use world::{Edit, Lore, RecordId, Refusal, Reveal, World};

use crate::content::WORDS;
use crate::{key, lair, town};

/// Rooms and ways are counted from 1.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[ts(export, export_to = "plans/")]
pub enum PlanChange {
    /// Keeps the plan as it is.
    Keep,
    /// Shows rooms to players, or takes that back. They then know of the lair, and have found the
    /// secret way to any room that has no other.
    Reveal { rooms: Vec<u32>, revealed: bool },
    /// Players have found a secret way, or have not.
    Find { way: u32, found: bool },
    /// Rewrites a room. Room 0 is the notes on the whole site.
    Write {
        room: u32,
        name: Option<String>,
        aloud: Option<String>,
        parts: Vec<PartText>,
    },
    /// Makes a room another. Keys, hints, people and the past stay, since other rooms speak of them.
    Reroll { room: u32 },
    /// Suits the coins and the occupants to a party of this level.
    Level { level: u32 },
    /// Throws the plan away for a new one. A lair takes the shape `kind`, if that is given.
    Redraw { kind: Option<PlanKind> },
}

/// New words for the part with this `index`, or a new part. A blank text removes the part.
///
/// The words of occupants, or of a person, include who they are. Words that begin as the key prints
/// them keep them, "Goblin ×4." puts others in their place, and any other beginning leaves nobody.
/// A part of the game master's own that begins so becomes occupants.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export_to = "plans/")]
pub struct PartText {
    pub index: Option<u32>,
    pub text: String,
}

/// The edit that makes `change` to a record's plan, and keeps the result.
pub fn change(
    world: &World,
    lore: &Lore,
    record: &RecordId,
    change: &PlanChange,
) -> Result<Edit, Refusal> {
    let (mut plan, row) = (
        crate::plan(world, lore, record)?,
        crate::row_of(world, record)?,
    );
    let (own, is_town) = (
        world.record(record.list, row),
        record.list == Collection::Cities,
    );
    match change {
        PlanChange::Keep => {}
        PlanChange::Reroll { .. } | PlanChange::Redraw { .. } if own.marks().locked => {
            return Err(WORDS.refusal("record_locked", &[own.label()]));
        }
        PlanChange::Redraw { kind } if kind.is_some_and(|it| (it == PlanKind::Town) != is_town) => {
            return Err(WORDS.refusal("wrong_kind", &[own.label()]));
        }
        PlanChange::Redraw { kind } => {
            let rerolls = plan.rerolls.wrapping_add(1);
            plan = match is_town {
                true => town::generate(world, row, rerolls),
                false => lair::generate(world, lore, row, *kind, rerolls),
            };
        }
        _ if is_town => return Err(WORDS.refusal("no_rooms", &[own.label()])),
        PlanChange::Reveal { rooms, revealed } => reveal(&mut plan, rooms, *revealed)?,
        PlanChange::Find { way, found } => {
            let own = plan.ways.get_mut((*way as usize).wrapping_sub(1));
            let own = own.filter(|it| it.barrier == Barrier::Secret);
            own.ok_or_else(|| WORDS.refusal("no_secret_way", &[&way.to_string()]))?
                .found = *found;
        }
        PlanChange::Write {
            room,
            name,
            aloud,
            parts,
        } => {
            let level = plan.level;
            let own = match room {
                0 => &mut plan.notes,
                _ => {
                    let index = index_of(&plan, *room)?;
                    let room = &mut plan.rooms[index];
                    for (old, new) in [(&mut room.name, name), (&mut room.aloud, aloud)] {
                        room.typed |= new
                            .as_ref()
                            .is_some_and(|new| rewrite(world, lore, old, new));
                    }
                    &mut room.parts
                }
            };
            write_parts(world, lore, level, own, parts)?;
        }
        PlanChange::Reroll { room } => {
            index_of(&plan, *room)?;
            plan.rerolls = plan.rerolls.wrapping_add(1);
            lair::reroll_room(world, lore, row, &mut plan, *room);
        }
        PlanChange::Level { level } if (1..=lair::MAX_LEVEL).contains(level) => {
            suit(world, &mut plan, *level)
        }
        PlanChange::Level { level } => return Err(WORDS.refusal("no_level", &[&level.to_string()])),
    }
    let keep = Edit::KeepPlan { plan: plan.into() };
    let is_entered = matches!(change, PlanChange::Reveal { revealed: true, .. });
    if !is_entered || world.is_known(record.list, row) {
        return Ok(keep);
    }
    let what = Reveal::Records(vec![record.clone()]);
    Ok(Edit::Several {
        edits: vec![keep, Edit::Reveal { what }],
    })
}

fn index_of(plan: &SitePlan, number: u32) -> Result<usize, Refusal> {
    let missing = || {
        WORDS.refusal(
            "no_room",
            &[&number.to_string(), &plan.rooms.len().to_string()],
        )
    };
    plan.room(number)
        .map(|_| number as usize - 1)
        .ok_or_else(missing)
}

fn reveal(plan: &mut SitePlan, rooms: &[u32], revealed: bool) -> Result<(), Refusal> {
    for &number in rooms {
        let index = index_of(plan, number)?;
        plan.rooms[index].revealed = revealed;
        let mut ways = plan
            .ways
            .iter_mut()
            .filter(|it| it.from == number || it.to == number);
        if let (Some(only), None) = (ways.next(), ways.next()) {
            only.found = revealed && only.barrier == Barrier::Secret;
        }
    }
    Ok(())
}

/// Replaces a template with one for typed text, unless it already says that. True if it did.
fn rewrite(world: &World, lore: &Lore, template: &mut String, text: &str) -> bool {
    let is_new = key::written(world, lore, template).trim() != text.trim();
    if is_new {
        *template = world.template_for(lore, text.trim());
    }
    is_new
}

fn write_parts(
    world: &World,
    lore: &Lore,
    level: u32,
    parts: &mut Vec<Part>,
    texts: &[PartText],
) -> Result<(), Refusal> {
    let count = parts.len();
    for PartText { index, text } in texts {
        let index = match index.map(|it| it as usize) {
            Some(index) if index < count => index,
            Some(index) => {
                return Err(WORDS.refusal(
                    "no_part",
                    &[&(index as u64 + 1).to_string(), &count.to_string()],
                ));
            }
            None => {
                parts.push(Part {
                    kind: PartKind::Feature,
                    ..Part::default()
                });
                parts.len() - 1
            }
        };
        let part = &mut parts[index];
        let is_own = part.kind == PartKind::Feature && (part.typed || part.text.is_empty());
        if is_own && counted(text.trim()).is_some() {
            part.kind = PartKind::Occupants;
        }
        let text = match part.kind {
            PartKind::Occupants | PartKind::Person => write_who(world, lore, level, part, text),
            _ => text,
        };
        part.typed |= rewrite(world, lore, &mut part.text, text);
    }
    parts.retain(|it| !it.text.is_empty() || !it.name.is_empty());
    Ok(())
}

/// Takes who is there from the beginning of `text`, and returns the rest of it.
fn write_who<'t>(
    world: &World,
    lore: &Lore,
    level: u32,
    part: &mut Part,
    text: &'t str,
) -> &'t str {
    let (text, old) = (text.trim(), key::written(world, lore, &part.name));
    let kept = text.strip_prefix(&key::lead(&old, part.count));
    if let Some(rest) = kept.filter(|_| !old.is_empty()) {
        return rest;
    }
    let (name, count, rest) = counted(text).unwrap_or(("", 0, text));
    part.typed = true;
    (part.name, part.count) = (world.template_for(lore, name), count);
    part.level = lair::level_of_occupants(level, count);
    rest
}

/// The name, the number and the rest of a text that begins "Goblin ×4." or "Goblin x4".
fn counted(text: &str) -> Option<(&str, u32, &str)> {
    let (first, rest) = text.split_once(['.', ':', '\n']).unwrap_or((text, ""));
    let (name, count) = first.rsplit_once('×').or(first.rsplit_once(" x"))?;
    let count = count.trim().parse().ok().filter(|&it| it > 0)?;
    Some((name.trim(), count, rest)).filter(|it| !it.0.is_empty())
}

fn suit(world: &World, plan: &mut SitePlan, level: u32) {
    let was = std::mem::replace(&mut plan.level, level).clamp(1, lair::MAX_LEVEL);
    let scaled = |value: u32, from: u32, to: u32| {
        (u64::from(value) * u64::from(to) / u64::from(from)) as u32
    };
    for part in plan.rooms.iter_mut().flat_map(|it| &mut it.parts) {
        part.coins = scaled(part.coins, lair::purse(was), lair::purse(level));
        if part.kind == PartKind::Occupants {
            part.level = lair::level_of_occupants(level, part.count);
        }
        if let Some(monster) = part.monster.as_ref().and_then(|id| world.monsters.get(id)) {
            part.count = lair::tenants(world, monster, level).0;
        }
    }
}
