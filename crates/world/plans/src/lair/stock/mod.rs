//! Fills a lair's rooms with words: what each is, who is there, and what can be found.

mod obstacles;

use world::model::{Barrier, Part, PartKind, SitePlan};
use world::{Lore, World};

use super::barriers::Locks;
use super::furnish::{Space, furnish};
use super::site::Site;
use super::writer::{Writer, part, with_writer};
use super::{lines_of, slot};
use crate::content::Entry;
use crate::geometry::least;

/// The coins in a lair of this level, which are about twice what a quest there pays.
pub fn purse(level: u32) -> u32 {
    40 + 10 * level * (level + 3)
}

/// Together, the lesser occupants of a room are about half as strong as the lair's monster.
pub fn level_of_occupants(level: u32, count: u32) -> u32 {
    (level * 2 / count.saturating_add(1)).max(1)
}

struct Stock<'s, 'w, 'p, 'a> {
    plan: &'s mut SitePlan,
    writer: &'s mut Writer<'w, 'p, 'a>,
    /// For each room, its own hiding place, until something is hidden there.
    spots: Vec<Option<String>>,
}

pub fn fill(plan: &mut SitePlan, locks: &Locks, writer: &mut Writer) {
    let spots = vec![None; plan.rooms.len()];
    let mut stock = Stock {
        plan,
        writer,
        spots,
    };
    for number in 1..=stock.plan.rooms.len() as u32 {
        stock.describe(number);
    }
    stock.describe_ways();
    stock.add_treasure();
    let facts = [
        stock.add_lock(locks),
        stock.add_puzzle(locks),
        stock.add_traps(),
    ];
    stock.add_history();
    stock.add_people(locks, facts.into_iter().flatten().collect());
    for _ in 0..2 {
        let number = stock.emptiest(|_, slot| slot != "entry");
        stock.hide(
            number,
            Part {
                kind: PartKind::Clue,
                ..Part::default()
            },
        );
    }
}

/// Makes one room another. What other rooms speak of stays, as do the game master's own parts.
pub fn reroll_room(world: &World, lore: &Lore, row: usize, plan: &mut SitePlan, number: u32) {
    let site = Site::of(world, row, Some(plan.kind));
    with_writer(world, lore, row, &site, plan.rerolls, &mut |writer| {
        let old = std::mem::take(&mut plan.rooms[number as usize - 1].parts);
        let spots = vec![None; plan.rooms.len()];
        let mut stock = Stock {
            plan,
            writer,
            spots,
        };
        stock.describe(number);
        for mut part in old {
            use PartKind::*;
            match Some(part.kind).filter(|_| !part.typed) {
                Some(Feature) => {}
                Some(Trap) => _ = stock.add_trap(number),
                Some(Occupants) => _ = stock.add_occupants(number),
                Some(Treasure) if part.template != "coffer" => {
                    part.text = stock.things(true).unwrap_or_default();
                    stock.hide(number, part);
                }
                Some(Key | Clue) => {
                    part.text = part.text.split_once(": ").map_or("", |it| it.1).into();
                    stock.hide(number, part);
                }
                _ => {
                    part.figures = part
                        .figures
                        .iter()
                        .map(|it| Space::of(stock.plan, number).mark(it.kind()))
                        .collect();
                    stock.add(number, part);
                }
            }
        }
    });
}

impl Stock<'_, '_, '_, '_> {
    fn add(&mut self, number: u32, part: Part) {
        let parts = &mut self.plan.rooms[number as usize - 1].parts;
        // A room's own feature goes on from its line, so it comes first.
        let rank = |part: &Part| (part.kind != PartKind::Feature, part.kind);
        let after = parts.iter().rposition(|it| rank(it) <= rank(&part));
        parts.insert(after.map_or(0, |it| it + 1), part);
    }

    /// Adds a part whose text begins with where it is hidden.
    fn hide(&mut self, number: u32, mut part: Part) {
        let own = self.spots[number as usize - 1].take();
        let spot = own.or_else(|| self.writer.deal("spot", "")?.1.pop());
        part.text = format!("{}: {}", spot.unwrap_or_default(), part.text);
        self.add(number, part);
    }

