//! Decides the parts and choices of a text, once for both languages and without repeating itself.

use foldhash::HashMap;
use rng::Dice;

use super::conditions::Facts;
use super::keywords::Keywords;
use super::parts::Parts;
use super::slots::Slots;
use super::syntax::{Choice, PartUse, Piece, Role, Text, hash};
use crate::model::Language;

/// The most entries that are tried for one text, so that a lore whose conditions can never be met
/// fails quickly.
const MAX_TRIES: u32 = 5_000;
/// The most parts that may be waiting on each other.
const MAX_DEPTH: u32 = 64;

/// The order in which the entries of one part, or the alternatives of one choice, come up.
struct Order {
    positions: Vec<u32>,
    /// Those before this have been used in this round.
    next: usize,
    round: u64,
}

/// Draws for many records, and uses no entry twice until the others that fit have had their turn.
pub struct Narrator<'a> {
    parts: &'a Parts,
    dice: Dice,
    orders: HashMap<u64, Order>,
    start: u32,
    /// How many records it has written.
    records: u32,
}

/// What has been decided for one record, so that its texts agree.
#[derive(Default)]
pub struct Choices {
    /// A part or a choice, its number, and the position that it took.
    taken: Vec<(u64, u32, u32)>,
    pub flags: Vec<String>,
    /// The slots that the decided texts use.
    pub slots: Slots,
}

/// What the entries of a part are tested against.
pub struct Setting<'a> {
    pub facts: &'a Facts,
    pub offered: Slots,
    pub is_given: &'a dyn Fn(&str) -> bool,
    pub bans: &'a Keywords,
}

impl Choices {
    fn position(&self, key: u64, number: u32) -> Option<usize> {
        let taken = self.taken.iter().find(|it| (it.0, it.1) == (key, number));
        taken.map(|it| it.2 as usize)
    }

    pub(super) fn entry(&self, used: &PartUse) -> Option<usize> {
        self.position(hash(&used.part), used.number)
    }

    pub(super) fn alternative(&self, choice: &Choice) -> Option<usize> {
        self.position(shared_key(choice), choice.alternatives.len() as u32)
    }
}

/// The key by which the choices of one record are known to be the same.
fn shared_key(choice: &Choice) -> u64 {
    match choice.label.is_empty() {
        true => choice.key,
        false => !hash(&choice.label),
    }
}

impl<'a> Narrator<'a> {
    pub fn new(parts: &'a Parts, dice: Dice) -> Self {
        Self::resumed(parts, dice, 0)
    }

    /// A narrator that draws as if it had already written `records` records from the same texts.
    pub fn resumed(parts: &'a Parts, dice: Dice, records: u32) -> Self {
        Self {
            parts,
            dice,
            orders: HashMap::default(),
            start: records,
            records,
        }
    }

    pub(crate) fn parts(&self) -> &'a Parts {
        self.parts
    }

    /// Dice for the next record's own use.
    pub(crate) fn begin_record(&mut self) -> Dice {
        self.records = self.records.wrapping_add(1);
        self.dice.stream("records").nth(self.records.into())
    }

    /// Decides whatever `text` leaves open. False if a part has no entry that fits.
    pub(crate) fn decide(&mut self, text: &Text, setting: &Setting, choices: &mut Choices) -> bool {
        let mut draw = Draw {
            narrator: self,
            setting,
            choices,
            tries: 0,
            depth: 0,
        };
        draw.attempt(|draw| draw.text(text))
    }

    /// The positions below `count`, those that are unused in this round first.
    fn candidate(&mut self, key: u64, count: usize, rank: usize) -> u32 {
        let (dice, start) = (&self.dice, self.start as usize);
        let order = self.orders.entry(key).or_insert_with(|| {
            let round = (start / count) as u64;
            Order {
                positions: shuffled(count, dice.nth(key).nth(round)),
                next: start % count,
                round,
            }
        });
        order.positions[(order.next + rank) % order.positions.len()]
    }

    fn mark_used(&mut self, key: u64, position: u32) {
        let Some(order) = self.orders.get_mut(&key) else {
            return;
        };
        let find = |it: &Order| it.positions.iter().position(|&it| it == position);
        let is_spent = find(order).is_some_and(|at| at < order.next);
        if is_spent {
            order.begin_round(self.dice.nth(key));
        }
        if let Some(at) = find(order) {
            order.positions.swap(order.next, at);
            order.next += 1;
        }
        if order.next == order.positions.len() {
            order.begin_round(self.dice.nth(key));
        }
    }
}

