//! The kinds of entry in a lore file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Effects, Facts, Needs, Slots, Tags, Text};
use crate::model::{Biome, EventKind, RegionKind, RelationKind};

/// `["Portuguese", "English"]`, with a condition as an optional third item.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Line {
    pub text: Text,
    pub needs: Needs,
}

impl TryFrom<Vec<String>> for Line {
    type Error = String;

    fn try_from(mut items: Vec<String>) -> Result<Self, String> {
        let needs = if items.len() == 3 { items.pop() } else { None };
        Ok(Self {
            needs: needs.unwrap_or_default().try_into()?,
            text: items.try_into()?,
        })
    }
}

impl Line {
    pub fn fits(&self, facts: &Facts, offered: Slots) -> bool {
        self.text.slots.within(offered) && self.needs.met(facts)
    }
}

/// Pieces of names, separated by spaces.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Syllables(pub Vec<String>);

impl TryFrom<String> for Syllables {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let pieces: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
        if pieces.is_empty() {
            Err("give at least one syllable")
        } else {
            Ok(Self(pieces))
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Culture {
    pub key: String,
    #[serde(default)]
    pub needs: Needs,
    /// What the people live by, which the `needs` of a government can test.
    #[serde(default)]
    pub tags: Tags,
    pub people: Text,
    pub given: Syllables,
    pub male: Syllables,
    pub female: Syllables,
    pub stems: Syllables,
    pub links: Syllables,
    pub family: Syllables,
    pub town: Syllables,
    pub realm: Syllables,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Government {
    pub key: String,
    #[serde(default)]
    pub needs: Needs,
    pub name: Text,
    pub title: Text,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BiomeWords {
    pub key: Biome,
    pub name: [String; 2],
    /// Beginnings of the words by which an imported kingdom may name this biome.
    pub hints: Syllables,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionName {
    /// A river has no kind.
    pub kind: Option<RegionKind>,
    pub names: Vec<Line>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceRule {
    #[serde(default)]
    pub needs: Needs,
    /// The conditions on the place's keeper.
    pub who: Option<Needs>,
    /// It has no inside, so it never fills `{place}`.
    #[serde(default)]
    pub outdoors: bool,
    pub name: Text,
    pub text: Text,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trade {
    pub key: String,
    pub name: Text,
    pub tags: Tags,
    pub ages: [u32; 2],
    #[serde(default)]
    pub needs: Needs,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelationRule {
    pub kind: RelationKind,
    pub text: Text,
    /// Conditions on A, and on B.
    #[serde(default)]
    pub who: Needs,
    #[serde(default)]
    pub whom: Needs,
    /// The least and the most that A's age exceeds B's.
    pub older: Option<[i64; 2]>,
    #[serde(default)]
    pub same_family: bool,
    /// For two people in neighbouring cities.
    #[serde(default)]
    pub apart: bool,
    /// For a relation that an event has turned into this kind.
    #[serde(default)]
    pub turned: bool,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactionRule {
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub who: Needs,
    pub name: Text,
    pub text: Text,
    pub secret: Text,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RumourRule {
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub who: Needs,
    pub text: Text,
    pub truth: Text,
}

fn one() -> f32 {
    1.0
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventRule {
    pub key: String,
    pub kind: EventKind,
    /// 0 for an event that only follows another.
    #[serde(default = "one")]
    pub weight: f32,
    pub turns: [u32; 2],
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub who: Needs,
    #[serde(default)]
    pub threat: Needs,
    pub bond: Option<RelationKind>,
    pub title: Text,
    /// Alternative descriptions, which are used in turn.
    pub text: Vec<Line>,
    pub impact: Text,
    pub effects: Effects,
    /// The chance of each event following this one's end.
    #[serde(default)]
    pub then: BTreeMap<String, f32>,
}
