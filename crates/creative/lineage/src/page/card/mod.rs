//! One mechanic on one page, for a designer to build into a game of their own: its rule in words and
//! in pseudocode, its numbers, its evidence, and a bot's play to make a film of.

mod glossary;
mod pseudocode;
mod steps;

use rules::syntax::{self, Document};
use rules::{ROLES, title_of};
use serde::Serialize;
use ts_rs::TS;

use self::glossary::Glossary;
use self::pseudocode::{TunedNumber, Writer};
use super::cartridge::{self, Cartridge};
use super::film::Film;
use super::footage;
use crate::language::LocalisedText;
use crate::replay::Replay;
use crate::taste::as_name;
use crate::{Cause, Engine, Evidence, Mechanic, Play, Refusal, Ruleset, Version};

/// The file in the site's `studio` folder that a card is written into.
pub const TEMPLATE: &str = "card.template";
const OPENING: &str = r#"<script type="application/json" id="card">"#;

#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Card {
    pub name: String,
    game: String,
    version: u32,
    /// The version that brought the mechanic, in which it was measured and filmed.
    since: u32,
    /// Whether its rules differ from those that were measured.
    edited: bool,
    evidence: Option<Evidence>,
    /// How bots played that version, which says which judge measured it.
    play: Option<Play>,
    en: CardTexts,
    pt: CardTexts,
    footage: Footage,
}

#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct CardTexts {
    title: String,
    hint: String,
    /// The game's own description, and the scale of its world.
    setting: String,
    /// The title and hint of each mechanic that it is wired into.
    builds_on: Vec<(String, String)>,
    /// The pseudocode of the things and numbers that it needs.
    set_up: Vec<String>,
    steps: Vec<CardStep>,
    numbers: Vec<TunedNumber>,
}

/// One rule. Its words are empty if it is only bookkeeping.
#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct CardStep {
    words: String,
    code: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(tag = "host", rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
enum Footage {
    Arcade {
        game: Box<Cartridge>,
        replay: Replay,
        /// The mechanic's index in the game.
        mechanic: usize,
        /// The game's index of each of the mechanic's rules.
        rules: Vec<usize>,
    },
    Arena {
        film: Film,
        /// The mechanic's index in the mod.
        mechanic: usize,
        /// The name and size of each meter, or null for a hidden one.
        meters: Vec<Option<(LocalisedText, f32)>>,
    },
}

/// The version's mechanic of that name or title, or with none given its newest.
pub fn choose<'a>(version: &'a Version, typed: Option<&str>) -> Result<&'a Mechanic, Refusal> {
    let id = &version.id;
    if version.is_free_form() {
        return Err(Cause::BadOrder.because(format!(
            "{id} is a free-form game, and a card is made from rules. Export the game instead."
        )));
    }
    let evolved = version.mechanics.iter().filter(|it| it.since > 1);
    let found = match typed {
        Some(typed) => version.mechanic(&as_name(typed)),
        None => evolved.max_by_key(|it| it.since),
    };
    found.ok_or_else(|| {
        let names: Vec<_> = version
            .mechanics
            .iter()
            .map(|it| it.name.as_str())
            .collect();
        let lack = typed.map_or("evolved mechanic".into(), |it| format!("mechanic {it:?}"));
        Cause::NoSuchMechanic.because(match names.is_empty() {
            true => format!("{id} has no {lack}. Choose a later version."),
            false => format!("{id} has no {lack}. Name one of: {}.", names.join(", ")),
        })
    })
}

fn index_of(document: &Document, name: &str) -> Result<usize, Refusal> {
    let index = (document.mechanics.iter()).position(|it| it.name.text == name);
    index.ok_or_else(|| {
        let title = title_of(name);
        Cause::DamagedFile.because(format!(
            "the lineage is damaged: {title} is not in its rules."
        ))
    })
}

