//! What stands in the party's way: a lock and its key, a puzzle and its hint, and traps.

use world::model::{Difficulty, Harm, Part, PartKind};

use super::{Stock, purse};
use crate::lair::barriers::Locks;
use crate::lair::furnish::Space;
use crate::lair::writer::part;

/// No trap is deadly in a lair below this level.
const DEADLY_FROM: u32 = 3;

impl Stock<'_, '_, '_, '_> {
    /// Returns where the key is, in words that someone could know.
    pub(super) fn add_lock(&mut self, locks: &Locks) -> Option<String> {
        let index = locks.keyed?;
        let (from, to) = (self.plan.ways[index].from, self.plan.ways[index].to);
        let number = self.emptiest(|it, slot| {
            locks.early_rooms.contains(&it) && it != from && it != to && slot != "entry"
        });
        let number = if locks.early_rooms.contains(&number) {
            number
        } else {
            locks.early_rooms[0]
        };
        let (entry, texts) = self.writer.deal("lock", "")?;
        let way = &mut self.plan.ways[index];
        way.text = self
            .writer
            .say("locked", &[texts[0].clone(), number.to_string()]);
        way.difficulty = entry.difficulty();
        let text = self
            .writer
            .say("key", &[texts[1].clone(), from.to_string(), to.to_string()]);
        self.hide(
            number,
            Part {
                kind: PartKind::Key,
                text,
                opens: index as u32 + 1,
                ..Part::default()
            },
        );
        // A key always pays: in a short cut, or in the room beyond its door.
        if !locks.open_rooms.contains(&to) && !self.holding(&[PartKind::Treasure]).contains(&to) {
            self.hide_treasure(to, purse(self.plan.level) / 10, true);
        }
        Some(self.writer.say("knows_key", &[number.to_string()]))
    }

    /// Returns where its hint is.
    pub(super) fn add_puzzle(&mut self, locks: &Locks) -> Option<String> {
        let door = locks
            .puzzled
            .map(|it| (self.plan.ways[it].from, self.plan.ways[it].to));
        let number = match door {
            Some((from, _)) => from,
            None => self.emptiest(|_, slot| !matches!(slot, "entry" | "heart" | "vault")),
        };
        let hinted = self.emptiest(|it, _| locks.early_rooms.contains(&it) && it != number);
        let it = match door {
            Some((_, to)) => self.writer.say("door_to", &[to.to_string()]),
            None => self.writer.say("coffer", &[]),
        };
        self.writer.passage.words("it", &it);
        let (entry, texts) = self.writer.deal("puzzle", "")?;
        let values = [
            texts[0].clone(),
            texts[1].clone(),
            hinted.to_string(),
            texts[2].clone(),
        ];
        let mut puzzle = part(PartKind::Puzzle, self.writer.say("puzzle", &values), entry);
        if let Some(index) = locks.puzzled {
            puzzle.opens = index as u32 + 1;
            self.plan.ways[index].text = self.writer.say("sealed", &[number.to_string()]);
            self.plan.ways[index].difficulty = Some(Difficulty::Hard);
        } else {
            puzzle
                .figures
                .push(Space::of(self.plan, number).mark("chest"));
        }
        self.add(number, puzzle);
        // A puzzle always pays: in its coffer, or in the room beyond its door.
        let mut prize = self.treasure(purse(self.plan.level) / 6, true);
        match door {
            Some((_, to)) => self.hide(to, prize),
            None => {
                prize.template = "coffer".into();
                prize.text = format!("{}: {}", self.writer.say("in_coffer", &[]), prize.text);
                self.add(number, prize);
            }
        }
        let text = self
            .writer
            .say("hint", &[texts[3].clone(), number.to_string()]);
        self.add(
            hinted,
            Part {
                kind: PartKind::Hint,
                text,
                ..Part::default()
            },
        );
        Some(
            self.writer
                .say("knows_hint", &[number.to_string(), hinted.to_string()]),
        )
    }

    pub(super) fn add_traps(&mut self) -> Option<String> {
        let mut fact = None;
        for _ in 0..1 + usize::from(self.plan.rooms.len() > 8) {
            let trapped = self.holding(&[PartKind::Trap, PartKind::Puzzle]);
            let number = self
                .emptiest(|it, slot| !trapped.contains(&it) && !matches!(slot, "heart" | "yard"));
            self.add_trap(number)?;
            fact = Some(self.writer.say("knows_trap", &[number.to_string()]));
        }
        fact
    }

    pub(super) fn add_trap(&mut self, number: u32) -> Option<()> {
        let (entry, texts) = self.writer.deal("trap", "")?;
        let mut trap = part(PartKind::Trap, self.writer.say("trap", &texts), entry);
        if self.plan.level < DEADLY_FROM && trap.harm == Some(Harm::Deadly) {
            trap.harm = Some(Harm::Serious);
        }
        trap.figures.push(Space::of(self.plan, number).mark("trap"));
        self.add(number, trap);
        Some(())
    }
}
