//! Replays: a battle's seed, setup and inputs, with the result that they are claimed to give.

mod file;
mod tape;

use dice::Dice;

use self::tape::Tape;
use crate::{Battle, Event, Input, RULES_VERSION, Setup, Summary};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not an ODD ARMS replay. Record one with `oddforge arms sim --record FILE`.")]
    NotAReplay,
    #[error("it is cut short. Copy or record it again.")]
    Truncated,
    #[error("it is damaged: {}. Copy or record it again.", .0.trim_end_matches('.'))]
    Damaged(String),
    #[error(
        "it is in replay format {0}, which is newer than this Oddforge reads. Update Oddforge."
    )]
    NewerFormat(u64),
    #[error(
        "it was played under rules version {0}, and this Oddforge plays version {RULES_VERSION}. \
         Use the release that recorded it."
    )]
    OtherRules(u64),
    /// The file is sound, but playing it does not give the result that it claims.
    #[error("{0}. It was changed after it was recorded; use the original.")]
    Untrue(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    rules: u64,
    seed: u64,
    setup: Setup,
    tape: Tape,
    claimed: Summary,
}

impl Replay {
    /// The battle before its first tick. Stepping it with [`Replay::inputs`] shows the replay.
    pub fn start(&self) -> Result<Battle, ReplayError> {
        if self.rules != u64::from(RULES_VERSION) {
            return Err(ReplayError::OtherRules(self.rules));
        }
        Ok(Battle::new(self.setup.clone(), Dice::new(self.seed)))
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.tape.inputs()
    }

    /// Plays it all, and gives the result only if it is the one claimed.
    pub fn verify(&self) -> Result<Summary, ReplayError> {
        self.finish().map(|_| self.claimed.clone())
    }

    /// As [`Replay::verify`], giving the battle as it ended.
    pub fn finish(&self) -> Result<Battle, ReplayError> {
        let untrue = |what: &str| Err(ReplayError::Untrue(what.into()));
        let mut battle = self.start()?;
        for input in self.inputs() {
            if battle.outcome().is_some() {
                return untrue("its inputs go on after the battle has ended");
            }
            battle.step(input);
        }
        let Some(played) = battle.summary() else {
            return untrue("its inputs stop before the battle has ended");
        };
        match file::first_difference(&self.claimed, &played) {
            Some(difference) => untrue(&difference),
            None => Ok(battle),
        }
    }
}

/// A battle that remembers its inputs.
#[derive(Clone)]
pub struct Recorder {
    battle: Battle,
    seed: u64,
    tape: Tape,
}

impl Recorder {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self {
            battle: Battle::new(setup, Dice::new(seed)),
            seed,
            tape: Tape::default(),
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// As [`Battle::step`].
    pub fn step(&mut self, input: Input) -> &[Event] {
        if self.battle.outcome().is_none() {
            self.tape.push(input);
        }
        self.battle.step(input)
    }

    /// `None` while the battle goes on.
    pub fn replay(&self) -> Option<Replay> {
        let claimed = self.battle.summary()?;
        Some(Replay {
            rules: RULES_VERSION.into(),
            seed: self.seed,
            setup: self.battle.setup().clone(),
            tape: self.tape.clone(),
            claimed,
        })
    }
}
