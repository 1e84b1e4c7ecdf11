//! The content that worlds are written from: TOML files in both languages, which users can extend.

mod conditions;
mod deck;
mod definitions;
mod effects;
mod grammar;
mod joining;
mod keywords;
mod lenient;
mod narrator;
mod parts;
mod premise;
mod quest_rules;
mod schemes;
mod setting;
mod slots;
mod species;
mod syntax;
mod world_files;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

pub(crate) use self::premise::MOST_OF_EACH;
pub use self::premise::{PremiseChoice, PremiseChoices};
pub use self::{conditions::Needs, narrator::Narrator, parts::Parts, syntax::Text};
pub(crate) use self::{conditions::*, deck::*, definitions::*, effects::*, grammar::*};
pub(crate) use self::{joining::*, narrator::*, quest_rules::*, slots::*, species::*, syntax::*};
pub(crate) use self::{keywords::*, schemes::*, setting::*};
use crate::model::{Language, LoreFile, fold};

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../../content/lore/", $name)))),*]
    };
}

static BUILT_IN: LazyLock<Lore> = LazyLock::new(|| {
    let files = built_in!(
        "cultures.toml",
        "kingdoms.toml",
        "cities.toml",
        "places.toml",
        "trades.toml",
        "people.toml",
        "motives.toml",
        "relations.toml",
        "monsters.toml",
        "factions.toml",
        "rumours.toml",
        "events.toml",
        "quests.toml",
        "mysteries.toml",
        "heists.toml",
        "escorts.toml",
        "negotiations.toml",
        "intrigues.toml",
        "parts.toml",
        "campaign.toml",
        "articles.toml",
        "fill.toml",
        "faction-moves.toml",
        "memory.toml",
        "schemes/greed.toml",
        "schemes/power.toml",
        "schemes/wonders.toml",
        "schemes/grudges.toml",
        "schemes/ploys.toml",
        "schemes/endings.toml",
        "schemes/reprisals.toml",
        "schemes/threat.toml",
        "schemes/gods.toml",
        "setting/gods.toml",
        "setting/god-events.toml",
        "setting/peoples.toml",
        "setting/realms.toml",
        "setting/tones.toml",
        "setting/livelihoods.toml",
        "setting/threats.toml",
        "setting/words.toml",
        "words.toml"
    );
    let lore = Lore::default().extended(files);
    Lore {
        files: Vec::new(),
        own_parts: Parts::default(),
        ..lore.unwrap_or_else(|error| panic!("built-in lore: {error}"))
    }
});

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct LoreError {
    file: String,
    cause: String,
}

/// Why something cannot be done and what to do instead, in both languages.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.said(Language::English))]
pub struct Refusal([String; 2]);

impl Refusal {
    pub fn said(&self, language: Language) -> &str {
        &self.0[language as usize]
    }
}

macro_rules! lore {
    ($($list:ident: $entry:ty),*) => {
        /// Everything that generation and turns draw from.
        #[derive(Clone, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Lore {
            version: Option<u32>,
            $(pub(crate) $list: Vec<$entry>,)*
            words: BTreeMap<String, [String; 2]>,
            parts: Parts,
            /// The user's own lore files. A world keeps a copy of them once they have been used in
            /// it.
            #[serde(skip)]
            files: Vec<LoreFile>,
            /// The parts of those files alone.
            #[serde(skip)]
            own_parts: Parts,
        }

        impl Lore {
            fn append(&mut self, more: Self) {
                let hooks = more.quest.iter().flat_map(|it| &it.hook);
                self.want.extend(hooks.filter_map(|it| it.want.clone()));
                $(self.$list.extend(more.$list);)*
                self.words.extend(more.words);
                self.own_parts.append(more.parts.clone());
                self.parts.append(more.parts);
            }
        }
    };
}

lore! {
    culture: Culture, government: Government, biome: BiomeWords, region: RegionName,
    world_name: Line, resource: Line, conflict: Line, custom: Line, setting: Line, detail: Line,
    place: PlaceRule, lair: PlaceRule, trade: Trade, temper: Line, look: Line, manner: Line,
    want: Line, secret: Line, relation: RelationRule, monster: Species, faction: FactionRule,
    rumour: RumourRule, event: EventRule, quest: QuestRule,
    scheme: SchemeRule, ploy: StepRule, reprisal: ErrandRule, uprising: ErrandRule, aim: AimRule,
    feud: MoveRule, pact: MoveRule, gift: MoveRule, spite: MoveRule, rise: RiseRule,
    domain: Aspect, fate: Aspect, faith: FactionRule, portent: Line, calling: Line,
    kindred: Kindred, ancestry: Ancestry, leaning: Leaning, threat: ThreatRule
}

