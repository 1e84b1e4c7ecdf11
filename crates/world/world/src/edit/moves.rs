//! Moves an article, or a person with no known home, to another list.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::EditError;
use super::records::{add, find, update};
use crate::model::*;
use crate::schema::is_field;

/// A record, and the list and the unused id that it is to have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "world/")]
pub struct ListMove {
    pub from: RecordId,
    pub to: RecordId,
}

impl World {
    /// The fields that a record would have in the list `to`. Whatever has no field there is added to
    /// its notes.
    pub fn fields_in(&self, (list, row): (Collection, usize), to: Collection) -> Extra {
        let record = self.record(list, row);
        let mut fields: Extra = serde_json::from_str(&record.to_json()).unwrap_or_default();
        let title = if to.has_names() { "nome" } else { "titulo" };
        fields.retain(|key, value| {
            !["id", "nome", "tipo", "modelo"].contains(&key.as_str()) && *value != ""
        });
        fields.insert(title.into(), record.label().into());

        let mut marks = record.marks().clone();
        let mut note = |label: &str, text: &str| {
            let gap = if marks.notes.is_empty() { "" } else { "\n\n" };
            marks.notes += &format!("{gap}**{label}:** {text}");
        };
        record.links("", &mut |field, list, id| {
            if let Some(row) = self.row_of(list, id).filter(|_| !is_field(to, field)) {
                note(field, &format!("[[{}]]", self.record(list, row).label()));
            }
        });
        if list == Collection::Articles {
            let own = self.articles[row].own_fields.iter();
            own.for_each(|field| note(&field.name, &field.value));
        }
        fields.retain(|key, value| {
            let is_left = !is_field(to, key) && is_field(list, key);
            match value {
                Value::String(text) if is_left && key != "dentro_de" => note(key, text),
                Value::Number(number) if is_left && number.as_u64() != Some(0) => {
                    note(key, &number.to_string());
                }
                _ => {}
            }
            !is_left
        });
        for key in marks.hidden_fields.iter_mut().filter(|key| *key == "nome") {
            *key = title.into();
        }
        marks.hidden_fields.retain(|key| is_field(to, key));
        // In some lists a record is common knowledge unless it says otherwise.
        marks.revealed.get_or_insert(false);
        let marks = serde_json::to_value(marks).expect("marks have only text keys");
        fields.insert("mestre".into(), marks);
        fields
    }
}

/// Moves one record, sets `fields` in it, and returns its new id.
pub fn one(
    world: &mut World,
    from: RecordId,
    list: Collection,
    fields: Extra,
) -> Result<String, EditError> {
    let id = world.unused_ids(list).next().unwrap_or_default();
    let to = RecordId {
        list,
        id: id.clone(),
    };
    all(world, &[ListMove { from, to }])?;
    update(world, list, &id, fields)?;
    Ok(id)
}

/// Only a [`Reference`] can lead to an article or a wanderer, so every link can follow.
pub fn all(world: &mut World, moves: &[ListMove]) -> Result<(), EditError> {
    let mut moved = HashMap::default();
    for ListMove { from, to } in moves {
        if !matches!(from.list, Collection::Articles | Collection::Wanderers)
            || !Collection::TITLED.contains(&to.list)
        {
            return Err(EditError::Refused(
                "only an article, or a person with no known home, can move to another list.",
            ));
        }
        let fields = world.fields_in((from.list, find(world, from.list, &from.id)?), to.list);
        add(world, to.list, to.id.clone(), fields)?;
        moved.insert((from.list, &*from.id), Reference::new(to.list, &to.id));
    }
    if moved.is_empty() {
        return Ok(());
    }
    let stays = |list, id: &str| !moved.contains_key(&(list, id));
    (world.articles).retain(|it| stays(Collection::Articles, it.id.as_ref()));
    (world.wanderers).retain(|it| stays(Collection::Wanderers, it.id.as_ref()));
    for &list in Collection::ALL {
        for row in 0..world.count(list) {
            let mut is_stale = false;
            (world.record(list, row)).links("", &mut |_, to, id| is_stale |= !stays(to, id));
            if !is_stale {
                continue;
            }
            for reference in references(world, list, row) {
                if let Some(to) = moved.get(&reference.parts()).cloned() {
                    *reference = to;
                }
            }
        }
    }
    let tombstone = |ListMove { from, to }: &ListMove| Deleted {
        list: from.list.key().into(),
        id: from.id.clone(),
        moved_to: Some(Reference::new(to.list, &to.id)),
        ..Deleted::default()
    };
    world.note_deleted(moves.iter().map(tombstone).collect());
    Ok(())
}

fn references(world: &mut World, list: Collection, row: usize) -> Vec<&mut Reference> {
    match list {
        Collection::Articles => {
            let article = &mut world.articles[row];
            (article.parent.iter_mut().chain(&mut article.related)).collect()
        }
        Collection::Kingdoms => {
            let kingdom = &mut world.kingdoms[row];
            (kingdom.faith.iter_mut().chain(&mut kingdom.people)).collect()
        }
        Collection::Places => world.places[row].parent.iter_mut().collect(),
        Collection::Npcs => world.npcs[row].factions.iter_mut().collect(),
        Collection::Wanderers => world.wanderers[row].factions.iter_mut().collect(),
        Collection::Heroes => world.heroes[row].factions.iter_mut().collect(),
        _ => Vec::new(),
    }
}
