//! Numbers for everyone who may be fought, fitted to the party.

mod block;
mod formulas;

use serde::Serialize;
use ts_rs::TS;
use world::markup::put;
use world::model::*;
use world::{Lore, RecordId, World};

use self::block::Fighter;
pub use self::block::{has_body, means_against};
use self::formulas::{Challenge, DEADLY, verdict};
pub use self::formulas::{Heroes, MAX_HEROES, MAX_LEVEL};
use crate::content::{say, word};
use crate::outline::{Fight, Topic};

/// The share of the party's hit points that each kind of fight should cost.
pub const CLIMAX: f32 = 0.31;
pub const SIDE_FIGHT: f32 = 0.24;
pub const SKIRMISH: f32 = 0.16;
/// A fight that is within this factor of what was wanted is left as it is.
const LEEWAY: f32 = 1.35;
/// A monster is never weakened to less than its rating divided by this.
const MAX_WEAKENING: f32 = 3.0;
const MAX_BAND: u32 = 6;

/// One kind of foe: its block of numbers, and what a tracker needs of them.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Foe {
    pub block: Topic,
    pub armour: i32,
    pub health: u32,
    pub initiative: i32,
}

/// Who is to be fought.
#[derive(Clone, Copy)]
pub enum Opponent<'w> {
    Monster(&'w Monster),
    /// A character, with the numbers of their trade.
    Person(&'w Npc),
    /// A character who is meant to be a match for the party.
    Villain(&'w Npc),
    /// Creatures that have only a name, and the key of their attack if fighters.toml lacks the name.
    Band(&'w str, &'w str),
    /// Someone who has only a name, with the numbers of this trade's tag.
    Extra(&'w str, &'static str),
}

/// The foes of one evening. Each kind has one block, however often it is met.
pub struct Roster<'w> {
    world: &'w World,
    lore: &'w Lore,
    pub heroes: Heroes,
    own_rules: bool,
    pub foes: Vec<Foe>,
    ratings: Vec<Challenge>,
}

impl<'w> Roster<'w> {
    pub fn new(world: &'w World, lore: &'w Lore, evening: &Evening) -> Self {
        Self {
            world,
            lore,
            heroes: Heroes::new(evening.heroes, evening.level),
            own_rules: evening.own_rules,
            foes: Vec::new(),
            ratings: Vec::new(),
        }
    }

    /// A fight of about this `strain`, against `count` of them or else as many as it takes.
    pub fn fight(&mut self, opponent: Opponent, count: Option<u32>, strain: f32) -> Fight {
        let (fighter, heroes) = (Fighter::of(self.world, self.lore, opponent), self.heroes);
        let known = (self.foes.iter()).position(|it| it.block.title == fighter.name);
        let miss = |rating, count| {
            let ratio = heroes.strain(rating, count) / strain;
            // Too hard is worse than too easy, and deadly far worse.
            let is_deadly = ratio * strain >= DEADLY;
            (ratio * ratio.sqrt()).max(1.0 / ratio) * if is_deadly { 2.0 } else { 1.0 }
        };
        let best_count = |rating, most: u32| {
            let counts = 1..=most.max(1);
            counts
                .min_by_key(|&it| miss(rating, it).to_bits())
                .unwrap_or(1)
        };
        let mut rating = known.map_or(fighter.rating, |it| self.ratings[it]);
        let mut count = count.unwrap_or_else(|| best_count(rating, MAX_BAND)).max(1);
        let is_fixed = known.is_some() || self.own_rules && fighter.monster.is_some();
        let least = match opponent {
            _ if is_fixed => None,
            Opponent::Monster(_) => Some(rating.value() / MAX_WEAKENING),
            Opponent::Villain(_) | Opponent::Band(..) => Some(0.0),
            Opponent::Person(_) | Opponent::Extra(..) => None,
        };
        if let Some(least) = least.filter(|_| miss(rating, count) > LEEWAY) {
            let ratings = Challenge::all().filter(|it| it.value() >= least);
            let best = ratings.min_by_key(|&it| miss(it, count).to_bits());
            rating = best.unwrap_or(rating);
        }
        if heroes.strain(rating, count) > strain * LEEWAY {
            count = best_count(rating, count);
        }
        let foe = known.unwrap_or_else(|| {
            self.foes.push(match self.own_rules {
                true => fighter.own_block(self.world, rating),
                false => fighter.block(self.world, rating),
            });
            self.ratings.push(rating);
            self.foes.len() - 1
        });
        Fight { foe, count }
    }

    /// "Toll Harpy ×4 (a hard fight)".
    pub fn describe(&self, Fight { foe, count }: Fight) -> String {
        let mut text = self.foes[foe].block.title.clone();
        if count > 1 {
            put!(text, " ×{count}");
        }
        if !self.own_rules {
            let verdict = verdict(self.heroes.strain(self.ratings[foe], count));
            put!(text, " ({})", word(self.world, verdict));
        }
        text
    }

    /// "DC 12".
    pub fn check(&self, difficulty: Difficulty) -> String {
        let key = if self.own_rules { "own_check" } else { "check" };
        say(
            self.world,
            key,
            &[&self.heroes.check(difficulty).to_string()],
        )
    }

    /// "2d6".
    pub fn harm(&self, harm: Harm) -> String {
        format!("{}d6", self.heroes.harm(harm))
    }
}

/// A monster's or a character's own fifth-edition numbers, and how hard a fight they are for
/// `heroes`. `None` for any other record.
pub fn numbers_of(world: &World, lore: &Lore, record: &RecordId, heroes: Heroes) -> Option<Foe> {
    let row = world.row_of(record.list, &record.id)?;
    let fighter = Fighter::of(
        world,
        lore,
        match record.list {
            Collection::Monsters => Opponent::Monster(&world.monsters[row]),
            Collection::Npcs => Opponent::Person(&world.npcs[row]),
            _ => return None,
        },
    );
    let mut foe = fighter.block(world, fighter.rating);
    let most = if fighter.monster.is_some() {
        MAX_BAND
    } else {
        1
    };
    let mut verdicts: Vec<_> = (1..=most)
        .map(|count| (verdict(heroes.strain(fighter.rating, count)), count))
        .collect();
    verdicts.dedup_by_key(|it| it.0);
    let each = |(key, count): &(&str, u32)| format!("×{count}, {}", word(world, key));
    let verdicts: Vec<String> = verdicts.iter().map(each).collect();
    let party = [heroes.count, heroes.level].map(|it| it.to_string());
    let label = say(world, "for_heroes", &[&party[0], &party[1]]);
    if fighter.monster.is_some_and(|it| !it.weakness.is_empty()) {
        (foe.block).plain(&word(world, "weaknesses"), &word(world, "weaknesses_are"));
    }
    foe.block
        .plain(&label, &format!("{}.", verdicts.join("; ")));
    Some(foe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_foe_is_fitted_to_a_main_fight_that_is_neither_easy_nor_deadly() {
        let world = World::default();
        // The largest parties outgrow the highest rating.
        for (heroes, level) in
            (2..MAX_HEROES).flat_map(|it| (1..=MAX_LEVEL).map(move |level| (it, level)))
        {
            let evening = Evening {
                heroes,
                level,
                ..Evening::default()
            };
            let mut roster = Roster::new(&world, Lore::built_in(), &evening);
            roster.fight(Opponent::Band("Ogre", ""), Some(1), CLIMAX);
            let verdict = verdict(roster.heroes.strain(roster.ratings[0], 1));
            assert!(
                ["fight_medium", "fight_hard"].contains(&verdict),
                "{heroes} of level {level}: {verdict}"
            );
        }
    }
}
