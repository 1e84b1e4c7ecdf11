//! The steps by which players learn. None of them touches what is marked hidden.

use super::knowledge::owners;
use crate::lore::Lore;
use crate::model::Collection::*;
use crate::model::*;
use crate::text::mentions::{NameFinder, Wording};
use crate::text::nouns::template_of;
use crate::text::template::blanks;

/// The fields of a quest that whoever offers it tells the party.
const OFFERED_FIELDS: [&str; 4] = ["titulo", "motivo", "objetivo", "recompensa"];

pub fn record(world: &mut World, list: Collection, row: usize) {
    if !world.is_hidden(list, row) {
        let owners: Vec<_> = owners(world, (list, row)).collect();
        owners
            .into_iter()
            .for_each(|(list, row)| record(world, list, row));
        even_if_hidden(world, list, row);
    }
}

/// Marks a record as revealed even if it is hidden. Players then know it once the hidden mark is
/// removed.
pub fn even_if_hidden(world: &mut World, list: Collection, row: usize) {
    if !world.is_known(list, row) && world.record(list, row).marks().revealed != Some(true) {
        world.record_mut(list, row).marks_mut().revealed = Some(true);
    }
}

pub fn key(world: &mut World, list: Collection, row: usize, key: &str) {
    let is_new = world
        .record(list, row)
        .marks()
        .revealed_fields
        .iter()
        .all(|it| it != key);
    if is_new && world.has_value(list, row, key) {
        (world.record_mut(list, row).marks_mut().revealed_fields).push(key.into());
    }
}

pub fn field(world: &mut World, list: Collection, row: usize, field: &str) {
    record(world, list, row);
    if world.is_known(list, row) && !world.record(list, row).marks().hides(field) {
        key(world, list, row, field);
    }
}

/// The row of the monster that a place or a quest holds.
pub fn monster_of(world: &World, list: Collection, row: usize) -> Option<usize> {
    match list {
        Places => world.monsters.position(world.places[row].monster.as_ref()?),
        Quests => world
            .monsters
            .iter()
            .position(|it| it.name == world.quests[row].threat),
        _ => None,
    }
}

/// Reveals what the party is told on taking a quest: who asks, where it is, and whatever its text
/// names.
pub fn quest(world: &mut World, row: usize) {
    if world.is_hidden(Quests, row) {
        return;
    }
    record(world, Quests, row);
    if let Some(scheme) = super::schemes::finale_of(world, &world.quests[row]) {
        super::schemes::step(world, scheme, world.schemes[scheme].steps.len() - 1);
        super::schemes::leader(world, scheme);
    }
    let quest = &world.quests[row];
    let mut learnt = named_in(world, quest);
    let mut withheld = Vec::new();
    quest.links("", &mut |field, list, id| {
        let row = world.row_of(list, id).map(|row| (list, row));
        match field {
            _ if quest.marks.hides(field) => withheld.extend(row),
            "contratante_id" | "lugar_id" => learnt.extend(row),
            _ => {}
        }
    });
    let monster = monster_of(world, Quests, row).map(|row| (Monsters, row));
    withheld.extend(monster.filter(|_| quest.marks.hides("ameaca")));
    learnt.retain(|it| !withheld.contains(it));
    learnt
        .iter()
        .for_each(|&(list, row)| record(world, list, row));
    if monster.is_some_and(|it| learnt.contains(&it)) {
        threat(world, row);
    }
}

fn named_in(world: &World, quest: &Quest) -> Vec<(Collection, usize)> {
    let (mut named, mut names) = (Vec::new(), None);
    for field in OFFERED_FIELDS
        .into_iter()
        .filter(|field| !quest.marks.hides(field))
    {
        let text = quest.field(field).unwrap_or_default();
        if let Some(template) = template_of(world, Lore::built_in(), quest, (field, text)) {
            let blanks = blanks(template).filter(|it| !it.only_agrees());
            named.extend(
                blanks
                    .filter_map(|it| Some((it.kind.list(), world.row_of(it.kind.list(), it.id)?))),
            );
        } else if !quest.marks.is_lore(Quests, field) {
            let names = names.get_or_insert_with(|| NameFinder::of_names(world));
            let mentions = names.find(text, |it| it.0.has_names()).into_iter();
            let sure =
                mentions.filter(|it| !matches!(it.wording, Wording::Opening | Wording::Everyday));
            named.extend(sure.map(|it| *it.target));
        }
    }
    named
}

/// Reveals a quest's monster, and that it lives in the quest's lair. Returns the monster's row.
pub fn threat(world: &mut World, row: usize) -> Option<usize> {
    let quest = &world.quests[row];
    let monster = monster_of(world, Quests, row).filter(|_| !quest.marks.hides("ameaca"))?;
    let lair = quest
        .place
        .as_ref()
        .and_then(|id| world.places.position(id));
    let lair = lair.filter(|&lair| {
        !quest.marks.hides("lugar_id") && monster_of(world, Places, lair) == Some(monster)
    });
    record(world, Monsters, monster);
    field(world, Quests, row, "ameaca");
    lair.into_iter()
        .for_each(|lair| field(world, Places, lair, "monstro_id"));
    Some(monster)
}

/// Reveals what the party learns by fighting a quest's monster.
pub fn fight(world: &mut World, row: usize) {
    if !world.is_hidden(Quests, row) {
        quest(world, row);
        if let Some(monster) = threat(world, row) {
            field(world, Monsters, monster, "estatisticas");
        }
    }
}
