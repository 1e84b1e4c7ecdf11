//! What a game master may do next. Each step is false if the world gave it nothing to do.

use exchange::import::{Choices, Input, preview};
use party::{Encounter, Fight, PartyAction};
use serde_json::{Value, json};
use world::model::Collection::{self, *};
use world::{Audience, Edit, Ending, Language, RecordId, Reveal};

use crate::{Campaign, lore};

#[derive(Clone, Copy)]
pub enum Effect {
    /// It must leave all that was played as it is.
    Writes,
    Plays,
    Undoes,
}

pub type Step = (&'static str, Effect, fn(&mut Campaign) -> bool);

pub const ALL: &[Step] = &[
    ("write a secret", Effect::Writes, Campaign::write_a_secret),
    ("hide a record", Effect::Writes, Campaign::hide_a_record),
    ("hide a field", Effect::Writes, Campaign::hide_a_field),
    ("rename", Effect::Writes, Campaign::rename),
    ("recast", Effect::Writes, Campaign::recast),
    ("delete", Effect::Writes, Campaign::delete),
    ("reveal", Effect::Writes, Campaign::reveal),
    ("export", Effect::Writes, Campaign::export),
    ("import unedited", Effect::Writes, Campaign::import_unedited),
    ("import edited", Effect::Writes, Campaign::import_edited),
    ("import a secret", Effect::Writes, Campaign::import_a_secret),
    ("advance", Effect::Plays, Campaign::advance),
    ("resolve", Effect::Plays, Campaign::resolve),
    ("fight", Effect::Plays, Campaign::fight),
    ("spend", Effect::Plays, Campaign::spend),
    ("undo", Effect::Undoes, Campaign::undo),
];

const NAMED: [Collection; 6] = [Npcs, Npcs, Places, Factions, Monsters, Cities];

impl Campaign {
    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        self.dice.pick(items).unwrap().clone()
    }

    fn some_id(&mut self, list: Collection) -> String {
        let count = self.world().count(list) as u32;
        let row = self.dice.below(count.max(1)) as usize;
        let id = (count > 0).then(|| self.world().record(list, row).id().to_owned());
        id.unwrap_or_default()
    }

    fn update(&mut self, list: Collection, id: &str, fields: Value) -> bool {
        let (id, fields) = (id.into(), serde_json::from_value(fields).unwrap());
        self.apply(Edit::Update { list, id, fields })
    }

    /// A word that no other text has.
    fn word(&mut self) -> String {
        let letters = (0..6).map(|_| char::from(b'a' + self.dice.below(26) as u8));
        "Qz".chars().chain(letters).collect()
    }

    fn secret(&mut self) -> String {
        let word = self.word();
        self.secrets.push(word.to_lowercase());
        word
    }

    fn write_a_secret(&mut self) -> bool {
        let (list, field) = self.one_of(&[
            (Npcs, "segredo"),
            (Monsters, "fraqueza"),
            (Rumours, "verdade"),
            (Quests, "complicacao"),
            (Factions, "segredo"),
            (Cities, "plano"),
        ]);
        let (id, [secret, note]) = (self.some_id(list), [self.secret(), self.secret()]);
        self.update(
            list,
            &id,
            json!({ field: secret, "mestre": { "anotacoes": note } }),
        )
    }

    /// It is then mentioned in a public note, in each way that its name may be typed.
    fn hide_a_record(&mut self) -> bool {
        let list = self.one_of(&[&NAMED[..], &[Quests]].concat());
        let (id, given, family) = (self.some_id(list), self.secret(), self.secret());
        let name = format!("{given}é O'{family}");
        let key = if list == Quests { "titulo" } else { "nome" };
        let mut text = format!(
            "{}, [[{name}|them]] and {given}e O’{family}.",
            name.to_uppercase()
        );
        let mut title = format!("About {name}");
        if list == Npcs {
            text += &format!(" Ask {given}e, or the O'{family}s.");
            title = format!("About {given}e");
        }
        let fields = serde_json::from_value(json!({ "titulo": title, "texto": text })).unwrap();
        self.update(
            list,
            &id,
            json!({ key: name, "mestre": { "oculto": true } }),
        ) && self.apply(Edit::Add {
            list: Notes,
            fields,
        })
    }

    fn hide_a_field(&mut self) -> bool {
        let (list, field) = self.one_of(&[
            (Npcs, "papel"),
            (Npcs, "aparencia"),
            (Npcs, "objetivo_pessoal"),
            (Kingdoms, "recurso"),
            (Quests, "recompensa"),
            (Events, "descricao"),
            (Cities, "descricao"),
        ]);
        let (id, secret) = (self.some_id(list), self.secret());
        let Some(row) = self.world().row_of(list, &id) else {
            return false;
        };
        let hidden = [
            &self.world().record(list, row).marks().hidden_fields[..],
            &[field.into()],
        ]
        .concat();
        self.update(
            list,
            &id,
            json!({ field: secret, "mestre": { "campos_ocultos": hidden } }),
        )
    }

    fn rename(&mut self) -> bool {
        let list = self.one_of(&NAMED);
        let (id, new) = (self.some_id(list), self.word());
        let name = self.one_of(&[new, "Will".into(), "田中太郎".into()]);
        self.update(list, &id, json!({ "nome": name }))
    }

    fn recast(&mut self) -> bool {
        let (npc, city) = (self.some_id(Npcs), self.some_id(Cities));
        let (list, fields) = self.one_of(&[
            (Npcs, json!({ "genero": "feminino" })),
            (Npcs, json!({ "genero": "masculino" })),
            (Npcs, json!({ "cidade_id": city })),
            (Relations, json!({ "npc_b_id": npc })),
            (Quests, json!({ "contratante_id": npc })),
        ]);
        let id = self.some_id(list);
        self.update(list, &id, fields)
    }

    fn delete(&mut self) -> bool {
        let list = self.one_of(&[Npcs, Npcs, Places, Factions, Monsters]);
        let id = self.some_id(list);
        self.apply(Edit::Delete { list, id })
    }

    fn reveal(&mut self) -> bool {
        let list = self.one_of(Collection::ALL);
        let record = RecordId {
            list,
            id: self.some_id(list),
        };
        let want = Reveal::Field {
            record: RecordId {
                list: Npcs,
                id: self.some_id(Npcs),
            },
            field: "objetivo_pessoal".into(),
        };
        let town = Reveal::Towns(vec![self.some_id(Cities).into()]);
        let what = self.one_of(&[Reveal::Records(vec![record]), want, town, Reveal::All]);
        self.apply(Edit::Reveal { what })
    }

    fn export(&mut self) -> bool {
        let audience = self.one_of(&[
            Audience::GameMaster,
            Audience::GameMaster,
            Audience::Players,
        ]);
        let write = self.one_of(&[exchange::export::sheets, exchange::export::vault]);
        self.exports
            .push(write(&self.world().view(audience), lore()));
        true
    }

    /// Imports `files` twice, and says whether the first time changed anything.
    fn import(&mut self, files: &[exchange::File]) -> bool {
        let input = Input::from_files(files.into());
        let edit = |campaign: &Self| {
            let choices = Choices::default();
            let preview = preview(
                campaign.world(),
                lore(),
                &input,
                &choices,
                Language::English,
            )
            .unwrap();
            assert_eq!(preview.problems, [""; 0]);
            preview.edit
        };
        let has_changed = edit(self).is_some_and(|edit| self.apply(edit));
        assert_eq!(edit(self), None, "the second import changes something");
        has_changed
    }

    fn import_unedited(&mut self) -> bool {
        let files = self.dice.pick(&self.exports).cloned();
        files.is_some_and(|files| {
            assert!(!self.import(&files), "an unedited export changes something");
            true
        })
    }

    /// Edits a manner in the file, which then reaches its character or is kept as a conflict.
    fn import_edited(&mut self) -> bool {
        let Some(mut files) = self.dice.pick(&self.exports).cloned() else {
            return false;
        };
        let (id, word) = (self.some_id(Npcs), self.word());
        let manner = self.world().npcs.get(&id.into()).unwrap().manner.clone();
        for file in files.iter_mut().filter(|_| !manner.is_empty()) {
            let text = String::from_utf8_lossy(&file.bytes);
            file.bytes = text.replace(&manner, &format!("{manner} {word}")).into();
        }
        self.import(&files)
            && self
                .world()
                .npcs
                .iter()
                .any(|it| it.manner.ends_with(&word))
    }

    fn import_a_secret(&mut self) -> bool {
        let (name, look, want) = (self.word(), self.secret(), self.secret());
        let text = format!("Age:: 40\n\n%% Look:: {look} %%\n\n> [!secret]\n> Wants:: {want}\n");
        let path = format!("NPCs/{name}.md");
        self.import(&[exchange::File {
            path,
            bytes: text.into(),
        }])
    }

    fn advance(&mut self) -> bool {
        let turns = self.dice.between(1..=6);
        self.apply(Edit::Advance { turns })
    }

    fn resolve(&mut self) -> bool {
        let ending = self.one_of(&[Ending::Choice(0), Ending::Choice(1), Ending::Failed]);
        let quest = self.some_id(Quests).into();
        self.apply(Edit::Resolve { quest, ending })
    }

    fn fight(&mut self) -> bool {
        let (quest, world) = (self.some_id(Quests), self.world().clone());
        let encounter = Encounter::of(&world, world.quests.get(&quest.into()));
        let Ok(mut fight) = Fight::new(&world, &encounter) else {
            return false;
        };
        fight.finish();
        fight
            .record(&world, lore())
            .is_ok_and(|edit| self.apply(edit))
    }

    fn spend(&mut self) -> bool {
        let city = self.some_id(Cities);
        let (hero, to) = (self.some_id(Heroes), self.some_id(Heroes));
        let deed = self.one_of(&[
            PartyAction::Rest { city: city.clone() },
            PartyAction::Give {
                hero: hero.clone(),
                item: 0,
                to,
            },
            PartyAction::Sell {
                city,
                hero,
                item: 0,
            },
        ]);
        party::act(self.world(), lore(), &deed).is_ok_and(|done| self.apply(done.edit))
    }
}
