//! What a fight leaves behind: wounds, experience, loot, and an event on the timeline.

use dice::Dice;
use serde_json::json;
use world::model::*;
use world::{Edit, Lore, Put, Refusal};

use crate::arsenal::{ARSENAL, Ware};
use crate::fight::Fighter;
use crate::heroes::{self, Held, LAST_LEVEL};
use crate::{Fight, Outcome, WORDS, listed, say};

/// A chief is worth so many of its kind.
const CHIEF: u32 = 4;
/// Experience is reckoned for a party of this size.
const USUAL_PARTY: u32 = 4;

pub struct Aftermath {
    heroes: Vec<Hero>,
    coins: u32,
    title: String,
    /// How it went, and then each gain.
    pub told: Vec<String>,
}

impl Fight<'_> {
    pub(crate) fn aftermath(&self, lore: &Lore) -> Option<Aftermath> {
        let (outcome, language) = (self.outcome()?, self.world.language());
        let mut heroes: Vec<Hero> = self.fighters.iter().filter_map(worn).collect();
        let (title, story) = self.story(outcome);
        let (mut told, mut coins) = (vec![story], 0);
        let beaten = self
            .fighters
            .iter()
            .filter(|it| !it.is_hero() && !it.is_up());
        let level = |foe: &Fighter| foe.level.min(100) as u32;
        let weight = |foe: &Fighter| level(foe) * if foe.chief { CHIEF } else { 1 };
        let is_spent = self.quest().is_some_and(|it| it.beaten || !it.is_open());
        told.extend(is_spent.then(|| say(language, "spoil_none", &[])));
        let worth: u32 = beaten.clone().filter(|_| !is_spent).map(weight).sum();
        if outcome == Outcome::Won && !is_spent {
            let mut dice = self.dice.stream("loot");
            coins = worth * dice.between(3..=7);
            told.push(say(language, "spoil_coins", &[&coins]));
            let tier = (beaten.map(level).max().unwrap_or(1) / 3 + 1).min(5);
            for find in loot(tier, &mut dice).map(|ware| ware.asset(language)) {
                let summary = Held::of(&find, lore, language).summary;
                let hero = finder(&mut heroes, &find)?;
                told.push(say(
                    language,
                    "spoil_item",
                    &[&hero.name, &find.name, &summary],
                ));
                hero.items.push(find);
            }
        }
        let each = worth * 10 * USUAL_PARTY / heroes.len() as u32;
        told.extend((each > 0).then(|| say(language, "spoil_experience", &[&each])));
        for hero in &mut heroes {
            hero.experience = hero.experience.saturating_add(each);
            while hero.level < LAST_LEVEL && hero.experience >= heroes::next_level_at(hero.level) {
                hero.experience -= heroes::next_level_at(hero.level);
                told.extend(heroes::promote(hero, language));
            }
        }
        Some(Aftermath {
            heroes,
            coins,
            title,
            told,
        })
    }

    fn quest(&self) -> Option<&Quest> {
        self.world.quests.get(&self.encounter.quest.clone()?.into())
    }

    fn story(&self, outcome: Outcome) -> (String, String) {
        let language = self.world.language();
        let band = |band: &crate::Band| {
            let Monster { name, article, .. } =
                self.world.monsters.get(&band.monster.clone().into())?;
            match band.count {
                0 => None,
                1 => Some(format!("{article} {name}").trim_start().to_owned()),
                count => Some(format!("{name} (×{count})")),
            }
        };
        let foes: Vec<String> = self.encounter.foes.iter().filter_map(band).collect();
        let heroes = self.fighters.iter().filter(|fighter| fighter.is_hero());
        let names: Vec<String> = heroes.clone().map(|hero| hero.name.clone()).collect();
        let down = heroes.clone().filter(|hero| !hero.is_up());
        let down: Vec<String> = down.map(|hero| hero.name.clone()).collect();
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
            story.extend(best.map(|hero| say(language, "told_best", &[&hero.name])));
            story.extend(
                (!down.is_empty()).then(|| say(language, "told_down", &[&listed(language, &down)])),
            );
        }
        let title = say(language, &format!("title_{ending}"), &[&foes]);
        (title, story.join(" "))
    }

    /// The edit that puts a finished fight on record. Its log goes into the event's notes, which
    /// players never see. The quest stays open, for the table to choose its ending.
    pub fn record(&self, lore: &Lore) -> Result<Edit, Refusal> {
        let after = self.aftermath(lore);
        let after = after.ok_or_else(|| WORDS.refusal("unfinished", &[]))?;
        let (world, mut log) = (self.world, String::new());
        for (number, lines) in (1..).zip(self.lines()) {
            log += &format!("### {}\n\n", say(world.language(), "round", &[&number]));
            lines
                .iter()
                .for_each(|line| log += &format!("- {}\n", line.text));
            log += "\n";
        }
        let quest = self.quest();
        let mut foes = self.fighters.iter().filter_map(|fighter| fighter.monster);
        let event = json!({
            "tipo": EventKind::Threat,
            "titulo": after.title,
            "descricao": after.told[0],
            "impacto": after.told[1..].join(" "),
            "cidade_id": quest.map(|quest| &quest.city),
            "missao_id": quest.map(|quest| &quest.id),
            "duracao_turnos": 0,
            "mestre": { "anotacoes": log.trim_end(), "oculto": foes.any(|it| it.marks.hidden) },
        });
        let put = |list, id: String, fields: serde_json::Value| Put {
            list,
            id,
            fields: fields.as_object().cloned().unwrap_or_default(),
        };
        let mut records: Vec<Put> = after.heroes.iter().map(heroes::put).collect();
        if let Some(quest) = quest.filter(|it| !it.marks.locked) {
            let state = match &quest.state {
                QuestState::Available => &QuestState::Taken,
                state => state,
            };
            let beaten = quest.beaten || self.outcome() == Some(Outcome::Won);
            let fields = json!({ "estado": state, "vencida": beaten });
            records.push(put(Collection::Quests, quest.id.to_string(), fields));
        }
        records.push(put(Collection::Events, String::new(), event));
        Ok(Edit::Put {
            records,
            party: Some(Party {
                coins: world.party.coins.saturating_add(after.coins),
                fights: world.party.fights.saturating_add(1),
                ..world.party.clone()
            }),
        })
    }
}

