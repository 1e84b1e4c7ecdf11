//! A kind of monster in a lore file, and the record that it gives.

use serde::Deserialize;

use super::{Keywords, Lore, Noun, Tags, Text, split_article};
use crate::model::{Language, Marks, Monster, Nature, Statistics, World};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    Brute,
    Swift,
    Armoured,
    Caster,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    /// The word by which a quest's `foes` asks for it.
    #[serde(default)]
    pub key: String,
    pub name: Text,
    pub level: u8,
    /// With none, it lives in no lair.
    #[serde(default)]
    pub habitat: Tags,
    /// It is met with others of its kind.
    #[serde(default)]
    pub pack: bool,
    pub nature: Nature,
    pub build: Build,
    pub text: Text,
    pub weakness: Text,
}

impl Species {
    pub fn is_spared_by(&self, bans: &Keywords) -> bool {
        [&self.name, &self.text, &self.weakness]
            .iter()
            .all(|it| bans.spare(it))
    }

    /// One that suits the party's level, in a world whose premise gives that. People are as strong
    /// as the party needs, and a creature is at worst an old and large one of its kind.
    pub fn monster(&self, lore: &Lore, world: &World, is_later: bool) -> Monster {
        let own = u32::from(self.level);
        let level = match world.premise.levels(is_later) {
            None => own,
            Some(it) if self.nature == Nature::Human => {
                (own + it.start().saturating_sub(1)).min(it.end() + 1)
            }
            Some(levels) => own.max(*levels.start()),
        };
        self.at_level(lore, world.language(), level.max(1))
    }

    fn at_level(&self, lore: &Lore, language: Language, level: u32) -> Monster {
        let say = |text: &Text| text.fill(language, |_| Noun::default());
        let name = say(&self.name);
        let (article, name) = split_article(&name);
        let homes = lore
            .biome
            .iter()
            .filter(|biome| self.habitat.meets(Tags::biome(biome.key)));
        let homes: Vec<&str> = homes
            .map(|it| it.name[language as usize].as_str())
            .collect();
        let danger = match level {
            ..=2 => "danger_low",
            3..=5 => "danger_moderate",
            6..=9 => "danger_high",
            _ => "danger_deadly",
        };
        let (health, defence, attack, die, speed) = match self.build {
            Build::Brute => (13, 11, 3, 10, 9),
            Build::Swift => (8, 13, 4, 6, 15),
            Build::Armoured => (11, 15, 2, 8, 6),
            Build::Caster => (7, 12, 5, 8, 9),
        };
        Monster {
            name: name.into(),
            level,
            habitat: match self.nature {
                Nature::Human => lore.word(language, "among_people").into(),
                _ => homes.join(", "),
            },
            danger: lore.word(language, danger).into(),
            article: article.into(),
            nature: self.nature.clone(),
            description: say(&self.text),
            weakness: say(&self.weakness),
            statistics: Some(Statistics {
                health: 4 + health * level,
                defence: defence + level / 3,
                attack: attack + level / 2,
                damage: format!("{}d{die}+{}", 1 + level / 3, level.div_ceil(2)),
                speed,
                ..Statistics::default()
            }),
            marks: Marks::generated(),
            ..Monster::default()
        }
    }
}
