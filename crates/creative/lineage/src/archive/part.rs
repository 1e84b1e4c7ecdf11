//! The parts that twists are made of: pressures, answers and costs, read from `content/twists`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arcade::{Controls, Design};
use include_dir::{Dir, include_dir};
use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Room, Sketch, template};
use crate::{Engine, Entry, Host, Ruleset};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../content/twists");

pub(crate) static SHIPPED: LazyLock<Parts> = LazyLock::new(|| {
    let mut files: Vec<_> = FILES.files().collect();
    files.sort_by_key(|it| it.path());
    let texts = files.into_iter().filter_map(|it| it.contents_utf8());
    Parts::read(texts).expect("the shipped parts are checked by tests")
});

/// A text in English, and in Portuguese.
pub type Said = [String; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum Slot {
    /// What makes the old habits fail.
    #[default]
    Pressure,
    /// What the player can do about it.
    Answer,
    /// What sets the answer off, and makes its timing matter.
    Cost,
}

/// One part. `docs/contributing/twists.md` describes each field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    #[serde(skip)]
    pub slot: Slot,
    pub name: Said,
    /// What a game must have, as words such as `tap scrolling`. `a|b` is either.
    pub needs: String,
    /// Its type, as words that another part's `meets` can name.
    pub is: String,
    /// The types of pressure that an answer meets, or of answer that a cost suits.
    pub meets: String,
    /// Its sentence of the hint. For an answer that a cost sets off, only what the player does it for.
    pub says: Said,
    /// Declarations, and then rules.
    pub rules: String,
    /// Lines to add under `game`.
    pub settings: String,
    /// The Portuguese for its kinds and meters.
    pub nouns: BTreeMap<String, String>,
    /// The Portuguese for its labels.
    pub phrases: BTreeMap<String, String>,
    /// For a pressure: what `$threat` stands for.
    pub threat: String,
    /// For a puzzle's pressure: the levels in which it presses.
    pub levels: Vec<Sketch>,
    /// The rooms of its file, which its sketches can take in.
    #[serde(skip)]
    pub rooms: Vec<Room>,
    /// For a puzzle's part: `tile` and `mark` lines for the letters and sockets of a sketch.
    pub legend: String,
    /// For a puzzle's part: titles for new levels, each with its Portuguese.
    pub titles: BTreeMap<String, String>,
    /// For an answer: a meter that fills each time that it is used.
    pub pulse: String,
    /// For a cost: what `$use` stands for, as an event with any test.
    #[serde(rename = "use")]
    pub trigger: String,
    /// For a cost: what `$pay` stands for.
    pub pay: String,
    /// For a cost: what the player does, as the start of the answer's sentence.
    pub deed: Said,
    /// For a cost: a meter that two twists can share.
    pub resource: String,
    /// For a cost: whether a prize's feat fills that meter.
    pub earned: bool,
}

/// A prize of the archive whose feat can earn a cost's resource.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feat {
    pub prize: String,
    pub needs: String,
    pub says: Said,
}

#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub all: Vec<Part>,
    pub feats: Vec<Feat>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PartsFile {
    /// What each of its parts needs, unless it says otherwise.
    needs: String,
    pressure: Vec<Part>,
    answer: Vec<Part>,
    cost: Vec<Part>,
    feat: Vec<Feat>,
    room: Vec<Room>,
}

impl Parts {
    pub fn read<'a>(files: impl IntoIterator<Item = &'a str>) -> Result<Self, toml::de::Error> {
        let mut parts = Self::default();
        for text in files {
            let file: PartsFile = toml::from_str(text)?;
            let slots = [
                (Slot::Pressure, file.pressure),
                (Slot::Answer, file.answer),
                (Slot::Cost, file.cost),
            ];
            for (slot, own) in slots {
                for mut part in own {
                    part.slot = slot;
                    if !part.levels.is_empty() {
                        part.rooms.clone_from(&file.room);
                    }
                    if part.needs.is_empty() {
                        part.needs.clone_from(&file.needs);
                    }
                    parts.all.push(part);
                }
            }
            parts.feats.extend(file.feat);
        }
        Ok(parts)
    }

    pub fn find(&self, name: &str) -> Option<&Part> {
        self.all.iter().find(|it| it.name() == name)
    }

    pub fn in_slot(&self, slot: Slot) -> impl Iterator<Item = &Part> {
        self.all.iter().filter(move |it| it.slot == slot)
    }

    /// The Portuguese of everything that a twist can say, in the format of a phrasebook.
    pub(crate) fn phrasebook(&self) -> String {
        let line = |[english, portuguese]: &Said| format!("{english} = {portuguese}\n");
        let lines = |pairs: &BTreeMap<String, String>| -> String {
            pairs
                .iter()
                .map(|(english, portuguese)| format!("{english} = {portuguese}\n"))
                .collect()
        };
        let (mut phrases, mut nouns) = (String::new(), String::new());
        phrases.extend(self.feats.iter().map(|it| line(&it.says)));
        for part in &self.all {
            nouns += &(line(&part.name) + &lines(&part.nouns));
            phrases += &(line(&part.label()) + &lines(&part.phrases) + &lines(&part.titles));
            let [english, portuguese] = part.says.each_ref().map(|it| it.split_inclusive(". "));
            let sentences = english
                .zip(portuguese)
                .map(|(a, b)| [a, b].map(|it| it.trim().into()));
            phrases.extend(sentences.chain([part.deed.clone()]).map(|it| line(&it)));
        }
        format!("[phrases]\n{phrases}[nouns]\n{nouns}")
    }
}

