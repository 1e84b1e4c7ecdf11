//! Replays: a battle's seed, setup and inputs, with the result that they are claimed to give.

mod file;
mod input_log;
mod playback;

use rng::Dice;

use self::input_log::InputLog;
pub use self::playback::Playback;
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
    input_log: InputLog,
    claimed: Summary,
}

impl Replay {
    /// The most that a file may hold. A stick that moves in every tick of an hour makes 1.2 MB.
    pub const LIMIT_MB: u64 = 4;

    /// The battle before its first tick. Stepping it with [`Replay::inputs`] shows the replay.
    pub fn start(&self) -> Result<Battle, ReplayError> {
        if self.rules != u64::from(RULES_VERSION) {
            return Err(ReplayError::OtherRules(self.rules));
        }
        let mut battle = Battle::new(self.setup.clone(), Dice::new(self.seed));
        if self.claimed.endless {
            battle.plan_to_go_on();
        }
        Ok(battle)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.input_log.inputs()
    }

    /// Plays it all, and gives the result only if it is the one claimed.
    pub fn verify(&self) -> Result<Summary, ReplayError> {
        self.finish().map(|_| self.claimed.clone())
    }

    /// As [`Replay::verify`], giving the battle as it ended.
    pub fn finish(&self) -> Result<Battle, ReplayError> {
        let mut playback = Playback::new(self)?;
        loop {
            match playback.verdict() {
                Some(verdict) => return verdict.map(|()| playback.battle),
                None => playback.step(),
            };
        }
    }
}

/// A battle that remembers its inputs.
#[derive(Clone)]
pub struct Recorder {
    battle: Battle,
    seed: u64,
    input_log: InputLog,
}

impl Recorder {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self {
            battle: Battle::new(setup, Dice::new(seed)),
            seed,
            input_log: InputLog::default(),
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// As [`Battle::step`].
    pub fn step(&mut self, input: Input) -> &[Event] {
        if self.battle.outcome().is_none() {
            self.input_log.push(input);
        }
        self.battle.step(input)
    }

    /// As [`Battle::go_on`].
    pub fn go_on(&mut self) {
        self.battle.go_on();
    }

    /// As [`Battle::retire`].
    pub fn retire(&mut self) {
        self.battle.retire();
    }

    /// `None` while the battle goes on.
    pub fn replay(&self) -> Option<Replay> {
        let claimed = self.battle.summary()?;
        Some(Replay {
            rules: RULES_VERSION.into(),
            seed: self.seed,
            setup: self.battle.setup().clone(),
            input_log: self.input_log.clone(),
            claimed,
        })
    }
}