/// A hero as the fight left them. Nobody dies: whoever fell comes round with one point of health.
fn worn(fighter: &Fighter) -> Option<Hero> {
    let mut hero = fighter.hero?.clone();
    hero.wounds = (fighter.most - fighter.health.max(1)) as u32;
    hero.fatigue = hero.energy - fighter.energy;
    let spent = fighter.moves.iter().rev().filter(|it| it.spent);
    for item in spent.filter_map(|it| it.item) {
        hero.items.remove(item);
    }
    Some(hero)
}

/// Each kind of find has its own chance, and comes from this tier or the next.
fn loot(tier: u32, dice: &mut Dice) -> impl Iterator<Item = &'static Ware> {
    use AssetKind::*;
    let kinds: [(&[AssetKind], f32, u32); 3] = [
        (&[Treasure], 0.7, 0),
        (&[Consumable], 0.6, 0),
        (&[Weapon, Armour, Charm], 0.35, 1),
    ];
    let finds = kinds.map(|(kinds, chance, above)| {
        let tier = (tier + above).min(5);
        let fits = |ware: &Ware| f32::from(kinds.contains(&ware.kind) && ware.tier == tier);
        let find = dice.pick_weighted(&ARSENAL.ware, fits);
        find.filter(|_| dice.chance(chance))
    });
    finds.into_iter().flatten()
}

/// Equipment goes to whoever gains most by it, and the rest to whoever carries least.
fn finder<'h>(heroes: &'h mut [Hero], find: &Asset) -> Option<&'h mut Hero> {
    let is_gear = !matches!(find.kind, AssetKind::Treasure | AssetKind::Consumable);
    heroes.iter_mut().min_by_key(|hero| {
        let own = heroes::best(hero, &find.kind).filter(|_| is_gear);
        let own = own.map_or(0, |item| heroes::merit(&hero.items[item]));
        let is_caster = heroes::calling(&hero.template).is_ok_and(|it| !it.martial);
        let gains = is_gear && own < heroes::merit(find);
        (!gains, is_gear && is_caster, own, hero.items.len())
    })
}
