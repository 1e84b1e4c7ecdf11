//! Adding, updating and deleting one record, by the keys of the file.

use serde_json::Value;

use super::reconcile::{move_capital, reconcile};
use super::{Dependent, EditError, threats};
use crate::file::{Invalid, read_record};
use crate::model::*;
use crate::removal::Removal;

const MARKS: &str = "mestre";

pub fn add(
    world: &mut World,
    list: Collection,
    id: String,
    mut fields: Extra,
) -> Result<String, EditError> {
    let id = match id.is_empty() {
        true => world.unused_ids(list).next().unwrap_or_default(),
        false => id,
    };
    fields.insert("id".into(), id.as_str().into());
    for (key, value) in starting_fields(list, world.turn()) {
        fields.entry(key).or_insert(value);
    }
    with_table!(list, [&mut world], |table| table
        .insert(read_record(list, fields.into()).map_err(Invalid)?));
    Ok(id)
}

fn starting_fields(list: Collection, turn: u32) -> Vec<(&'static str, Value)> {
    match list {
        Collection::Quests => vec![("estado", QuestState::Available.token().into())],
        Collection::Events => vec![("turno_inicio", turn.into()), ("duracao_turnos", 1.into())],
        Collection::Schemes => vec![
            ("estado", SchemeState::Active.token().into()),
            ("turno_inicio", turn.into()),
        ],
        Collection::Rumours | Collection::Notes => vec![("turno", turn.into())],
        _ => Vec::new(),
    }
}

pub fn find(world: &World, list: Collection, id: &str) -> Result<usize, EditError> {
    world.row_of(list, id).ok_or_else(|| EditError::Unknown {
        list,
        id: id.into(),
    })
}

pub fn update(
    world: &mut World,
    list: Collection,
    id: &str,
    fields: Extra,
) -> Result<(), EditError> {
    let row = find(world, list, id)?;
    let resized = list == Collection::Cities && !fields.contains_key("populacao_normal");
    let is_moved_event = list == Collection::Events
        && (fields.get("cidade_id").and_then(Value::as_str))
            .is_some_and(|city| world.events[row].city != Some(city.to_owned().into()));
    if is_moved_event && !fields.contains_key("reino_id") {
        // `reconcile` then gives the event the kingdom of its new city.
        world.events[row].kingdom = None;
    }
    let population = resized.then(|| world.cities[row].population);
    let seat = (list == Collection::Kingdoms).then(|| world.kingdoms[row].capital.clone());
    let (before, after) = with_table!(list, [&mut world], |table| {
        let before = table[row].label().to_owned();
        table[row] = patched(&table[row], fields)?;
        (before, table[row].label().to_owned())
    });
    if population.is_some_and(|before| before != world.cities[row].population) {
        world.cities[row].normal_population = world.cities[row].population;
    }
    if let Some(seat) = seat.filter(|seat| *seat != world.kingdoms[row].capital) {
        move_capital(world, seat, world.kingdoms[row].capital.clone());
    }
    if list == Collection::Monsters && before != after {
        threats::rename(world, row, &before);
    }
    Ok(())
}

/// Returns `record` with `fields` set. If its content changed, it is no longer marked as generated.
fn patched<T: Record>(record: &T, fields: Extra) -> Result<T, EditError> {
    let mut value = serde_json::to_value(record).expect("a record has only text keys");
    for (key, field) in fields {
        match (key.as_str(), field) {
            (MARKS, Value::Object(marks)) => marks
                .into_iter()
                .for_each(|(mark, set)| value[MARKS][mark] = set),
            (_, field) => value[key] = field,
        }
    }
    let mut patched: T = read_record(T::COLLECTION, value).map_err(Invalid)?;
    if patched.id().as_ref() != record.id().as_ref() {
        return Err(EditError::Refused(
            "an id cannot change. Add a new record instead.",
        ));
    }
    let marks = std::mem::replace(patched.marks_mut(), record.marks().clone());
    *patched.marks_mut() = Marks {
        generated: marks.generated && patched == *record,
        ..marks
    };
    Ok(patched)
}

pub fn delete(world: &mut World, list: Collection, id: &str) -> Result<Vec<Dependent>, EditError> {
    let row = find(world, list, id)?;
    let threatened = match list {
        Collection::Monsters => threats::remove(world, row),
        _ => Vec::new(),
    };
    // First update each quest's kingdom, so that a quest is not deleted with a kingdom that its
    // city has left.
    reconcile(world);
    let mut removal = Removal::default();
    removal.add(list, id);
    let mut dependents = removal.add_dependents(world);
    removal.remove(world);
    for row in threatened {
        let quest = &world.quests[row];
        dependents.push(Dependent {
            list: Collection::Quests,
            id: quest.id.to_string(),
            label: quest.title.clone(),
            removed: false,
        });
    }
    reconcile(world);
    Ok(dependents)
}