impl Card {
    /// `origin` is the version that brought the mechanic, which may be `version` itself.
    pub fn of(version: &Version, origin: &Version, name: &str) -> Result<Self, Refusal> {
        let (game, measured) = (
            Ruleset::read(&version.source)?,
            Ruleset::read(&origin.source)?,
        );
        let index = index_of(&game.document, name)?;
        let first_index = index_of(&measured.document, name)?;
        let evidence = (origin.judgement.evidence.iter()).find(|it| it.mechanic == name);
        let replay = evidence.and_then(|it| it.replay.as_ref());
        let texts = |is_portuguese| {
            let glossary = Glossary {
                host: game.host(),
                is_portuguese,
            };
            CardTexts::of(&game, index, &origin.plan.recombine, glossary)
        };
        let footage = match &measured.engine {
            Engine::Arcade(design) => {
                let rules = design.document.rules().enumerate();
                Footage::Arcade {
                    game: Box::new(cartridge::of(design, &origin.source, Some(origin))),
                    replay: footage::replay_to_show(design, replay),
                    mechanic: first_index,
                    rules: (rules.filter(|it| it.1.0 == first_index).map(|it| it.0)).collect(),
                }
            }
            Engine::Arena(modded) => Footage::Arena {
                film: Film::of(modded, replay),
                mechanic: first_index,
                meters: super::mod_page::meters_of(modded.document()),
            },
        };
        Ok(Self {
            name: name.into(),
            game: game.document.title.clone(),
            version: version.number,
            since: origin.number,
            edited: game.document.extract(index) != measured.document.extract(first_index),
            evidence: evidence.cloned(),
            play: origin.judgement.play.clone(),
            en: texts(false),
            pt: texts(true),
            footage,
        })
    }

    /// The card as one HTML file. `template` is the built page that [`TEMPLATE`] names.
    pub fn write(&self, template: &str) -> String {
        let json = serde_json::to_string(self).expect("a card has only text keys");
        super::with_data(template, OPENING, &json)
    }
}

impl CardTexts {
    fn of(game: &Ruleset, index: usize, partners: &[String], glossary: Glossary) -> Self {
        let (document, mechanic) = (&game.document, &game.document.mechanics[index]);
        let describe = |it: &syntax::Mechanic| {
            glossary.with_book(|book| {
                (
                    book.title(&it.name.text),
                    book.describe(document, it, game.words()),
                )
            })
        };
        let mut writer = Writer::new(document, glossary);
        let set_up = set_up(&mut writer, document, index);
        let steps = mechanic.rules.iter().map(|rule| CardStep {
            words: steps::in_words(document, rule, glossary),
            code: writer.rule(rule),
        });
        let steps = steps.collect();
        let (title, hint) = describe(mechanic);
        let partners = partners.iter().filter_map(|it| document.mechanic(it));
        Self {
            title,
            hint,
            setting: setting(game, glossary),
            builds_on: partners.map(describe).collect(),
            set_up,
            steps,
            numbers: writer.numbers,
        }
    }
}

/// Declares each kind that this mechanic is the first to name, and the roles and meters that it names.
fn set_up(writer: &mut Writer, document: &Document, index: usize) -> Vec<String> {
    let named_by = |mechanics: &[syntax::Mechanic]| -> Vec<String> {
        let rules = mechanics.iter().flat_map(|it| &it.rules);
        rules.flat_map(|it| it.mentions()).collect()
    };
    let earlier = named_by(&document.mechanics[..index]);
    let own = named_by(&document.mechanics[index..=index]);
    let mut lines = Vec::new();
    for kind in &document.kinds {
        let is_player = kind.roles[0].text == "avatar";
        if own.contains(&kind.name.text) && !earlier.contains(&kind.name.text) && !is_player {
            lines.push(writer.kind(kind));
        }
    }
    let roles = ROLES.iter().filter(|role| own.iter().any(|it| it == *role));
    lines.extend(roles.filter_map(|it| writer.role(it)));
    let meters = document
        .meters
        .iter()
        .filter(|it| own.contains(&it.name.text));
    lines.extend(meters.map(|it| writer.meter(it)));
    lines
}

/// What the game is, and the sizes and speeds that give the card's numbers their scale.
fn setting(game: &Ruleset, glossary: Glossary) -> String {
    let say = |key: &str, value: f32| glossary.say(key, &[&glossary.figure(value)]);
    let Engine::Arcade(design) = &game.engine else {
        return say("world", 2.0 * arena::table().arena.limit);
    };
    let [width, height] = design.size.to_array().map(|it| glossary.figure(it));
    let mut sentences = vec![
        glossary.with_book(|book| book.text(&game.document, &design.about, game.words())),
        glossary.say("world", &[&width, &height]),
    ];
    for name in ["gravity", "scroll"] {
        let value = design
            .setting(name)
            .map(|it| it.number(0))
            .filter(|it| *it != 0.0);
        sentences.extend(value.map(|it| say(&format!("world.{name}"), it)));
    }
    let start = arcade::Arcade::new(design, 0);
    sentences.extend(
        start
            .avatar()
            .map(|it| say("world.player", 2.0 * it.half.x)),
    );
    sentences.join(" ").trim().into()
}
