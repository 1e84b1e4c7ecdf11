//! Our own formulas for numbers that suit fifth edition: what a creature of each challenge rating
//! has, and how hard a fight or a check is for some heroes.

use std::fmt;

use world::model::{Difficulty, Harm};

pub const MAX_LEVEL: u32 = 20;
pub const MAX_HEROES: u32 = 8;
/// The share of a foe's attacks that hit.
const HIT_CHANCE: f32 = 0.55;
/// A d6's mean.
const D6: f32 = 3.5;

/// A challenge rating, as its position in 1/8, 1/4, 1/2, 1, 2 and so on to 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Challenge(u32);

impl Challenge {
    const MOST: Self = Self(32);

    /// Below level 5 a monster comes in a band, and from there on it is met alone.
    pub fn of_level(level: u32) -> Self {
        match level {
            0..5 => Self(level),
            _ => Self(level.saturating_add(2)).min(Self::MOST),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=Self::MOST.0).map(Self)
    }

    pub fn value(self) -> f32 {
        match self.0 {
            rank @ 0..3 => (1 << rank) as f32 / 8.0,
            rank => (rank - 2) as f32,
        }
    }

    fn whole(self) -> i32 {
        self.value() as i32
    }

    pub fn health(self) -> f32 {
        (5.0 + 28.0 * self.value()).min(14.0 + 16.0 * self.value())
    }

    /// In a round, if every attack hits.
    pub fn damage(self) -> f32 {
        (3.0 + 8.0 * self.value()).min(5.0 + 6.0 * self.value())
    }

    pub fn armour(self) -> i32 {
        12 + self.whole().min(24) / 3
    }

    pub fn attacks(self) -> u32 {
        1 + u32::from(self.whole() >= 2) + u32::from(self.whole() >= 8)
    }

    /// The modifier of the ability that it fights with.
    pub fn ability(self) -> i32 {
        1 + i32::from(self.0 > 0) + (self.whole() + 2) / 4
    }

    pub fn proficiency(self) -> i32 {
        2 + (self.whole() - 1).max(0) / 4
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            rank @ 0..3 => write!(f, "1/{}", 8 >> rank),
            rank => write!(f, "{}", rank - 2),
        }
    }
}

/// Dice whose mean is near `mean`, with at most `bonus` added: "2d6+3".
pub fn dice(mean: f32, bonus: i32) -> String {
    let bonus = bonus.min(mean as i32 - 2).max(0);
    let rest = mean - bonus as f32;
    let throws = [6, 8, 10, 4].map(|sides| {
        let each = (sides + 1) as f32 / 2.0;
        let count = (rest / each).round().max(1.0);
        // Each die more is a little more to add up at the table.
        let cost = (count * each - rest).abs() + count * 0.6;
        ((cost * 100.0) as u32, count as u32, sides)
    });
    let (_, count, sides) = throws.into_iter().min().unwrap_or_default();
    match bonus {
        0 => format!("{count}d{sides}"),
        _ => format!("{count}d{sides}+{bonus}"),
    }
}

/// The party that numbers are made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heroes {
    pub count: u32,
    pub level: u32,
}

impl Heroes {
    pub fn new(count: u32, level: u32) -> Self {
        Self {
            count: count.clamp(1, MAX_HEROES),
            level: level.clamp(1, MAX_LEVEL),
        }
    }

    /// Of each hero.
    fn health(self) -> f32 {
        3.0 + 7.0 * self.level as f32
    }

    /// What each hero deals in a round, with the misses counted.
    fn damage(self) -> f32 {
        4.0 + 2.2 * self.level as f32
    }

    /// The share of their hit points that the heroes can expect to lose, if they bring down
    /// `count` foes one at a time.
    pub(crate) fn strain(self, foe: Challenge, count: u32) -> f32 {
        let (heroes, count) = (self.count as f32, count as f32);
        let rounds_each = foe.health() / (heroes * self.damage());
        let attacking_rounds = rounds_each * count * (count + 1.0) / 2.0;
        attacking_rounds * foe.damage() * HIT_CHANCE / (heroes * self.health())
    }

    pub(crate) fn check(self, difficulty: Difficulty) -> u32 {
        match difficulty {
            Difficulty::Easy => 10 + self.level / 6,
            Difficulty::Medium => 12 + self.level / 4,
            Difficulty::Hard => 15 + self.level / 4,
        }
    }

    /// The d6s of a trap: a fifth, two fifths or four fifths of a hero's hit points.
    pub(crate) fn harm(self, harm: Harm) -> u32 {
        let fifths = (1 << harm as u32) as f32;
        (self.health() * fifths / 5.0 / D6).ceil() as u32
    }
}

/// The strain from which a fight is deadly.
pub const DEADLY: f32 = 0.42;

/// The key of the word for a fight of this strain.
pub fn verdict(strain: f32) -> &'static str {
    match strain {
        ..0.12 => "fight_easy",
        ..0.26 => "fight_medium",
        ..DEADLY => "fight_hard",
        ..0.8 => "fight_deadly",
        _ => "fight_hopeless",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monsters_level_gives_its_rating() {
        let ratings = [1, 2, 3, 4, 5, 15, 99].map(|it| Challenge::of_level(it).to_string());
        assert_eq!(ratings, ["1/4", "1/2", "1", "2", "5", "15", "30"]);
    }

    #[test]
    fn one_foe_whose_rating_is_the_partys_level_is_a_medium_fight_for_four() {
        for level in 1..=MAX_LEVEL {
            let strain = Heroes::new(4, level).strain(Challenge(level + 2), 1);
            assert_eq!(verdict(strain), "fight_medium", "level {level}: {strain}");
        }
    }

    #[test]
    fn strain_is_as_worked_by_hand() {
        // Four foes of 12 hit points last half a round each against 4 × 6.2, and so attack for
        // 10 × 12 / 24.8 rounds in all, at 5 × 0.55, against 40 hit points.
        let strain = Heroes::new(4, 1).strain(Challenge(1), 4);
        assert!((strain - 0.3327).abs() < 0.001, "{strain}");
    }

    #[test]
    fn dice_have_the_mean_that_was_asked_for() {
        assert_eq!(dice(10.0, 3), "2d6+3");
        assert_eq!(dice(4.0, 2), "1d4+2");
        assert_eq!(dice(22.0, 0), "4d10");
    }
}
