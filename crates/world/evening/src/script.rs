//! The scripts of content/evening/scripts, which say how each quest of the lore is played.
//!
//! docs/contributing/scripts.md describes the format.

use std::sync::LazyLock;

use world::model::*;
use world::{Lore, World};

use crate::hooks::lair_of;

macro_rules! scripts {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../../content/evening/scripts/", $name, ".txt"))),*]
    };
}

/// Each entry's key and flags, and its lines, which are read only when it is used.
static ENTRIES: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
    let files = scripts!(
        "common",
        "stock",
        "roads",
        "mysteries",
        "heists",
        "escorts",
        "negotiations",
        "intrigues",
        "lairs/troubles",
        "lairs/errands",
        "lairs/tenants",
        "schemes/greed",
        "schemes/power",
        "schemes/wonders",
        "schemes/grudges",
        "schemes/threat",
        "schemes/gods",
        "schemes/ploys",
        "schemes/reprisals"
    );
    let entries = files.into_iter().flat_map(|it| it.split("\n== ").skip(1));
    entries
        .map(|it| it.split_once('\n').unwrap_or((it, "")))
        .map(|(head, body)| (head.split_whitespace().collect(), body))
        .collect()
});

/// Lines whose slots are still to be filled.
#[derive(Clone, Default)]
pub struct Script {
    pub flags: Vec<&'static str>,
    pub lines: Vec<ScriptLine>,
}

/// A line such as "band 3 bow #night: Portuguese || English".
#[derive(Clone, Copy)]
pub struct ScriptLine {
    /// What it is for.
    pub key: &'static str,
    /// The words between its key and its colon.
    head: &'static str,
    /// Whether it belongs to the scene that was last begun.
    pub is_indented: bool,
    pub texts: [&'static str; 2],
}

impl ScriptLine {
    /// `None` for a blank line or a comment.
    fn parse(line: &'static str) -> Option<Self> {
        let words = Some(line.trim_start()).filter(|it| !it.starts_with('#'))?;
        let (head, text) = words.split_once(": ")?;
        let (key, head) = head.split_once(' ').unwrap_or((head, ""));
        Some(Self {
            key,
            head,
            is_indented: words.len() < line.len(),
            texts: text.split_once(" || ").unwrap_or((text, text)).into(),
        })
    }

    /// The words of its head that are not conditions.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.head.split_whitespace().filter(|it| !it.contains('#'))
    }

    /// Each flag that it tests, and whether it needs that to be true.
    fn conditions(&self) -> impl Iterator<Item = (&'static str, bool)> + use<> {
        let tests = self.head.split(' ').filter_map(|it| it.split_once('#'));
        tests.map(|(sign, flag)| (flag, sign.is_empty()))
    }

    pub fn begins_scene(&self) -> bool {
        matches!(self.key, "stop" | "door" | "way" | "aside")
    }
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
        let shared = flags.iter().chain(&["pay"]).filter_map(|it| entry(it));
        let lines = own.into_iter().chain(shared).flat_map(|it| it.1.lines());
        let lines = lines.filter_map(ScriptLine::parse).collect();
        Some(Self { flags, lines })
    }

    /// Only the lines whose conditions hold. A flag is true if it is one of `facts`, or if the words
    /// of its cue are in `text`.
    pub fn suited(mut self, facts: &[&str], text: &str, language: Language) -> Self {
        let cues = self.lines.extract_if(.., |it| it.key == "cue");
        let cues = cues.filter(|it| text.contains(it.texts[language as usize]));
        let mut flags: Vec<&str> = cues.flat_map(|it| it.words()).collect();
        flags.extend(facts);
        let mut is_in_scene = true;
        self.lines.retain(|line| {
            let holds = line.conditions().all(|it| flags.contains(&it.0) == it.1);
            if !line.is_indented {
                is_in_scene = holds;
            }
            holds && is_in_scene
        });
        self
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
        let is_in_town = |it: &Self| it.lines.iter().any(|it| it.key == "at");
        script.filter(|it| is_in_town(it) == lair_of(world, quest).is_none())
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

/// Whether `text`, which is a field of `quest`, is the game master's: typed in the app, or changed
/// in the file, which leaves its template behind.
pub fn is_rewritten(world: &World, lore: &Lore, quest: &Quest, field: &str, text: &str) -> bool {
    let template = quest.marks.templates.get(field);
    quest.is_typed(field) || template.is_some_and(|it| world.written(lore, it) != text)
}

/// The step of a scheme that a quest can foil.
pub fn step_of<'w>(world: &'w World, quest: &Quest) -> Option<&'w SchemeStep> {
    let steps = &world.schemes.get(quest.scheme.as_ref()?)?.steps;
    steps.iter().find(|it| it.quest.as_ref() == Some(&quest.id))
}

#[cfg(test)]
mod tests;
