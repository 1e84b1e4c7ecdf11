//! What a new record starts with, where its file does not say.

use serde_json::{Value, json};
use world::model::Collection::{self, *};
use world::model::{CityKind, Gender, Language};

use super::Importer;
use super::merge::set;
use crate::columns::{HIDDEN, REVEALED};
use crate::import::draft::Draft;
use crate::kinds::{KINDS, Sense, words};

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

/// The gender that a note's first lines give its subject, if they speak of nobody of the other.
fn gender(pronouns: [u32; 2]) -> Option<Gender> {
    match pronouns {
        [he, 0] if he > 0 => Some(Gender::Male),
        [0, she] if she > 0 => Some(Gender::Female),
        _ => None,
    }
}

impl Importer<'_> {
    /// The article that goes before a name such as "Salt Guild" or "Torre Velha". With none,
    /// sentences say "the place called …".
    fn article(&self, list: Collection, name: &str) -> Option<String> {
        let words = words(name);
        let (first, last) = (words.first()?, words.last()?);
        let is_noun = |word: &str, sense| {
            (KINDS.word(word)).is_some_and(|it| it.sense == sense && !it.is_plural)
        };
        let is_owned = first == "the" || name.contains("'s") || name.contains("’s");
        match (self.world.language(), list) {
            (Language::English, _) if is_owned => None,
            (Language::English, Factions | Monsters) => Some("the".into()),
            (Language::English, Places) if is_noun(last, Sense::English) => Some("the".into()),
            (Language::Portuguese, Places | Factions) if is_noun(first, Sense::Portuguese) => {
                Some(self.lore.article_of(first)).filter(|it| !it.is_empty())
            }
            _ => None,
        }
    }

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
        if draft.list.key.is_people()
            && record["genero"].is_null()
            && record["pronomes"].is_null()
            && let Some(gender) = draft.note.as_ref().and_then(|it| gender(it.pronouns))
        {
            record["genero"] = gender.token().into();
            let gender = self.lore.word(self.language, gender.token());
            self.name_in_warning("gender_guessed", format!("{} ({gender})", draft.title()));
        }
        if record["artigo"].is_null()
            && let Some(article) = self.article(draft.list.key, draft.title())
        {
            record["artigo"] = article.into();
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
