//! The scripts of content/evening/scripts, which say how each quest of the lore is played.
//!
//! `common.txt` describes the format.

use std::sync::LazyLock;

use world::model::*;
use world::{Lore, World};

use crate::hooks::lair_of;

macro_rules! scripts {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../../../content/evening/scripts/", $name, ".txt"))),*)
    };
}

/// Each entry's key and flags, and its lines, which are read only when it is used.
static ENTRIES: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
    let text = scripts!(
        "common",
        "roads",
        "lairs",
        "mysteries",
        "heists",
        "escorts",
        "negotiations",
        "intrigues",
        "schemes"
    );
    let entries = text.split("\n== ").skip(1);
    let entries = entries.filter_map(|it| it.split_once('\n').or(Some((it, ""))));
    entries
        .map(|(head, body)| (head.split_whitespace().collect(), body))
        .collect()
});

/// Lines whose slots are still to be filled.
#[derive(Clone, Default)]
pub struct Script {
    pub flags: Vec<&'static str>,
    /// What each line is for, and its Portuguese and its English.
    pub lines: Vec<(&'static str, [&'static str; 2])>,
}

impl Script {
    /// The keys that begin with `start`.
    pub fn keys(start: &str) -> impl Iterator<Item = &'static str> {
        let keys = ENTRIES.iter().map(|it| it.0[0]);
        keys.filter(move |it| it.starts_with(start))
    }

    /// The entries with these keys, and then those that their flags name.
    pub fn named(keys: &[&str]) -> Option<Self> {
        let entry = |key: &str| ENTRIES.iter().find(|it| it.0[0] == key);
        let own: Vec<_> = keys.iter().map(|it| entry(it)).collect::<Option<_>>()?;
        let flags: Vec<&str> = own.iter().flat_map(|it| &it.0[1..]).copied().collect();
        let entries = own
            .into_iter()
            .chain(flags.iter().filter_map(|it| entry(it)));
        let lines = entries.flat_map(|it| it.1.lines()).filter_map(|line| {
            let (key, text) = line.split_once(": ").filter(|it| !it.0.starts_with('#'))?;
            Some((key, text.split_once(" || ").unwrap_or((text, text)).into()))
        });
        let lines = lines.collect();
        Some(Self { flags, lines })
    }

    /// The script that was written for a quest, unless its truth has been rewritten, or it has been
    /// moved into a lair or out of one.
    pub fn of(world: &World, lore: &Lore, quest: &Quest) -> Option<Self> {
        let key = &*quest.template;
        let script = match lore.twist_of(quest, world.language()) {
            Some(twist) => Self::named(&[key, &format!("{key}/{}", twist + 1)]),
            None if quest.scheme.is_none() || quest.is_typed("complicacao") => None,
            None => Self::named(&[key]),
        };
        let has_ground = |it: &Self| it.lines.iter().any(|it| it.0 == "map");
        script.filter(|it| has_ground(it) == lair_of(world, quest).is_none())
    }

    /// A script that suits any quest of this one's kind.
    pub fn for_any(world: &World, quest: &Quest) -> Self {
        let is_step = step_of(world, quest).is_some();
        let key = match quest.kind {
            _ if lair_of(world, quest).is_some() && is_step => "any/base",
            _ if lair_of(world, quest).is_some() => "any/lair",
            _ if is_step => "any/step",
            QuestKind::Heist => "any/heist",
            QuestKind::Escort => "any/escort",
            QuestKind::Negotiation => "any/talks",
            _ => "any/trail",
        };
        Self::named(&[key]).unwrap_or_default()
    }

    /// Whether a quest is played on the road to another city, or there.
    pub fn is_away(world: &World, lore: &Lore, quest: &Quest) -> bool {
        let script = Self::of(world, lore, quest).unwrap_or_else(|| Self::for_any(world, quest));
        script.flags.contains(&"away")
    }
}

/// The step of a scheme that a quest can foil.
pub fn step_of<'w>(world: &'w World, quest: &Quest) -> Option<&'w SchemeStep> {
    let steps = &world.schemes.get(quest.scheme.as_ref()?)?.steps;
    steps.iter().find(|it| it.quest.as_ref() == Some(&quest.id))
}

#[cfg(test)]
mod tests;
