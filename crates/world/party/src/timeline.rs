//! A finished fight as one edit of the world: its event, its quest and its spoils.

use serde_json::json;
use world::model::*;
use world::{Edit, Lore, Put, Refusal};

use crate::fight::Fighter;
use crate::{Fight, Outcome, WORDS, heroes, listed, say};

impl Fight<'_> {
    /// The edit that puts a finished fight on record in the world as it is `now`. The quest stays
    /// open, for the table to choose its ending.
    pub fn record(&self, now: &World, lore: &Lore) -> Result<Edit, Refusal> {
        let digest = self.encounter.digest(self.world);
        if now.seed() != self.world.seed() {
            return Err(WORDS.refusal("other_world", &[]));
        }
        if now.party.recorded.contains(&digest) {
            return Err(WORDS.refusal("recorded", &[]));
        }
        let after = self.aftermath(now, lore);
        let mut after = after.ok_or_else(|| WORDS.refusal("unfinished", &[]))?;
        after.party.fights = after.party.fights.saturating_add(1);
        after.party.recorded.push(digest);

        let quest = self.encounter.quest_in(now);
        let changed = (after.heroes.iter()).filter(|it| now.heroes.get(&it.id) != Some(it));
        let mut records: Vec<Put> = changed.map(heroes::put).collect();
        if let Some(quest) = quest.filter(|it| !it.marks.locked) {
            let state = match &quest.state {
                QuestState::Available => &QuestState::Taken,
                state => state,
            };
            let fields = json!({ "estado": state, "vencida": quest.beaten || after.has_won_quest });
            records.push(put(Collection::Quests, quest.id.as_ref(), fields));
        }
        let event = json!({
            "tipo": EventKind::Threat,
            "titulo": after.title,
            "descricao": after.told[0],
            "impacto": after.told[1..].join(" "),
            "cidade_id": quest.map(|quest| &quest.city),
            "missao_id": quest.map(|quest| &quest.id),
            "duracao_turnos": 0,
            "mestre": self.event_marks(now),
        });
        records.push(put(Collection::Events, "", event));
        Ok(Edit::Fight {
            records,
            party: after.party,
            quest: quest.map(|quest| quest.id.clone()),
            monsters: self.encounter.monsters(),
        })
    }

    /// The marks of the fight's event. Players know the event, unless it would tell them something
    /// hidden. The log, with its dice and weaknesses, goes into the notes, which players never see.
    fn event_marks(&self, now: &World) -> Marks {
        let mut marks = Marks {
            revealed: Some(true),
            notes: self.log(),
            ..Marks::default()
        };
        let mut hides_gains = false;
        for fighter in &self.fighters {
            // For a fighter who was deleted meanwhile, the marks from the start of the fight are
            // used.
            let is_nameless = |marks: &Marks| marks.hidden || marks.hides("nome");
            if let Some(start) = fighter.monster {
                marks.hidden |= match now.monsters.get(&start.id) {
                    Some(monster) => monster.marks.hidden,
                    None => is_nameless(&start.marks),
                };
            }
            if let Some(start) = fighter.hero {
                match now.heroes.get(&start.id).map(|hero| &hero.marks) {
                    Some(own) => hides_gains |= own.hidden || !own.hidden_fields.is_empty(),
                    None => marks.hidden |= is_nameless(&start.marks),
                }
            }
        }
        if hides_gains {
            marks.hidden_fields.push("impacto".into());
        }
        if (self.encounter.quest_in(now)).is_some_and(|quest| quest.marks.hides("ameaca")) {
            marks.hidden_fields.push("missao_id".into());
        }
        marks
    }

    fn log(&self) -> String {
        let mut log = String::new();
        for (number, lines) in (1..).zip(self.lines()) {
            log += &format!(
                "### {}\n\n",
                say(self.world.language(), "round", &[&number])
            );
            for line in lines {
                log += &format!("- {}\n", line.text);
            }
            log += "\n";
        }
        log.trim_end().into()
    }

    /// The title and the account of its event. Everyone goes by the name that they have `now`.
    pub(crate) fn story(&self, now: &World, outcome: Outcome) -> (String, String) {
        let language = self.world.language();
        let band = |band: &crate::FoeGroup| {
            let id = band.monster.clone().into();
            let Monster { name, article, .. } =
                now.monsters.get(&id).or(self.world.monsters.get(&id))?;
            match band.count {
                0 => None,
                1 => Some(format!("{article} {name}").trim_start().to_owned()),
                count => Some(format!("{name} (×{count})")),
            }
        };
        let foes: Vec<String> = self.encounter.foes.iter().filter_map(band).collect();
        let heroes = self.fighters.iter().filter(|fighter| fighter.is_hero());
        let name = |fighter: &Fighter| {
            let hero = fighter.hero.and_then(|start| now.heroes.get(&start.id));
            hero.map_or(&fighter.name, |hero| &hero.name).clone()
        };
        let names: Vec<String> = heroes.clone().map(name).collect();
        let down = heroes.clone().filter(|hero| !hero.is_up());
        let down: Vec<String> = down.map(name).collect();
        let ending = ["won", "lost", "fled"][outcome as usize];
        let length = if self.rounds() == 1 {
            "one_round"
        } else {
            "rounds"
        };
        let (foes, length) = (
            listed(language, &foes),
            say(language, length, &[&self.rounds()]),
        );
        let key = format!(
            "told_{}{ending}",
            if names.len() == 1 { "alone_" } else { "" }
        );
        let mut story = vec![say(
            language,
            &key,
            &[&listed(language, &names), &foes, &length],
        )];
        if outcome != Outcome::Lost && names.len() > 1 {
            let best = heroes
                .max_by_key(|hero| hero.dealt)
                .filter(|it| it.dealt > 0);
            story.extend(best.map(|hero| say(language, "told_best", &[&name(hero)])));
            story.extend(
                (!down.is_empty()).then(|| say(language, "told_down", &[&listed(language, &down)])),
            );
        }
        let title = say(language, &format!("title_{ending}"), &[&foes]);
        (title, story.join(" "))
    }
}

fn put(list: Collection, id: &str, fields: serde_json::Value) -> Put {
    Put {
        list,
        id: id.into(),
        fields: fields.as_object().cloned().unwrap_or_default(),
    }
}