impl Parts {
    /// The built-in parts, with the `[parts]` table of each `(name, TOML text)` that another crate
    /// has built in. It panics if one has a mistake.
    pub fn built_in_with(files: &[(&str, &str)]) -> Self {
        #[derive(Deserialize)]
        struct File {
            #[serde(default)]
            parts: Parts,
        }
        let mut parts = BUILT_IN.parts.clone();
        for (name, text) in files {
            let file = toml::from_str::<File>(text);
            parts.append(file.unwrap_or_else(|error| panic!("{name}: {error}")).parts);
        }
        let checked = parts.check_all(parts.texts());
        checked.unwrap_or_else(|error| panic!("built-in parts: {error}"));
        parts
    }
}

impl Lore {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    /// `parts`, which are built in, with those of the user's files.
    pub(crate) fn with_own_parts<'a>(&self, parts: &'a Parts) -> Cow<'a, Parts> {
        let mut parts = Cow::Borrowed(parts);
        if !self.files.is_empty() {
            parts.to_mut().append(self.own_parts.clone());
        }
        parts
    }

    /// A lore of only the `[words]` table that another crate has built in. It panics if they do not
    /// parse.
    pub fn of_words(text: &str) -> Self {
        let words = Self::default().extended([("words.toml", text)]);
        words.unwrap_or_else(|error| panic!("{error}"))
    }

    /// This lore with the entries of each `(name, TOML text)` added.
    pub fn extended<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, LoreError> {
        let mut lore = self.clone();
        let mut names = Vec::new();
        for (name, text) in files {
            let unreadable = |error: toml::de::Error| LoreError {
                file: name.into(),
                cause: error.to_string().trim_end().into(),
            };
            let more: Self = lenient::read(text).map_err(unreadable)?;
            if let Some(version @ 2..) = more.version {
                return Err(LoreError {
                    file: name.into(),
                    cause: format!("it is version {version}, which is newer. Update Oddforge."),
                });
            }
            lore.append(more);
            lore.files.push(LoreFile {
                name: name.rsplit(['/', '\\']).next().unwrap_or(name).into(),
                text: text.into(),
            });
            names.push(name);
        }
        match lore.check() {
            Ok(()) => Ok(lore),
            Err(cause) => Err(LoreError {
                file: names.join(", "),
                cause,
            }),
        }
    }

    /// The label for `key`. A word of the game master's own, which has none, stands for itself.
    pub fn word<'a>(&'a self, language: Language, key: &'a str) -> &'a str {
        self.words
            .get(key)
            .map_or(key, |pair| &pair[language as usize])
    }

    /// [`Self::word`], with each `{}` replaced by the next of `values`.
    pub fn phrase(&self, language: Language, key: &str, values: &[&str]) -> String {
        let mut pieces = self.word(language, key).split("{}");
        let start = pieces.next().unwrap_or("").to_owned();
        pieces
            .zip(values)
            .fold(start, |phrase, (piece, value)| phrase + value + piece)
    }

    /// [`Self::phrase`] in both languages.
    pub fn refusal(&self, key: &str, values: &[&str]) -> Refusal {
        Refusal([Language::Portuguese, Language::English].map(|it| self.phrase(it, key, values)))
    }

    /// Each government's title for its ruler, as "masculine|feminine".
    pub(crate) fn titles(&self, language: Language) -> impl Iterator<Item = String> {
        (self.government.iter()).map(move |it| it.title.genders(language).join("|"))
    }

    /// Both genders of `trade`, if it is a ruler's title.
    pub(crate) fn title(&self, language: Language, trade: &str) -> Option<String> {
        let is_it = |title: &String| title.split('|').any(|it| fold(it) == fold(trade));
        self.titles(language).find(is_it)
    }

    /// Every text but the names of places, factions and monsters.
    pub(crate) fn prose(&self) -> impl Iterator<Item = &Text> {
        let lines = [
            &self.resource,
            &self.conflict,
            &self.custom,
            &self.setting,
            &self.detail,
            &self.temper,
            &self.look,
            &self.manner,
            &self.want,
            &self.secret,
        ];
        let quests = self.quest.iter().flat_map(QuestRule::texts);
        let events = (self.event.iter())
            .flat_map(|it| (it.text.iter().map(|it| &it.text)).chain([&it.title, &it.impact]));
        (lines.into_iter().flatten().map(|it| &it.text))
            .chain(self.culture.iter().map(|it| &it.people))
            .chain(self.government.iter().map(|it| &it.name))
            .chain(self.trade.iter().map(|it| &it.name))
            .chain(self.place.iter().chain(&self.lair).map(|it| &it.text))
            .chain(self.relation.iter().map(|it| &it.text))
            .chain(self.monster.iter().flat_map(|it| [&it.text, &it.weakness]))
            .chain(self.faction.iter().flat_map(|it| [&it.text, &it.secret]))
            .chain(self.rumour.iter().flat_map(|it| [&it.text, &it.truth]))
            .chain(events)
            .chain(quests)
            .chain(self.parts.texts())
    }

    /// The texts with slots that worlds of format 2 were written from, and that have since been
    /// reworded.
    pub(crate) fn reworded() -> Vec<Text> {
        #[derive(Deserialize)]
        struct File {
            text: Vec<Text>,
        }
        let file = include_str!("../../../../../content/lore/reworded.toml");
        let file = toml::from_str::<File>(file);
        (file.unwrap_or_else(|error| panic!("reworded.toml: {error}"))).text
    }

    /// Checks the parts that texts use. What other sentences quote, such as a title, cannot vary.
    fn check_parts(&self) -> Result<(), String> {
        let hooks = self.quest.iter().flat_map(|it| &it.hook);
        let regions = self.region.iter().flat_map(|it| &it.names);
        let mut fixed = (regions.chain(&self.world_name).map(|it| &it.text))
            .chain(self.culture.iter().map(|it| &it.people))
            .chain(self.government.iter().flat_map(|it| [&it.name, &it.title]))
            .chain(self.trade.iter().map(|it| &it.name))
            .chain(self.relation.iter().map(|it| &it.text))
            .chain(hooks.filter_map(|it| Some(&it.want.as_ref()?.text)))
            .chain((self.monster.iter()).flat_map(|it| [&it.name, &it.text, &it.weakness]));
        if fixed.any(|it| it.varies) {
            let lists = "world_name, region, culture, government, trade, relation and monster";
            return Err(format!(
                "the texts of {lists}, and a hook's want, cannot use parts or choices."
            ));
        }
        let places = self.place.iter().chain(&self.lair).map(|it| &it.name);
        let names = places.chain(self.faction.iter().map(|it| &it.name));
        self.parts.check_all(self.prose().chain(names))
    }

    fn check(&self) -> Result<(), String> {
        fn keys<'a>(
            list: &str,
            keys: impl Iterator<Item = &'a String>,
        ) -> Result<BTreeSet<&'a String>, String> {
            let mut seen = BTreeSet::new();
            for key in keys {
                if !seen.insert(key) {
                    return Err(format!(
                        "two entries of `{list}` have the key \"{key}\". Rename one."
                    ));
                }
            }
            Ok(seen)
        }
        let known = |list: &str, keys: &BTreeSet<&String>, key: &String| match keys.contains(key) {
            true => Ok(()),
            false => Err(format!(
                "no `{list}` has the key \"{key}\". Add it, or correct the key."
            )),
        };
        keys("culture", self.cultures().map(|entry| &entry.key))?;
        keys("government", self.government.iter().map(|entry| &entry.key))?;
        keys("trade", self.trade.iter().map(|entry| &entry.key))?;
        let events = keys("event", self.event.iter().map(|entry| &entry.key))?;
        let quests = keys("quest", self.quest.iter().map(|entry| &entry.key))?;
        let monsters = self.monster.iter().map(|entry| &entry.key).collect();
        for event in &self.event {
            event
                .then
                .keys()
                .try_for_each(|next| known("event", &events, next))?;
            if event.text.is_empty() || event.turns[0] == 0 || event.turns[1] > 1000 {
                return Err(format!(
                    "event \"{}\" needs a text, and 1 to 1000 turns.",
                    event.key
                ));
            }
        }
        for quest in &self.quest {
            quest.check()?;
            let mut causes = (quest.hook.iter().flat_map(|it| &it.during)).chain(&quest.during);
            causes.try_for_each(|cause| known("event", &events, cause))?;
            (quest.foes.iter()).try_for_each(|key| known("monster", &monsters, key))?;
            let mut sequels = quest
                .outcomes()
                .filter_map(|outcome| outcome.sequel.as_ref());
            sequels.try_for_each(|sequel| known("quest", &quests, sequel))?;
        }
        self.check_schemes()?;
        self.check_setting()?;
        self.parts.check_encounters()?;
        self.check_parts()
    }
}