impl Part {
    pub fn name(&self) -> &str {
        &self.name[0]
    }

    /// Its name as a button shows it.
    pub fn label(&self) -> Said {
        self.name
            .each_ref()
            .map(|it| rules::title_of(it.trim_end_matches(" (f)")))
    }

    pub fn host(&self) -> Host {
        match self.needs.split(' ').any(|it| it == "arena") {
            true => Host::Arena,
            false => Host::Arcade,
        }
    }

    /// Whether this answer meets a pressure, or this cost suits an answer.
    pub fn meets(&self, other: &Self) -> bool {
        other.is_any_of(&self.meets)
    }

    /// Whether one of these words is its name, or one of its types.
    pub fn is_any_of(&self, types: &str) -> bool {
        let mut types = types.split_whitespace();
        types.any(|wanted| {
            wanted == self.name() || self.is.split_whitespace().any(|it| it == wanted)
        })
    }

    /// Whether this answer leaves it to a cost to set it off.
    pub fn needs_cost(&self) -> bool {
        self.rules.contains("$use")
    }

    pub fn suits(&self, game: &Ruleset) -> bool {
        self.host() == game.host() && meets_needs(&self.needs, game)
    }

    /// The part as a mechanic of its own, with middling numbers and a stand-in for each other part.
    pub(super) fn entry(&self) -> Option<Entry> {
        let button = if self.host() == Host::Arena {
            "dash"
        } else {
            "switch"
        };
        let (text, ports) = match self.slot {
            Slot::Cost => (
                format!(
                    "meter answer up to 1 drains 1\n{}\non $use do $pay, set answer to 1",
                    self.rules
                ),
                [("use", &*self.trigger), ("pay", &*self.pay)],
            ),
            _ => (self.rules.clone(), [("use", button), ("pay", "")]),
        };
        let text = template::connect(&text, &ports);
        let text = template::connect(&text, &[("threat", "hazard"), ("button", button)]);
        let text = template::dial(&text, 0.5, &mut Dice::new(0));
        let hint = match self.slot {
            Slot::Answer if self.needs_cost() => {
                format!("Use {} to {}.", self.label()[0], self.says[0])
            }
            Slot::Cost => format!(
                "{} to answer. {}",
                self.deed[0].replace("$label", "Power"),
                self.says[0]
            ),
            _ => self.says[0].clone(),
        };
        let (declared, rules) = template::split(&text);
        let (host, name, hint) = (self.host().words().host, self.name(), hint.trim());
        let source = format!(
            "rules 1 for {host}\n{declared}\nmechanic {name}\nhint \"{hint}\"\n{rules}\nend"
        );
        let mut entry = Entry::read(&source)?;
        entry.part = Some((self.slot, self.needs.clone()));
        Some(entry)
    }
}

/// Whether a game has all that some `needs` name.
pub fn meets_needs(needs: &str, game: &Ruleset) -> bool {
    let has = |need: &str| match &game.engine {
        Engine::Arena(_) => need == "arena",
        Engine::Arcade(design) => has_trait(design, need),
    };
    needs
        .split_whitespace()
        .all(|either| either.split('|').any(has))
}

fn has_trait(game: &Design, name: &str) -> bool {
    let shots = game
        .document
        .kinds
        .iter()
        .filter(|it| it.roles.iter().any(|it| it.text == "shot"));
    let mut bounces = shots.map(|it| it.settings.iter().any(|it| it.name.text == "bounces"));
    match name {
        "tap" => game.controls == Controls::Tap,
        "steer" => game.controls == Controls::Steer,
        "slide" => game.controls == Controls::Slide,
        "walk" => game.controls == Controls::Walk,
        "point" => game.controls == Controls::Point,
        "draw" => game.controls == Controls::Draw,
        "puzzle" => game.is_puzzle,
        "scrolling" => game.setting("scroll").is_some_and(|it| it.number(0) > 0.0),
        // The game's first kind of shot decides, since a twist may add others.
        "bouncing" => bounces.next() == Some(true),
        "shooting" => bounces.next() == Some(false),
        "catching" => bounces.next().is_none(),
        _ => false,
    }
}