    /// The room with the least in it, of those whose number and slot are `wanted`.
    fn emptiest(&mut self, wanted: impl Fn(u32, &str) -> bool) -> u32 {
        let cost = |&(number, room): &(u32, &world::model::Room)| {
            let weight = |part: &Part| match part.kind {
                PartKind::Person | PartKind::Puzzle | PartKind::Trap | PartKind::Occupants => 2.0,
                _ => 1.0,
            };
            let is_spoken_for = matches!(slot(room), "heart" | "vault");
            let load = room.parts.iter().map(weight).sum::<f32>() + 2.0 * f32::from(is_spoken_for);
            load + self.writer.dice.unit() + 100.0 * f32::from(!wanted(number, slot(room)))
        };
        least((1..).zip(&self.plan.rooms), cost).map_or(1, |it| it.0)
    }

    fn holding(&self, kinds: &[PartKind]) -> Vec<u32> {
        let rooms = (1..).zip(&self.plan.rooms);
        rooms
            .filter(|it| it.1.parts.iter().any(|it| kinds.contains(&it.kind)))
            .map(|it| it.0)
            .collect()
    }

    /// Gives a room its name, its line, its furniture and the thing to do there.
    fn describe(&mut self, number: u32) -> Option<()> {
        let (site, writer) = (self.writer.site, &mut *self.writer);
        let room = &self.plan.rooms[number as usize - 1];
        let (own, is_new) = (slot(room).to_owned(), room.name.is_empty());
        let names: Vec<&str> = self.plan.rooms.iter().map(|it| it.name.as_str()).collect();
        let is_unused = |entry: &Entry| {
            let is_heart = entry.en[0] == site.entry.en[0];
            !is_heart && !names.contains(&&*entry.pt[0]) && !names.contains(&&*entry.en[0])
        };
        let coins = (purse(self.plan.level) / 50).max(1) * writer.dice.between(2..=5);
        writer.give("coins", coins);
        let mut draw = |slot: &str| {
            let tag = format!("{}.{slot}", site.set);
            writer.draw_if("room", &|it| it.fits(&[&tag]) && is_unused(it))
        };
        let (entry, recipe) = match own == "heart" && is_new {
            true => (site.entry, site.furniture),
            false => draw(&own)
                .or_else(|| draw("side"))
                .map(|it| (it, &*it.with))?,
        };
        let mut texts = writer.write(entry)?.into_iter();
        let threads = self
            .plan
            .ways
            .iter()
            .filter(|it| it.from == number || it.to == number);
        let has = |kind| {
            threads
                .clone()
                .any(|it| !lines_of(&it.figures, &[kind]).is_empty())
        };
        let remark = ["stream", "rails"]
            .into_iter()
            .find(|it| has(it) && own != "heart");
        let remark = remark.map(|it| writer.say(it, &[]));
        furnish(self.plan, number, recipe, &mut writer.dice);
        let room = &mut self.plan.rooms[number as usize - 1];
        (room.name, room.aloud, room.typed) = (texts.next()?, texts.next()?, false);
        room.parts
            .push(part(PartKind::Feature, texts.next()?, entry));
        self.spots[number as usize - 1] = texts.next();
        if is_new {
            room.template = format!("{}.{own}", site.set);
            room.floor = writer.say(&room.floor, &[]);
        }
        if let Some(remark) = remark.filter(|_| own == "entry") {
            room.aloud = format!("{} {remark}", room.aloud);
        }
        Some(())
    }

    fn describe_ways(&mut self) -> Option<()> {
        let site = self.writer.site;
        let texts = self.writer.write(site.entry)?;
        self.plan.notes.push(Part {
            text: texts[5].clone(),
            ..Part::default()
        });
        for way in &mut self.plan.ways {
            let is_rough = !lines_of(&way.figures, &["cave"]).is_empty();
            let word = match way.barrier {
                Barrier::Secret if is_rough => "secret.rock".into(),
                Barrier::Secret => format!("secret.{}", site.tags()[1]),
                _ => std::mem::take(&mut way.text),
            };
            if word == "front" {
                way.text = texts[4].clone();
            } else if let Some(entry) = self.writer.draw_if("way", &|it| it.fits(&[&word])) {
                (way.text, way.difficulty) = (self.writer.write(entry)?.pop()?, entry.difficulty());
            }
        }
        Some(())
    }

