//! Quick notes at the table. Those of one day are one note of the world, which players do not see.

use serde_json::json;
use world::model::{Collection, Extra, Note};
use world::{Edit, Put, World};

use crate::content::{joined, say};

fn todays(world: &World) -> (String, Option<&Note>) {
    let title = say(world, "notes_title", &[&world.today().date_text]);
    let note = world.notes.iter().rfind(|it| it.title == title);
    // What is jotted must not go into a note that players have been shown.
    (title, note.filter(|it| it.marks.revealed == Some(false)))
}

pub fn fields(value: serde_json::Value) -> Extra {
    match value {
        serde_json::Value::Object(fields) => fields,
        _ => Extra::new(),
    }
}

/// What has been jotted today.
pub fn notes(world: &World) -> Option<&Note> {
    todays(world).1
}

/// The edit that adds a line to today's notes.
pub fn jot(world: &World, text: &str) -> Edit {
    let (title, note) = todays(world);
    let text = joined(
        &[
            note.map_or("", |it| &it.text),
            &format!("- {}", text.trim()),
        ],
        "\n",
    );
    let put = Put {
        list: Collection::Notes,
        id: note.map(|it| it.id.to_string()).unwrap_or_default(),
        fields: fields(json!({ "titulo": title, "texto": text, "mestre": { "revelado": false } })),
    };
    Edit::Put {
        records: vec![put],
        party: None,
    }
}
