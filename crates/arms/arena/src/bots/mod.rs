//! Four players for tests, balancing and demonstrations. Each sends the same [`Input`] as a person,
//! and all but the planner see only what is on the screen.

mod novice;
mod planner;
mod skilled;

use std::fmt;

use rng::{Dice, Vec2};
use serde::Serialize;

use self::novice::Novice;
use self::planner::PlannedRun;
use self::skilled::Skilled;
pub(crate) use self::skilled::safest_tilt;
use crate::loadout::find;
use crate::{Battle, Card, Input, LoadoutError, Recorder, Replay, Summary, WeaponId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Touches nothing.
    Idle,
    /// A beginner at the keyboard.
    Novice,
    /// A practised player with a stick.
    Skilled,
    /// Simulates its moves before it makes them, and so can use a mod. A battle takes it a second or two.
    Planner,
}

impl Skill {
    /// The bots that the plain game is balanced with.
    pub const ALL: [Self; 3] = [Self::Idle, Self::Novice, Self::Skilled];

    pub fn named(name: &str) -> Result<Self, LoadoutError> {
        find("bot", name, Self::ALL.into_iter().chain([Self::Planner]))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Idle => "idle",
            Self::Novice => "novice",
            Self::Skilled => "skilled",
            Self::Planner => "planner",
        })
    }
}

#[derive(Clone)]
enum Strategy {
    Idle,
    Novice(Novice),
    Skilled(Skilled),
    Planner(PlannedRun),
}

#[derive(Clone)]
pub struct Bot {
    strategy: Strategy,
    dice: Dice,
    orbit: Option<WeaponId>,
    /// The tick at which it will have read the cards on offer.
    read_by: Option<u32>,
}

impl Bot {
    /// The battle's own seed will do: the bot draws from a stream of its own.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            strategy: match skill {
                Skill::Idle => Strategy::Idle,
                Skill::Novice => Strategy::Novice(Novice::default()),
                Skill::Skilled => Strategy::Skilled(Skilled::default()),
                Skill::Planner => Strategy::Planner(PlannedRun::default()),
            },
            dice: Dice::new(seed).stream("bot"),
            orbit: None,
            read_by: None,
        }
    }

    /// Makes the bot take this orbit weapon instead of a random one. Even the idle bot then picks
    /// that card.
    pub fn with_orbit(mut self, orbit: Option<WeaponId>) -> Self {
        self.orbit = orbit;
        self
    }

    /// The bot's input for the battle's next tick. Call this exactly once for each tick.
    pub fn input(&mut self, battle: &Battle) -> Input {
        let input = match &mut self.strategy {
            Strategy::Idle => Input::default(),
            Strategy::Novice(novice) => novice.input(battle, &mut self.dice),
            Strategy::Skilled(skilled) => skilled.input(battle, &mut self.dice),
            Strategy::Planner(run) => return run.input(battle, self.orbit, &mut self.dice),
        };
        let pick = self.pick(battle).map_or(0, |index| index as u8 + 1);
        Input { pick, ..input }
    }

    /// Plays the battle to its end.
    pub fn finish(mut self, battle: &mut Battle) -> Summary {
        loop {
            if let Some(summary) = battle.summary() {
                return summary;
            }
            battle.step(self.input(battle));
        }
    }

    /// As [`Bot::finish`], giving the replay.
    pub fn record(mut self, mut recorder: Recorder) -> Replay {
        loop {
            if let Some(replay) = recorder.replay() {
                return replay;
            }
            recorder.step(self.input(recorder.battle()));
        }
    }

    fn pick(&mut self, battle: &Battle) -> Option<usize> {
        let cards = battle.cards();
        if cards.is_empty() {
            self.read_by = None;
            return None;
        }
        let read_by = self.read_by.get_or_insert_with(|| {
            let reading = match self.strategy {
                Strategy::Novice(_) => novice::CARD_READING_TICKS,
                _ => skilled::CARD_READING_TICKS,
            };
            battle.tick() + self.dice.between(reading)
        });
        if battle.tick() < *read_by {
            return None;
        }
        self.read_by = None;
        let wanted = self.orbit.map(|weapon| Card::Orbit { weapon });
        let asked_for = cards.iter().position(|&card| Some(card) == wanted);
        asked_for.or_else(|| match (&self.strategy, cards[0]) {
            (Strategy::Idle, _) => None,
            (Strategy::Novice(_), _) | (_, Card::Orbit { .. }) => {
                Some(self.dice.below(cards.len() as u32) as usize)
            }
            (Strategy::Skilled(_) | Strategy::Planner(_), _) => skilled::best_card(battle),
        })
    }
}

/// The way to a mission's objective. It fades to nothing well inside the objective's circle.
fn towards_objective(battle: &Battle, here: Vec2) -> Vec2 {
    battle.objective().map_or(Vec2::ZERO, |objective| {
        let (way, distance) = (objective.position - here).normalize_and_length();
        way * (2.0 * distance / objective.radius - 1.0).clamp(0.0, 1.0)
    })
}
