//! Conditions on lore entries, such as `port|river !cold food<40 #night`.

use std::ops::BitOr;

use serde::Deserialize;

use super::deck::Fit;
use super::syntax::hash;
use crate::model::{Biome, City, CityKind, Nature, SeasonKind, Stat, World};

/// Every tag. The biomes come first, in their stored order, and those of a premise last.
const TAGS: [&str; 62] = [
    "port",
    "lake",
    "tundra",
    "taiga",
    "forest",
    "jungle",
    "grassland",
    "savanna",
    "desert",
    "marsh",
    "hills",
    "mountains",
    "river",
    "cold",
    "hot",
    "capital",
    "fortress",
    "large",
    "village",
    "ruined",
    "arms",
    "faith",
    "learned",
    "magic",
    "craft",
    "merchant",
    "sailor",
    "farm",
    "wild",
    "crime",
    "court",
    "noble",
    "host",
    "art",
    "healer",
    "labour",
    "ruler",
    "friend",
    "rival",
    "kin",
    "mentor",
    "pupil",
    "debtor",
    "creditor",
    "wary",
    "beast",
    "cunning",
    "uncanny",
    "male",
    "spring",
    "summer",
    "autumn",
    "winter",
    "heroic",
    "grim",
    "eerie",
    "whimsical",
    "trading",
    "martial",
    "devout",
    "scholarly",
    "rustic",
];
const FIRST_OF_A_PREMISE: u32 = 53;

pub const STAT_NAMES: [&str; 6] = [
    "population",
    "prosperity",
    "safety",
    "unrest",
    "food",
    "prices",
];
const AGE: usize = 6;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Tags(u128);

impl Tags {
    /// The tag with this name, which must be in [`TAGS`].
    pub fn named(name: &str) -> Self {
        let known = TAGS.iter().position(|&tag| tag == name);
        debug_assert!(known.is_some(), "{name} is not a tag");
        Self(known.map_or(0, |bit| 1 << bit))
    }

    /// A biome's tag. That of the sea is `port`.
    pub fn biome(biome: Biome) -> Self {
        Self(1 << biome as u8)
    }

    pub fn nature(nature: &Nature) -> Self {
        Self::named(match nature {
            Nature::Cunning | Nature::Human => "cunning",
            Nature::Uncanny => "uncanny",
            _ => "beast",
        })
    }

    pub fn season(season: SeasonKind) -> Self {
        Self::named(["spring", "summer", "autumn", "winter"][season as usize])
    }

    /// The tags of a city's rank and size.
    pub fn of_city(city: &City, world: &World) -> Self {
        let kingdom = world.kingdoms.get(&city.kingdom);
        let capital = kingdom.and_then(|kingdom| kingdom.capital.as_ref());
        // A city whose population was never given is as large as its kind suggests.
        let people = match (city.normal_population, &city.kind) {
            (0, CityKind::Village) => 500,
            (0, CityKind::Capital | CityKind::City | CityKind::Port) => 10_000,
            (0, _) => 2_000,
            (people, _) => people,
        };
        Self::named("capital").when(capital == Some(&city.id))
            | Self::named("fortress").when(city.kind == CityKind::Fortress)
            | Self::named("large").when(people >= 5000)
            | Self::named("village").when(people < 1000)
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self(0) }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl TryFrom<String> for Tags {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        let mut names = names.split([' ', '|']).filter(|name| !name.is_empty());
        names.try_fold(Self(0), |all, name| match TAGS.contains(&name) {
            true => Ok(all | Self::named(name)),
            false => Err(format!(
                "\"{name}\" is not a tag. The tags are {}",
                TAGS.join(", ")
            )),
        })
    }
}

/// The name of a flag, hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flag(u64);

impl Flag {
    pub fn of(name: &str) -> Self {
        Self(hash(name))
    }
}

/// What is true of a place, a person or both.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub tags: Tags,
    numbers: [i64; 7],
    /// Of a god's domain and fate, of the world's peoples, and of a stance.
    flags: [Flag; 4],
}

impl Facts {
    pub fn flagged(mut self, flag: Flag) -> Self {
        self.flags.rotate_right(1);
        self.flags[0] = flag;
        self
    }

    pub fn and(mut self, tags: Tags) -> Self {
        self.tags = self.tags | tags;
        self
    }

    pub fn in_city(mut self, city: &City) -> Self {
        Stat::ALL
            .iter()
            .for_each(|&stat| self.numbers[stat as usize] = city.stat(stat));
        self
    }

    pub fn aged(mut self, age: u32) -> Self {
        self.numbers[AGE] = age.into();
        self
    }
}

