//! The entries of a lore file for gods, peoples, tones and central threats.

use serde::Deserialize;

use super::{Culture, Effects, Keywords, Line, Lore, MoveRule, Needs, Tags, Text, first_named};
use crate::model::EventKind;

/// What a god is the god of, or what has become of them. It raises the flag `#god_KEY`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aspect {
    pub key: String,
    /// A description that has one of them is of such a god.
    pub words: Keywords,
    pub text: Text,
    #[serde(default)]
    pub symbol: Text,
    #[serde(default)]
    pub rite: Text,
}

/// To exclude any of `words` excludes them all, and `also`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kindred {
    pub words: Keywords,
    pub also: Keywords,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ancestry {
    pub key: String,
    pub words: Keywords,
    pub name: [String; 2],
    /// One of them, such as "dwarf".
    pub one: Text,
    pub text: [String; 2],
    #[serde(default)]
    pub look: Vec<Line>,
    /// With none, they are named like the people around them.
    pub names: Option<Culture>,
}

/// What a tone or a livelihood does to the whole world.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Leaning {
    pub needs: Needs,
    pub gauges: Effects,
    /// The kinds of event that are likelier.
    pub events: Vec<EventKind>,
    /// How many times likelier an event is for doing harm.
    pub harm: Option<f32>,
    /// The trades and the monsters that are commoner.
    pub who: Tags,
    pub monsters: Tags,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThreatRule {
    pub key: String,
    /// With none, it is not on the list.
    pub name: Option<[String; 2]>,
    #[serde(default)]
    pub hint: [String; 2],
    #[serde(default)]
    pub words: Keywords,
    pub scheme: Option<String>,
    /// A god that it needs, in the words that a game master would use.
    pub god: Option<[String; 2]>,
    pub relic: [String; 2],
    pub servants: [String; 2],
    pub sigil: [String; 2],
    pub doom: Text,
    pub omens: Vec<MoveRule>,
    pub rumours: Vec<Text>,
}

impl Lore {
    pub(crate) fn domain_in(&self, text: &str) -> Option<&Aspect> {
        first_named(&self.domain, |it| &it.words, text)
    }

    pub(crate) fn fate_in(&self, text: &str) -> Option<&Aspect> {
        first_named(&self.fate, |it| &it.words, text)
    }

    pub(crate) fn ancestry_in(&self, text: &str) -> Option<&Ancestry> {
        first_named(&self.ancestry, |it| &it.words, text)
    }

    /// The ancestry that `name` asks for, unless that is one of the game master's own.
    pub(crate) fn ancestry_called(&self, name: &str) -> Option<&Ancestry> {
        (self.ancestry.iter()).rfind(|it| it.key == name || it.words.has(name))
    }

    /// The cultures of kingdoms, and then those of ancestries.
    pub(crate) fn cultures(&self) -> impl Iterator<Item = &Culture> {
        (self.culture.iter()).chain(self.ancestry.iter().filter_map(|it| it.names.as_ref()))
    }

    pub(super) fn check_setting(&self) -> Result<(), String> {
        let mut schemes = self.threat.iter().filter_map(|it| it.scheme.as_ref());
        if let Some(key) = schemes.find(|&key| self.scheme.iter().all(|it| it.key != *key)) {
            return Err(format!(
                "no `scheme` has the key \"{key}\". Add it, or correct the key."
            ));
        }
        if self.ancestry.iter().any(|it| it.one.varies) {
            return Err("the `one` of an ancestry cannot use parts or choices.".into());
        }
        let mut texts = Vec::new();
        for it in self.domain.iter().chain(&self.fate) {
            texts.extend([&it.text, &it.symbol, &it.rite]);
        }
        for it in &self.faith {
            texts.extend([&it.name, &it.text, &it.secret]);
        }
        for it in &self.threat {
            texts.extend(it.rumours.iter().chain([&it.doom]));
            texts.extend(it.omens.iter().flat_map(|it| [&it.title, &it.text]));
        }
        let looks = self.ancestry.iter().flat_map(|it| &it.look);
        texts.extend((looks.chain(&self.calling).chain(&self.portent)).map(|it| &it.text));
        self.parts.check_all(texts)
    }
}
