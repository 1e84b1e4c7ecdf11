//! Draws a log's lines from content/days, and passes over those that the table has heard lately.

use std::sync::LazyLock;

use rng::Dice;

use crate::Passage;
use crate::lore::{Lore, Narrator, Parts};
use crate::model::*;

/// The world remembers this many of the lines that it has told.
const REMEMBERED_LINES: usize = 300;
/// So many lines are drawn in search of one that has not been told.
const TRIES: usize = 12;

/// They are read on the first journey, so that opening a world does not wait for them.
pub static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    Parts::built_in_with(&[
        (
            "roads.toml",
            include_str!("../../../../../content/days/roads.toml"),
        ),
        (
            "encounters.toml",
            include_str!("../../../../../content/days/encounters.toml"),
        ),
    ])
});

/// What a line may test and mention.
#[derive(Clone, Default)]
pub struct Scene {
    /// The row of the city whose people lend their names to strangers.
    pub city: Option<usize>,
    /// The row of the character whose trade can be tested.
    pub npc: Option<usize>,
    flags: Vec<String>,
    words: Vec<(&'static str, String)>,
    records: Vec<(&'static str, Collection, usize)>,
}

impl Scene {
    pub fn flag(self, name: &str) -> Self {
        self.flag_if(name, true)
    }

    pub fn flag_if(mut self, name: &str, holds: bool) -> Self {
        self.flags.extend(holds.then(|| name.to_owned()));
        self
    }

    /// Empty words, such as a name that is hidden, fill nothing.
    pub fn words(mut self, name: &'static str, words: &str) -> Self {
        self.words.retain(|it| it.0 != name);
        if !words.trim().is_empty() {
            self.words.push((name, words.into()));
        }
        self
    }

    /// A record goes by its true name, so only the game master's lines may mention it.
    pub fn record(mut self, name: &'static str, list: Collection, row: usize) -> Self {
        self.records.push((name, list, row));
        self
    }
}

pub struct Teller<'a> {
    pub lore: &'a Lore,
    pub dice: Dice,
    narrator: Narrator<'a>,
    /// Fingerprints, the oldest first. Those from `earlier` on are this journey's.
    told: Vec<u32>,
    earlier: usize,
    /// The lairs, people and other things that this journey has already made something of.
    met: Vec<String>,
}

impl<'a> Teller<'a> {
    pub fn new(world: &World, lore: &'a Lore, parts: &'a Parts, variant: u32) -> Self {
        let dice = world.dice().stream("journeys");
        let dice = dice.nth(world.day().into()).nth(variant.into());
        let told = world.almanac.told.split_whitespace();
        let told: Vec<u32> = (told.filter_map(|it| u32::from_str_radix(it, 16).ok())).collect();
        Self {
            lore,
            narrator: Narrator::new(parts, dice.stream("lines")),
            dice,
            earlier: told.len(),
            told,
            met: Vec::new(),
        }
    }

    /// Has the world remember what was told.
    pub fn finish(self, world: &mut World) {
        let latest = &self.told[self.told.len().saturating_sub(REMEMBERED_LINES)..];
        let latest: Vec<String> = latest.iter().map(|it| format!("{it:x}")).collect();
        world.almanac.told = latest.join(" ");
    }

    pub fn has_met(&self, subject: &str) -> bool {
        self.met.iter().any(|it| it == subject)
    }

    /// True the first time in this journey.
    pub fn meets(&mut self, subject: &str) -> bool {
        let is_new = !self.has_met(subject);
        self.met.extend(is_new.then(|| subject.to_owned()));
        is_new
    }

    /// A sentence of `part` that this journey has not told yet.
    pub fn say(&mut self, world: &World, scene: &Scene, part: &str) -> Option<String> {
        self.draw(world, scene, false, |passage| line(passage, part))
    }

    /// As [`Self::say`], but a journey that has told them all tells the oldest again.
    pub fn say_anyway(&mut self, world: &World, scene: &Scene, part: &str) -> Option<String> {
        self.draw(world, scene, true, |passage| line(passage, part))
    }

    /// What `write` gives that was told longest ago, or never. It also gives the words by which
    /// that is known again.
    pub fn draw<T>(
        &mut self,
        world: &World,
        scene: &Scene,
        may_repeat: bool,
        write: impl Fn(&mut Passage) -> Option<(String, T)>,
    ) -> Option<T> {
        let mut best: Option<(Option<usize>, u32, T)> = None;
        for _ in 0..TRIES {
            let mut passage = Passage::new(world, self.lore, &mut self.narrator);
            if let Some(row) = scene.city {
                passage.in_city(row);
            }
            if let Some(row) = scene.npc {
                passage.with_npc(row);
            }
            for flag in &scene.flags {
                passage.flag(flag);
            }
            for (name, words) in &scene.words {
                passage.words(name, words);
            }
            for &(name, list, row) in &scene.records {
                passage.record(name, list, row);
            }
            let (words, written) = write(&mut passage)?;
            let fingerprint = Dice::new(0).stream(&words).next_u32();
            let last = self.told.iter().rposition(|&it| it == fingerprint);
            if best.as_ref().is_none_or(|best| last < best.0) {
                best = Some((last, fingerprint, written));
            }
            if last.is_none() {
                break;
            }
        }
        let (_, fingerprint, written) =
            best.filter(|it| may_repeat || it.0 < Some(self.earlier))?;
        self.told.push(fingerprint);
        Some(written)
    }
}

/// A line is known again by its words in lower case, so that another name does not make it new.
fn line(passage: &mut Passage, part: &str) -> Option<(String, String)> {
    let text = passage.say(part)?.text;
    let is_plain = |word: &&str| word.starts_with(char::is_lowercase);
    Some((text.split(' ').filter(is_plain).collect(), text))
}