    fn add_treasure(&mut self) {
        let all = purse(self.plan.level);
        let heart = self.emptiest(|_, slot| slot == "heart");
        self.hide_treasure(heart, all / 2, false);
        let vault = self.emptiest(|_, slot| slot == "vault");
        self.hide_treasure(vault, all / 3, true);
    }

    /// A valuable, or else a curio, which does something.
    fn things(&mut self, has_curio: bool) -> Option<String> {
        let level = self.plan.level;
        let tier = if level < 6 { "low" } else { "high" };
        let worth = (purse(level) / 50).max(1) * self.writer.dice.between(2..=4) * 5;
        self.writer.give("worth", worth);
        self.writer
            .deal(if has_curio { "curio" } else { "valuable" }, tier)?
            .1
            .pop()
    }

    fn treasure(&mut self, coins: u32, has_curio: bool) -> Part {
        Part {
            kind: PartKind::Treasure,
            text: self.things(has_curio).unwrap_or_default(),
            coins: coins * self.writer.dice.between(80..=120) / 100,
            ..Part::default()
        }
    }

    fn hide_treasure(&mut self, number: u32, coins: u32, has_curio: bool) {
        let treasure = self.treasure(coins, has_curio);
        self.hide(number, treasure);
    }

    /// The three traces of the past lie in order, from the front door inwards.
    fn add_history(&mut self) -> Option<()> {
        let mut texts = self.writer.deal("history", "")?.1.into_iter();
        self.plan.notes.insert(
            0,
            Part {
                kind: PartKind::Past,
                text: texts.next()?,
                ..Part::default()
            },
        );
        let count = self.plan.rooms.len() as u32;
        for (third, text) in (0..).zip(texts) {
            let number = self.emptiest(|it, slot| (it - 1) * 3 / count == third && slot != "vault");
            self.add(
                number,
                Part {
                    kind: PartKind::Trace,
                    text,
                    ..Part::default()
                },
            );
        }
        Some(())
    }

    fn add_people(&mut self, locks: &Locks, mut facts: Vec<String>) -> Option<()> {
        use PartKind::{Key, Occupants, Person, Trap};
        let busy = self.holding(&[Trap, Key]);
        let number = self.emptiest(|it, slot| {
            locks.open_rooms.contains(&it)
                && !busy.contains(&it)
                && !matches!(slot, "heart" | "entry")
        });
        let secret = self
            .plan
            .ways
            .iter()
            .rfind(|it| it.barrier == Barrier::Secret);
        let secret = secret.map(|it| {
            self.writer
                .say("knows_secret", &[it.from.to_string(), it.to.to_string()])
        });
        self.writer.dice.shuffle(&mut facts);
        let known: Vec<String> = secret.into_iter().chain(facts).take(2).collect();
        let (entry, mut texts) = self.writer.deal("person", "")?;
        texts.push(known.join("; "));
        let person = Part {
            name: texts.remove(0),
            count: 1,
            level: 1,
            ..part(Person, self.writer.say("person", &texts), entry)
        };
        self.add(number, person);
        for _ in 0..1 + usize::from(self.plan.rooms.len() > 8) {
            let busy = self.holding(&[Trap, Person, Occupants]);
            // They have no key, so they are on this side of the locks.
            let is_free = |it| locks.open_rooms.contains(&it) && !busy.contains(&it);
            let number = self.emptiest(|it, slot| is_free(it) && slot != "heart");
            self.add_occupants(number)?;
        }
        Some(())
    }

    fn add_occupants(&mut self, number: u32) -> Option<()> {
        let (entry, mut texts) = self.writer.deal("occupants", "")?;
        let count = entry.number("count").unwrap_or(1);
        let occupants = Part {
            name: texts.remove(0),
            count,
            level: level_of_occupants(self.plan.level, count),
            ..part(
                PartKind::Occupants,
                self.writer.say("occupants", &texts),
                entry,
            )
        };
        self.add(number, occupants);
        Some(())
    }
}
