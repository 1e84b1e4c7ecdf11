//! A fight in words and figures, for a page or a terminal.

use serde::Serialize;
use ts_rs::TS;

use world::model::{Monster, Working};
use world::{Lore, World};

use super::{Fight, LogEvent, Outcome};
use crate::{WORDS, say};

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Report {
    /// The heroes, and then the foes.
    pub fighters: Vec<FighterStatus>,
    /// What is said before the first round.
    pub opening: Vec<String>,
    pub rounds: Vec<Vec<Line>>,
    pub outcome: Option<Outcome>,
    /// Once it is over: how it went, and then each thing that the party gains.
    pub aftermath: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct FighterStatus {
    pub name: String,
    pub is_hero: bool,
    pub is_up: bool,
    /// Health and energy are each `[left, maximum]`.
    pub health: [i32; 2],
    pub energy: [u32; 2],
    pub states: Vec<String>,
    pub moves: Vec<Choice>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(rename = "Move", export_to = "party/")]
pub struct Choice {
    pub name: String,
    pub summary: String,
    pub usable: bool,
    pub aim: Aim,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "party/")]
pub enum Aim {
    Foe,
    Hero,
    All,
}

/// One fighter's action, with all that came of it.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "party/")]
pub struct Line {
    pub text: String,
    /// The dice behind it, where there was one throw.
    pub roll: String,
    pub by_hero: bool,
    /// Whether someone fell, or a 20 was thrown.
    pub decisive: bool,
}

