//! One run of a game, stepped a tick at a time through its levels and lives.

use std::sync::Arc;

use playtest::Status;
use rng::{Dice, Digest, Vec2};
use rules::Machine;

use crate::body::Constraint;
use crate::bots::Habits;
use crate::physics::TICK;
use crate::world::{Ending, World};
use crate::{Body, Cue, Design, Input};

#[derive(Clone, Debug)]
pub struct Arcade {
    pub(crate) world: World,
    pub(crate) machine: Machine,
    /// Every attempt starts from this random stream, so that a level is the same on each try.
    pub(crate) level_dice: Dice,
    pub(crate) level: usize,
    /// How many levels have been won.
    pub(crate) cleared: u32,
    /// How many attempts at a puzzle have been lost, which costs no life.
    pub(crate) retries: u32,
    /// Counts every attempt at every level.
    pub(crate) attempt: u32,
    /// The ticks played in the whole run.
    pub(crate) ticks: u32,
    pub(crate) habits: Habits,
    /// The score as this level began, and the share of it that evolved mechanics had paid.
    score_at_level_start: (f32, f32),
    pub(crate) status: Status,
}

impl Arcade {
    pub fn new(design: &Arc<Design>, seed: u64) -> Self {
        Self::at_level(design, seed, 0)
    }

    /// A run that starts at a later level. A puzzle is the same whatever the seed.
    pub fn at_level(design: &Arc<Design>, seed: u64, level: usize) -> Self {
        Self::on_trial(design, seed, level, 0, 0)
    }

    /// A run for an experiment. Its progress leaves out what the `evolved` rules pay, and the rules
    /// that are `off` never run. Each is a set of rules, as one bit for each index.
    pub fn on_trial(
        design: &Arc<Design>,
        seed: u64,
        level: usize,
        evolved: u128,
        off: u128,
    ) -> Self {
        let level = level.min(design.levels.len() - 1);
        let level_dice = Dice::new(if design.is_puzzle { 0 } else { seed });
        let mut game = Self {
            world: World::new(design.clone()),
            machine: Machine::new(design.program.clone(), level_dice.clone()),
            level_dice,
            level,
            cleared: 0,
            retries: 0,
            attempt: 0,
            ticks: 0,
            habits: Habits::of(design),
            score_at_level_start: (0.0, 0.0),
            status: Status::Playing,
        };
        game.world.ledger.evolved_rules = evolved;
        game.machine.switch_off_rules(off);
        game.habits.known = design.inputs_of(!off);
        game.begin_attempt();
        game
    }

    /// Turns on the recording of [`cues`](Self::cues), which only a game that is shown needs.
    pub fn watched(mut self) -> Self {
        self.world.cues = Some(Vec::new());
        self
    }

    fn begin_attempt(&mut self) {
        self.world.lay_out(self.level);
        self.machine.restart();
        self.attempt += 1;
        self.machine.reseed(match self.level {
            0 => self.level_dice.clone(),
            level => self.level_dice.nth(level as u64),
        });
        self.world.open_ledger();
        self.machine.start(&mut self.world);
    }

    pub(crate) fn tick(&mut self, input: Input) {
        let world = &mut self.world;
        world.cues.iter_mut().for_each(Vec::clear);
        if self.status != Status::Playing {
            return;
        }
        let pressed = world.apply_input(input);
        world.advance();
        world.open_ledger();
        self.ticks += 1;
        self.machine.tick(world);
        // These change after the rules have run, so that a rule on `press` can read the time since
        // the previous press.
        world.rest = if pressed { 0.0 } else { world.rest + TICK };
        world.held = if input.main { world.held + TICK } else { 0.0 };
        world.bodies.retain(|body| !body.gone);
        match world.ending {
            None => return,
            Some(Ending::Lost) => {
                if world.design.is_puzzle {
                    (world.score, world.ledger.bonus) = self.score_at_level_start;
                    self.retries += 1;
                } else {
                    world.lives -= 1.0;
                    world.ledger.lives_lost += 1.0;
                }
                world.cue(Cue::Failed { at: world.focus() });
            }
            Some(Ending::Won) => {
                (self.level, self.cleared) = (self.level + 1, self.cleared + 1);
                self.score_at_level_start = (world.score, world.ledger.bonus);
                if world.design.is_puzzle {
                    // Nothing carries over, so a level's solution works however it was reached.
                    (world.recording, world.recorded_path) = Default::default();
                    self.machine.forget();
                }
                world.bodies.iter_mut().for_each(|body| body.kept = false);
                world.cue(Cue::Cleared);
            }
        }
        if world.lives < 1.0 {
            self.status = Status::Lost;
        } else if self.level == world.design.levels.len() {
            self.status = Status::Won;
        } else {
            self.begin_attempt();
        }
    }

    pub fn design(&self) -> &Design {
        &self.world.design
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Every thing that can be drawn: those in play, and those that are still a warning.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        let is_shown = |it: &&Body| it.in_play() || it.constraint == Constraint::Warning;
        self.world.bodies.iter().filter(is_shown)
    }

    /// The share of a thing's warning that is left. It is 0 once the thing is in play.
    pub fn warning(&self, body: &Body) -> f32 {
        let warns = self.design().kinds[usize::from(body.kind)].warns;
        match body.constraint == Constraint::Warning && warns > 0.0 {
            true => (1.0 - (self.world.time - body.born_at) / warns).clamp(0.01, 1.0),
            false => 0.0,
        }
    }

    /// How many things are stored in a thing.
    pub fn load(&self, body: &Body) -> u32 {
        self.world.load(body)
    }

    /// Where the player is: the avatar, or in a game with none, the pointer.
    pub fn focus(&self) -> Vec2 {
        self.world.focus()
    }

    /// The distance from the [`focus`](Self::focus) beyond which all is dark.
    pub fn sight(&self) -> f32 {
        self.world.sight
    }

    /// The way that things fall.
    pub fn down(&self) -> Vec2 {
        self.world.down * self.world.gravity.signum()
    }

    /// How many attempts at a puzzle have been lost.
    pub fn retries(&self) -> u32 {
        self.retries
    }

    /// The share of its first lives that the run has not lost. Lives won back do not raise it.
    pub fn lives_kept(&self) -> f32 {
        (1.0 - self.world.ledger.lives_lost / self.design().lives).max(0.0)
    }

    pub fn cues(&self) -> &[Cue] {
        self.world.cues.as_deref().unwrap_or_default()
    }

    pub fn score(&self) -> f32 {
        self.world.score
    }

    pub fn lives(&self) -> f32 {
        self.world.lives
    }

    pub fn ink(&self) -> f32 {
        self.world.ink
    }

    /// The index of the current level. After the last is won, it is the number of levels.
    pub fn level(&self) -> usize {
        self.level
    }

    /// The thing that the player is moving.
    pub fn avatar(&self) -> Option<&Body> {
        self.world.avatar()
    }

    /// How far the scenery has scrolled in this attempt.
    pub fn travel(&self) -> f32 {
        self.world.travel
    }

    /// How fast time runs: 1, unless a rule has changed it.
    pub fn pace(&self) -> f32 {
        self.world.pace
    }

    pub fn digest(&self) -> String {
        let mut digest = Digest::default();
        digest
            .number(self.score())
            .number(self.lives())
            .number(self.travel());
        for body in &self.world.bodies {
            digest.count(body.id).count(body.kind).number(body.charge);
            digest
                .point(body.position)
                .point(body.velocity)
                .point(body.half);
            if body.health > 0.0 {
                digest.number(body.health);
            }
        }
        self.machine.digest(&mut digest);
        digest.hex()
    }
}
