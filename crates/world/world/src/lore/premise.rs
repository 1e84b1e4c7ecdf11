//! What a premise may ask for, what it means in the lore's terms, and whether the lore can give it.

use std::ops::RangeInclusive;

use serde::Serialize;
use ts_rs::TS;

use super::{Keywords, Lore, Piece, Refusal, Tags, Text, ThreatRule, first_named, spaced};
use crate::model::*;

const HIGHEST_LEVEL: u32 = 20;
/// The most peoples, gods or exclusions, and the most letters in each or in the threat.
pub(crate) const MOST_OF_EACH: usize = 40;
const MOST_LETTERS: usize = 600;
/// A word that is in more than one of this many texts cannot be excluded.
const COMMON_WORD: usize = 12;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct PremiseChoice {
    /// The value for the field of a [`Premise`].
    pub key: String,
    pub label: String,
    /// One line on what it does.
    pub hint: String,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct PremiseChoices {
    pub tones: Vec<PremiseChoice>,
    pub livelihoods: Vec<PremiseChoice>,
    pub politics: Vec<PremiseChoice>,
    pub peoples: Vec<PremiseChoice>,
    pub threats: Vec<PremiseChoice>,
}

/// "No elves" as "elves".
fn excluded(words: &str) -> &str {
    let is_denial = |word: &str| matches!(&*fold(word), "no" | "sem" | "without" | "nenhum");
    let split = words.trim().split_once(' ').filter(|it| is_denial(it.0));
    split.map_or(words, |it| it.1).trim()
}

impl Lore {
    /// Every word that goes when `words` are excluded.
    fn ban(&self, words: &str) -> Keywords {
        let asked = Keywords::of_noun(excluded(words));
        let (mut all, none) = (asked.clone(), Keywords::default());
        let kindred = self.kindred.iter().map(|it| (&it.words, &it.also));
        for (words, also) in kindred.chain(self.ancestry.iter().map(|it| (&it.words, &none))) {
            if words.shares_one_with(&asked) {
                all.add(words);
                all.add(also);
            }
        }
        all
    }
}

impl Premise {
    pub fn choices(lore: &Lore, language: Language) -> PremiseChoices {
        let own = |list: &str, token: &str, english: &str| PremiseChoice {
            key: token.into(),
            label: lore.word(language, &format!("{list}_{english}")).into(),
            hint: (lore.word(language, &format!("{list}_{english}_hint"))).into(),
        };
        let listed = |key: &String, name: &[String; 2], hint: &[String; 2]| PremiseChoice {
            key: key.clone(),
            label: name[language as usize].clone(),
            hint: hint[language as usize].clone(),
        };
        let mut all = PremiseChoices::default();
        for it in Tone::ALL {
            all.tones.push(own("tone", it.token(), it.english()));
        }
        for it in Livelihood::ALL {
            (all.livelihoods).push(own("livelihood", it.token(), it.english()));
        }
        for it in Politics::ALL {
            all.politics.push(own("politics", it.token(), it.english()));
        }
        for it in &lore.ancestry {
            all.peoples.push(listed(&it.key, &it.name, &it.text));
        }
        for it in &lore.threat {
            (all.threats).extend(it.name.iter().map(|name| listed(&it.key, name, &it.hint)));
        }
        all
    }

    /// The tags of its tone and its livelihood.
    pub(crate) fn tags(&self) -> Tags {
        let tone = ["heroic", "grim", "eerie", "whimsical"];
        let ways = ["trading", "martial", "devout", "scholarly", "rustic"];
        let tag = |names: &[&str], chosen: usize| {
            (chosen.checked_sub(1)).map_or(Tags::default(), |it| Tags::named(names[it]))
        };
        tag(&tone, self.tone as usize) | tag(&ways, self.livelihood as usize)
    }

    /// The words that no name or sentence may hold.
    pub(crate) fn bans(&self, lore: &Lore) -> Keywords {
        let mut bans = Keywords::default();
        for words in self.without.iter().take(MOST_OF_EACH) {
            bans.add(&lore.ban(words));
        }
        bans
    }

    /// The levels of the monsters for the party to face now and, if `is_later`, to grow into.
    pub(crate) fn levels(&self, is_later: bool) -> Option<RangeInclusive<u32>> {
        let level = Some(self.level.min(HIGHEST_LEVEL)).filter(|&it| it > 0)?;
        Some(match is_later {
            true => (level + 1).min(HIGHEST_LEVEL)..=level + 4,
            false => level.saturating_sub(2)..=level + 1,
        })
    }

    /// The lore's entry for the central threat, and whether it was picked from the list. A god's
    /// fate is the threat of a world that names no other.
    pub(crate) fn threat<'a>(&self, lore: &'a Lore) -> Option<(&'a ThreatRule, bool)> {
        let fate = |words: &String| lore.fate_in(words).map(|it| &it.key);
        let words = spaced(&self.threat);
        let is_picked = |it: &&ThreatRule| match (&it.god, &*words) {
            (Some(god), " ") => self.gods.iter().any(|own| fate(own) == fate(&god[1])),
            _ => (it.name.iter().flatten())
                .any(|name| words == spaced(name) || words == spaced(&it.key)),
        };
        let picked = lore.threat.iter().rfind(is_picked);
        let alike = || first_named(&lore.threat, |it| &it.words, &words).or(lore.threat.first());
        match picked {
            Some(rule) => Some((rule, true)),
            None => Some((alike().filter(|_| words != " ")?, false)),
        }
    }

    /// Refuses a premise that is over a limit, or that contradicts itself.
    pub fn check(&self, lore: &Lore) -> Result<(), Refusal> {
        let refuse = |key, values: &[&str]| Err(lore.refusal(key, values));
        if self.level > HIGHEST_LEVEL {
            return refuse("premise_level", &[&self.level.to_string()]);
        }
        for list in [&self.peoples, &self.gods, &self.without] {
            if list.len() > MOST_OF_EACH {
                return refuse("premise_too_many", &[&MOST_OF_EACH.to_string()]);
            }
        }
        let asked = || (self.peoples.iter().chain(&self.gods)).chain([&self.threat]);
        let is_long = |it: &&String| it.chars().count() > MOST_LETTERS;
        if let Some(long) = asked().chain(&self.without).find(is_long) {
            let start: String = long.chars().take(30).collect();
            return refuse("premise_too_long", &[&start, &MOST_LETTERS.to_string()]);
        }
        let mut names = Vec::new();
        for words in self.peoples.iter().chain(&self.gods) {
            let name = words.split(':').next().unwrap_or("").trim();
            let name = (lore.ancestry_called(name)).map_or(fold(name), |it| it.key.clone());
            if names.contains(&name) {
                return refuse("premise_twice", &[words]);
            }
            names.push(name);
        }
        let spaced_text = |text: &Text| {
            let mut all = String::new();
            text.visit(&mut |piece| all.extend([" ", Piece::words(piece).unwrap_or("")]));
            spaced(&all)
        };
        let prose = lore.prose().take_while(|_| !self.without.is_empty());
        let prose: Vec<String> = prose.map(spaced_text).collect();
        for words in &self.without {
            let (bans, words) = (lore.ban(words), excluded(words));
            if let Some(wanted) = asked().find(|it| bans.are_in(it)) {
                return refuse("premise_contradiction", &[wanted, words]);
            }
            if prose.iter().filter(|it| bans.are_in_spaced(it)).count() * COMMON_WORD > prose.len()
            {
                return refuse("premise_too_common", &[words]);
            }
        }
        Ok(())
    }
}