impl Order {
    fn begin_round(&mut self, dice: Dice) {
        self.round += 1;
        self.positions = shuffled(self.positions.len(), dice.nth(self.round));
        self.next = 0;
    }
}

fn shuffled(count: usize, mut dice: Dice) -> Vec<u32> {
    let mut positions: Vec<u32> = (0..count as u32).collect();
    dice.shuffle(&mut positions);
    positions
}

/// The search for one text's entries.
struct Draw<'d, 'a> {
    narrator: &'d mut Narrator<'a>,
    setting: &'d Setting<'d>,
    choices: &'d mut Choices,
    tries: u32,
    depth: u32,
}

impl Draw<'_, '_> {
    /// Forgets what `step` decided if it fails.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> bool) -> bool {
        let Choices {
            taken,
            flags,
            slots,
        } = &*self.choices;
        let before = (taken.len(), flags.len(), *slots);
        self.tries += 1;
        self.depth += 1;
        let is_done = self.tries <= MAX_TRIES && self.depth <= MAX_DEPTH && step(self);
        self.depth -= 1;
        if !is_done {
            self.choices.taken.truncate(before.0);
            self.choices.flags.truncate(before.1);
            self.choices.slots = before.2;
        }
        is_done
    }

    fn text(&mut self, text: &Text) -> bool {
        self.choices.slots = self.choices.slots | text.slots;
        !text.varies && self.setting.bans.is_empty()
            || self.pieces(text.pieces(Language::Portuguese))
                && self.pieces(text.pieces(Language::English))
    }

    fn pieces(&mut self, pieces: &[Piece]) -> bool {
        pieces.iter().all(|piece| match piece {
            Piece::Noun(Role::Given(name), _) | Piece::Agree(Role::Given(name), _) => {
                (self.setting.is_given)(name)
            }
            Piece::Part(used) => self.choices.entry(used).is_some() || self.part(used),
            Piece::Choice(choice) => match self.choices.alternative(choice) {
                Some(position) => self.pieces(&choice.alternatives[position]),
                None => self.choice(choice),
            },
            _ => !self.setting.bans.are_in(piece.words().unwrap_or("")),
        })
    }

    fn choice(&mut self, choice: &Choice) -> bool {
        let count = choice.alternatives.len();
        let key = choice.key.wrapping_add((count as u64) << 32);
        self.take(key, count, |draw, position| {
            let taken = (shared_key(choice), count as u32, position);
            draw.choices.taken.push(taken);
            draw.pieces(&choice.alternatives[position as usize])
        })
    }

    fn part(&mut self, used: &PartUse) -> bool {
        let (key, entries) = (hash(&used.part), self.narrator.parts.entries(&used.part));
        self.take(key, entries.len(), |draw, position| {
            let (entry, setting) = (&entries[position as usize], draw.setting);
            let fits = entry.needs.met_with(setting.facts, &draw.choices.flags)
                && (entry.facets.iter()).all(|it| it.1.slots.filled_by(setting.offered))
                && (draw.choices.taken.iter()).all(|it| (it.0, it.2) != (key, position));
            if fits {
                draw.choices.taken.push((key, used.number, position));
                draw.choices.flags.extend(entry.sets.iter().cloned());
            }
            fits && entry.facets.iter().all(|it| draw.text(&it.1))
        })
    }

    /// Takes the first of `count` positions for which `works` succeeds.
    fn take(&mut self, key: u64, count: usize, works: impl Fn(&mut Self, u32) -> bool) -> bool {
        (0..count).any(|rank| {
            let position = self.narrator.candidate(key, count, rank);
            let is_taken = self.attempt(|draw| works(draw, position));
            if is_taken {
                self.narrator.mark_used(key, position);
            }
            is_taken
        })
    }
}
