//! Effects of lore entries, such as `food-25 near.prices+10 close`.

use serde::Deserialize;

use super::{STAT_NAMES, Slot, Slots};
use crate::model::{Stance, Stat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    City,
    Near,
    Realm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Population moves by a percentage, and the rest by points.
    Stat(Scope, Stat, i32),
    Close,
    Crown,
    RulerDies,
    Annex,
    Kill,
    Feud,
    Befriend,
    Distrust,
    Deepen,
    Ruin,
    Resettle,
    Clear,
    /// Between `{realm}` and `{foe}`.
    Stance(Stance),
    /// Turns a war into a rivalry, and ends a rivalry.
    Peace,
}

const VERBS: [(&str, Effect); 17] = [
    ("close", Effect::Close),
    ("crown", Effect::Crown),
    ("ruler_dies", Effect::RulerDies),
    ("annex", Effect::Annex),
    ("kill", Effect::Kill),
    ("feud", Effect::Feud),
    ("befriend", Effect::Befriend),
    ("distrust", Effect::Distrust),
    ("deepen", Effect::Deepen),
    ("ruin", Effect::Ruin),
    ("resettle", Effect::Resettle),
    ("clear", Effect::Clear),
    ("ally", Effect::Stance(Stance::Allies)),
    ("part_ways", Effect::Stance(Stance::Neutral)),
    ("rivalry", Effect::Stance(Stance::Rivals)),
    ("war", Effect::Stance(Stance::War)),
    ("peace", Effect::Peace),
];

impl Effect {
    /// The slots that must be filled for this effect to happen.
    pub fn slots(self) -> Slots {
        Slots::of(match self {
            Self::Stat(Scope::Near, ..) | Self::Close => &[Slot::Near],
            Self::Stat(..) | Self::Ruin | Self::Resettle => &[],
            Self::Crown | Self::RulerDies => &[Slot::Ruler, Slot::Heir],
            Self::Annex | Self::Stance(_) | Self::Peace => &[Slot::Foe],
            Self::Clear => &[Slot::Lair, Slot::Monster],
            Self::Kill => &[Slot::Npc],
            Self::Feud | Self::Befriend | Self::Distrust | Self::Deepen => &[Slot::Other],
        })
    }

    /// Whether it touches only stats, routes and stances, and so leaves a new world's people as forged.
    pub fn is_mild(self) -> bool {
        matches!(
            self,
            Self::Stat(..) | Self::Close | Self::Stance(_) | Self::Peace
        )
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Effects(pub Vec<Effect>);

impl TryFrom<String> for Effects {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let stat = |word: &str| {
            let (scope, word) = match word.split_once('.') {
                Some(("near", rest)) => (Scope::Near, rest),
                Some(("realm", rest)) => (Scope::Realm, rest),
                _ => (Scope::City, word),
            };
            let (name, by) = word.split_at(word.find(['+', '-'])?);
            let stat = Stat::ALL[STAT_NAMES.iter().position(|&known| known == name)?];
            Some(Effect::Stat(scope, stat, by.parse::<i16>().ok()?.into()))
        };
        let effect = |word: &str| {
            let verb = VERBS
                .iter()
                .find(|(verb, _)| *verb == word)
                .map(|&(_, effect)| effect);
            verb.or_else(|| stat(word)).ok_or_else(|| {
                let verbs = VERBS.map(|(verb, _)| verb).join(", ");
                format!(
                    "\"{word}\" is not an effect. Write a change such as food-10, or one of {verbs}"
                )
            })
        };
        text.split_whitespace()
            .map(effect)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
