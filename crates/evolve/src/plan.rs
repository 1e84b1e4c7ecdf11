//! Decides what the next version keeps, drops and builds on, before anything is composed.

use dice::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::memory::favour;
use crate::{Archive, Entry, Lesson, Trial};

/// More evolved mechanics than this are too many to learn at once.
const MOST_EVOLVED: usize = 3;
const RETRIEVED: usize = 8;

/// The contract for one version, as names of mechanics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Plan {
    pub preserve: Vec<String>,
    pub add: Vec<String>,
    pub remove: Vec<String>,
    /// Mechanics of the parent that the new one is wired into.
    pub recombine: Vec<String>,
}

/// A plan whose addition is still to be found, and what to compose it from.
pub struct Brief<'a> {
    pub plan: Plan,
    /// The kept mechanics that the new one may be wired into.
    pub partners: Vec<String>,
    /// Those of them that are no part of the base game.
    pub evolved: Vec<String>,
    pub retrieved: Vec<&'a Entry>,
    /// The entries that the prompt asked for.
    pub wished: Vec<String>,
}

/// An evolved mechanic that the parent still has.
pub struct Evolved {
    pub name: String,
    /// Whether it was shown to give a decision.
    pub proven: bool,
    /// Whether a later mechanic is wired into it.
    pub needed: bool,
}

pub fn brief<'a>(
    parent: &Trial,
    evolved: &[Evolved],
    archive: &'a Archive,
    lessons: &[Lesson],
    wishes: &[String],
    dice: &mut Dice,
) -> Brief<'a> {
    let mut spare = evolved.iter().filter(|it| !it.needed);
    let weak = spare
        .clone()
        .find(|it| !it.proven || !parent.fires(&it.name));
    let dropped = weak.or_else(|| spare.next().filter(|_| evolved.len() >= MOST_EVOLVED));
    let remove: Vec<_> = dropped.map(|it| it.name.clone()).into_iter().collect();
    let names = parent
        .design
        .document
        .mechanics
        .iter()
        .map(|it| it.name.text.clone());
    let preserve: Vec<_> = names.filter(|name| !remove.contains(name)).collect();

    let entries = archive.entries().iter();
    let fitting: Vec<_> = entries.filter(|it| it.fits(&parent.design)).collect();
    let is_wished = |entry: &&Entry| wishes.iter().any(|word| entry.answers_to(word));
    let wished = fitting
        .iter()
        .copied()
        .filter(is_wished)
        .map(|it| it.name().into());
    let mut retrieved: Vec<&Entry> = Vec::new();
    for _ in 0..RETRIEVED {
        let picked = dice.pick_weighted(&fitting, |&entry| {
            let wished = is_wished(&entry);
            match retrieved.iter().any(|it| std::ptr::eq(*it, entry)) {
                true => 0.0,
                false => favour(lessons, entry.name()) * if wished { 50.0 } else { 1.0 },
            }
        });
        retrieved.extend(picked.copied());
    }
    Brief {
        partners: preserve
            .iter()
            .filter(|name| parent.fires(name))
            .cloned()
            .collect(),
        evolved: evolved.iter().map(|it| it.name.clone()).collect(),
        plan: Plan {
            preserve,
            remove,
            ..Plan::default()
        },
        retrieved,
        wished: wished.collect(),
    }
}
