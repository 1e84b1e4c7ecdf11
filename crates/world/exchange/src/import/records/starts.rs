//! What a new record starts with, where its file does not say.

use serde_json::{Value, json};
use world::model::CityKind;
use world::model::Collection::{Cities, Heroes, Kingdoms, Notes, Relations};

use super::Importer;
use super::merge::set;
use crate::columns::{HIDDEN, REVEALED};
use crate::import::draft::Draft;

/// Players know nothing of a new record, unless our export for the game master says that they do.
pub fn new_record(draft: &Draft) -> Value {
    let (list, mut record) = (draft.list.key, json!({}));
    let has_column = draft.cells.iter().any(|cell| cell.0.key == REVEALED);
    if !(draft.keeps_reveals() && has_column) {
        set(&mut record, REVEALED, false.into());
    }
    if list == Notes && draft.token.is_none() {
        // Nobody said that players may ever read it, and it is from before this world's turns.
        set(&mut record, HIDDEN, true.into());
        record["turno"] = 0.into();
    }
    // An alias is as secret as the name.
    let note = draft.note.as_ref();
    if let Some(note) = note.filter(|it| it.token.is_none() && !it.aliases.is_empty()) {
        set(&mut record, "mestre.nomes_anteriores", json!(note.aliases));
    }
    if list == Relations {
        record["intensidade"] = 3.into();
    }
    record
}

impl Importer<'_> {
    /// Makes a new record of somebody else's file fit to play with.
    pub(super) fn complete(&mut self, draft: &Draft, record: &mut Value) {
        if draft.list.key == Heroes {
            let level = record["nivel"].as_u64().unwrap_or(0).max(1) as u32;
            let (usual, energy) =
                party::usual_numbers(record["vocacao"].as_str().unwrap_or(""), level);
            let mut is_partial = false;
            for (key, value) in [
                ("nivel", json!(level)),
                ("estatisticas.vida", json!(usual.health)),
                ("estatisticas.defesa", json!(usual.defence)),
                ("estatisticas.ataque", json!(usual.attack)),
                ("estatisticas.dano", json!(usual.damage)),
                ("estatisticas.deslocamento", json!(usual.speed)),
                ("energia", json!(energy)),
            ] {
                let held = key.split('.').fold(&*record, |it, step| &it[step]);
                if held.is_null() || *held == 0 && matches!(key, "nivel" | "estatisticas.vida") {
                    set(record, key, value);
                    is_partial = true;
                }
            }
            if is_partial {
                self.name_in_warning("usual_numbers", draft.title().into());
            }
        }
        if draft.list.key == Cities && record["tipo"] == CityKind::Capital.token() {
            let (world, id) = (self.world, record["reino_id"].as_str().unwrap_or(""));
            let seat = (world.row_of(Kingdoms, id))
                .and_then(|row| world.cities.get(world.kingdoms[row].capital.as_ref()?));
            if seat.is_some_and(|it| it.kind == CityKind::Capital)
                || !self.capitals.insert(id.into())
            {
                record["tipo"] = CityKind::City.token().into();
                self.warn("second_capital", &[draft.title()]);
            }
        }
    }
}