#[derive(Clone, Debug)]
enum Test {
    /// Tags, and flags: the words after a `#`, which code or an earlier part raises.
    Any(Tags, Vec<(String, Flag)>),
    None(Tags, Vec<(String, Flag)>),
    Below(usize, i64),
    Above(usize, i64),
}

/// Tests separated by spaces, all of which must pass.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Needs(Vec<Test>);

impl Needs {
    pub(crate) fn met(&self, facts: &Facts) -> bool {
        self.met_with(facts, &[])
    }

    pub(crate) fn met_with(&self, facts: &Facts, raised: &[String]) -> bool {
        let any = |tags, flags: &[(String, Flag)]| {
            facts.tags.meets(tags)
                || (flags.iter()).any(|it| facts.flags.contains(&it.1) || raised.contains(&it.0))
        };
        self.0.iter().all(|test| match *test {
            Test::Any(tags, ref flags) => any(tags, flags),
            Test::None(tags, ref flags) => !any(tags, flags),
            Test::Below(number, limit) => facts.numbers[number] < limit,
            Test::Above(number, limit) => facts.numbers[number] > limit,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn requires(&self, tag: Tags) -> bool {
        self.0
            .iter()
            .any(|test| matches!(test, Test::Any(tags, _) if tags.meets(tag)))
    }

    /// The tests that only a premise or a flag can pass.
    fn themed(&self) -> impl Iterator<Item = (Tags, &[(String, Flag)])> {
        self.0.iter().filter_map(|test| match test {
            Test::Any(tags, flags) if tags.0.trailing_zeros() >= FIRST_OF_A_PREMISE => {
                Some((*tags, &flags[..]))
            }
            _ => None,
        })
    }

    pub(crate) fn is_themed(&self) -> bool {
        self.themed().next().is_some()
    }

    /// Whether it needs a flag whose name begins so.
    pub(crate) fn asks(&self, start: &str) -> bool {
        (self.themed().flat_map(|it| it.1)).any(|it| it.0.starts_with(start))
    }

    /// How it suits a world with the tags `premise`, and with `flags` that may be raised and
    /// stressed.
    pub(crate) fn fit(&self, premise: Tags, flags: &[(Flag, bool)]) -> Fit {
        let is_barred = |test: &Test| matches!(test, Test::None(tags, _) if tags.meets(premise));
        let (mut is_unfit, mut is_favoured) = (self.0.iter().any(is_barred), false);
        for (tags, needed) in self.themed() {
            let mut raised = (flags.iter()).filter(|it| needed.iter().any(|own| own.1 == it.0));
            is_unfit |= !tags.meets(premise) && raised.clone().next().is_none();
            is_favoured |= tags.meets(premise) || raised.any(|it| it.1);
        }
        match (is_unfit, is_favoured) {
            (true, _) => Fit::Unfit,
            (_, true) => Fit::Favoured,
            _ => Fit::Plain,
        }
    }

    /// The stats that it tests, each with the direction that passes: -1 or 1.
    pub fn stats(&self) -> impl Iterator<Item = (Stat, i32)> {
        self.0.iter().filter_map(|test| match *test {
            Test::Below(number, _) => Some((*Stat::ALL.get(number)?, -1)),
            Test::Above(number, _) => Some((*Stat::ALL.get(number)?, 1)),
            _ => None,
        })
    }
}

impl TryFrom<String> for Needs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let test = |word: &str| {
            let Some((name, limit)) = word.split_once(['<', '>']) else {
                let (flags, tags): (Vec<_>, Vec<_>) =
                    (word.trim_start_matches('!').split('|')).partition(|it| it.starts_with('#'));
                let tags = Tags::try_from(tags.join("|"))?;
                let flag = |it: &&str| (it[1..].to_owned(), Flag::of(&it[1..]));
                let flags = flags.iter().map(flag).collect();
                return Ok(match word.starts_with('!') {
                    true => Test::None(tags, flags),
                    false => Test::Any(tags, flags),
                });
            };
            let number = STAT_NAMES
                .iter()
                .chain(&["age"])
                .position(|&known| known == name);
            match (number, limit.parse()) {
                (Some(number), Ok(limit)) if word.contains('<') => Ok(Test::Below(number, limit)),
                (Some(number), Ok(limit)) => Ok(Test::Above(number, limit)),
                _ => Err(format!(
                    "\"{word}\" should compare age or one of {} with a whole number",
                    STAT_NAMES.join(", ")
                )),
            }
        };
        text.split_whitespace()
            .map(test)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