impl Fight<'_> {
    /// Describes the fight so far. The aftermath is what recording it in the world `now` would
    /// bring.
    pub fn report(&self, now: &World, lore: &Lore) -> Report {
        Report {
            fighters: (0..self.fighters.len())
                .map(|who| self.status_of(who, lore))
                .collect(),
            opening: self.opening(),
            rounds: self.lines(),
            outcome: self.outcome,
            aftermath: self
                .aftermath(now, lore)
                .map(|it| it.told)
                .unwrap_or_default(),
        }
    }

    fn opening(&self) -> Vec<String> {
        let foes = self.fighters.iter().filter_map(|fighter| fighter.monster);
        let template = WORDS.word(self.world.language(), "weakness");
        let mut foes: Vec<_> = foes.collect();
        foes.dedup_by_key(|monster| &monster.id);
        let told = |monster: &&Monster| {
            let (name, none) = ((&*monster.article, &*monster.name), ("", ""));
            let is_known = self.encounter.weakness && !monster.weakness.is_empty();
            let weakness =
                is_known.then(|| filled(template, [none, name, ("", &monster.weakness), none]));
            let look = Some(&monster.description).filter(|it| !it.is_empty());
            look.map(|look| format!("{}. {look}", monster.name))
                .into_iter()
                .chain(weakness)
        };
        foes.iter().flat_map(told).collect()
    }

    fn status_of(&self, who: usize, lore: &Lore) -> FighterStatus {
        let (fighter, language) = (&self.fighters[who], self.world.language());
        let is_on = fighter.is_up() && self.outcome.is_none();
        let states = [
            ("state_chief", fighter.chief),
            ("state_down", fighter.health == 0),
            ("state_fled", fighter.fled),
            ("state_stunned", is_on && fighter.stunned),
            ("state_poisoned", is_on && fighter.poison.1 > 0),
            ("state_raging", is_on && fighter.is_raging()),
            (
                "state_warded",
                is_on && fighter.is_hero() && self.ward.1 > self.rounds(),
            ),
            (
                "state_blessed",
                is_on && fighter.is_hero() && self.blessing.1 > self.rounds(),
            ),
        ];
        let choice = |it: &super::fighter::Move| Choice {
            name: it.asset.name.clone(),
            summary: it.asset.summary(lore, language),
            usable: fighter.can_use(it),
            aim: match it.asset.effect {
                Working::Heal => Aim::Hero,
                Working::Blast | Working::Mend | Working::Ward | Working::Bless => Aim::All,
                _ => Aim::Foe,
            },
        };
        FighterStatus {
            name: fighter.name.clone(),
            is_hero: fighter.is_hero(),
            is_up: fighter.is_up(),
            health: [fighter.health, fighter.max_health],
            energy: [fighter.energy, fighter.hero.map_or(0, |hero| hero.energy)],
            states: (states.iter().filter(|state| state.1))
                .map(|state| say(language, state.0, &[]))
                .collect(),
            moves: fighter.moves.iter().map(choice).collect(),
        }
    }

    pub(crate) fn lines(&self) -> Vec<Vec<Line>> {
        let language = self.world.language();
        // Each key's wordings take turns, which needs no dice and never repeats one at once.
        let mut described = std::collections::BTreeSet::new();
        let mut said = std::collections::BTreeMap::new();
        let mut sentence = |event: &LogEvent| {
            let turn = said
                .entry(event.key)
                .or_insert(self.encounter.seed as usize % 12);
            let wordings: Vec<&str> = WORDS.word(language, event.key).split('|').collect();
            *turn += 1;
            let named = |who: usize| (self.fighters[who].article, &*self.fighters[who].name);
            let with = event.with.unwrap_or(WORDS.word(language, "fists"));
            let amount = event.amount.to_string();
            let values = [
                named(event.actor),
                named(event.target),
                ("", with),
                ("", &amount),
            ];
            let text = filled(wordings[*turn % wordings.len()], values);
            match !event.description.is_empty() && described.insert(event.description.to_owned()) {
                true => format!("{text} {}", event.description),
                false => text,
            }
        };
        let mut line = |events: &[LogEvent]| {
            let throws: Vec<[i32; 3]> = events.iter().filter_map(|event| event.roll).collect();
            let is_decisive = |event: &LogEvent| {
                matches!(
                    event.key,
                    "critical" | "and_critical" | "and_falls" | "and_slain"
                )
            };
            // What strikes many at once is told in the fewest words.
            let told = events.iter().filter_map(|&event| match event.key {
                _ if throws.len() < 2 => Some(event),
                "and_hurt" | "and_grazed" => Some(LogEvent {
                    key: "and_swept",
                    ..event
                }),
                "and_rages" => None,
                _ => Some(event),
            });
            Line {
                text: told
                    .map(|event| sentence(&event))
                    .collect::<Vec<_>>()
                    .join(" "),
                roll: match throws[..] {
                    [[die, bonus, defence]] => {
                        say(language, "roll", &[&die, &format!("{bonus:+}"), &defence])
                    }
                    _ => String::new(),
                },
                by_hero: self.fighters[events[0].actor].is_hero(),
                decisive: events.iter().any(is_decisive),
            }
        };
        let round = |events: &Vec<LogEvent>| {
            let actions = events.chunk_by(|_, next| next.key.starts_with("and_"));
            actions.map(&mut line).collect()
        };
        self.rounds.iter().map(round).collect()
    }
}

/// Portuguese joins these prepositions to the article that follows.
const CONTRACTIONS: [(&str, &str); 3] = [(" de ", " d"), (" em ", " n"), (" por ", " pel")];

/// Fills `{a}`, `{t}`, `{w}` and `{n}`, each with an article and a name. It takes one pass, so a
/// name that looks like a slot stays a name.
fn filled(template: &str, values: [(&str, &str); 4]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let (slot, rest) = piece.split_once('}').unwrap_or(("", piece));
        let (article, name) = "atwn".find(slot).map_or(("", ""), |slot| values[slot]);
        if let Some(first) = article.chars().next() {
            let joined = CONTRACTIONS.iter().find(|it| text.ends_with(it.0));
            if let Some((apart, together)) = joined {
                text.replace_range(text.len() - apart.len().., together);
            }
            match text.is_empty() {
                true => text.extend(first.to_uppercase().chain(article.chars().skip(1))),
                false => text += article,
            }
            text += " ";
        }
        text = text + name + rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::filled;

    #[test]
    fn an_article_opens_a_sentence_or_joins_its_preposition() {
        let values = [("a", "Serpe"), ("o", "Ogro {n}"), ("", "lança"), ("", "7")];
        let told = filled("{a} se esquiva de {t} em {w}: {n}.", values);
        assert_eq!(told, "A Serpe se esquiva do Ogro {n} em lança: 7.");
    }
}
