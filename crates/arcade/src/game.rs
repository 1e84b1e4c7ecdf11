//! A run of a game: input in, one tick on, through its levels and lives.

use std::sync::Arc;

use dice::{Dice, Digest, Vec2};
use playtest::Status;
use rules::Machine;

use crate::physics::TICK;
use crate::words::Happening;
use crate::world::{Ending, World};
use crate::{Body, Cue, Design, Shape};

/// The shortest piece of a stroke.
const STROKE_STEP: f32 = 24.0;

/// What players, bots and replays send each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub main: bool,
    pub switch: bool,
    /// Right and down, from -127 to 127.
    pub steer: [i8; 2],
    /// Where the pointer is held down, in the game's own units.
    pub pointer: Option<[i16; 2]>,
}

#[derive(Clone, Debug)]
pub struct Arcade {
    pub(crate) world: World,
    pub(crate) machine: Machine,
    /// Every attempt starts from this stream, so a course is the same on each try.
    pub(crate) course: Dice,
    pub(crate) level: usize,
    pub(crate) status: Status,
}

impl Arcade {
    pub fn new(design: &Arc<Design>, seed: u64) -> Self {
        let course = Dice::new(seed);
        let mut game = Self {
            world: World::new(design.clone()),
            machine: Machine::new(design.program.clone(), course.clone()),
            course,
            level: 0,
            status: Status::Playing,
        };
        game.begin_attempt();
        game
    }

    /// From now on each tick leaves its [`cues`](Self::cues).
    pub fn watched(mut self) -> Self {
        self.world.cues = Some(Vec::new());
        self
    }

    fn begin_attempt(&mut self) {
        self.world.lay_out(self.level);
        self.machine.restart();
        self.machine.reseed(self.course.clone());
        self.machine.start(&mut self.world);
    }

    pub(crate) fn tick(&mut self, input: Input) {
        let world = &mut self.world;
        world.cues.iter_mut().for_each(Vec::clear);
        if self.status != Status::Playing {
            return;
        }
        let pressed = world.take(input);
        world.advance();
        self.machine.tick(world);
        // After the rules, so that one on `press` can read how long the wait was.
        world.rest = if pressed { 0.0 } else { world.rest + TICK };
        world.held = if input.main { world.held + TICK } else { 0.0 };
        world.bodies.retain(|body| !body.gone);
        match world.ending {
            None => return,
            Some(Ending::Lost) => {
                world.lives -= 1.0;
                world.cue(Cue::Failed { at: world.focus() });
            }
            Some(Ending::Won) => {
                self.level += 1;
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

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.world.bodies.iter().filter(|body| body.in_play())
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
        }
        self.machine.digest(&mut digest);
        digest.hex()
    }
}

impl World {
    /// Turns changes of input into events and strokes. Returns whether the main button went down.
    fn take(&mut self, input: Input) -> bool {
        let before = std::mem::replace(&mut self.input, input);
        if input == before {
            return false;
        }
        for (happened, happening) in [
            (input.main && !before.main, Happening::Press),
            (before.main && !input.main, Happening::Lift),
            (input.switch && !before.switch, Happening::Switch),
            (
                input.pointer.is_some() && before.pointer.is_none(),
                Happening::Point,
            ),
        ] {
            if happened {
                self.raise(happening, &[]);
            }
        }
        match input.pointer {
            Some([x, y]) => {
                self.pointer = Vec2::new(x.into(), y.into());
                self.draw();
            }
            None => self.nib = None,
        }
        input.main && !before.main
    }

    fn draw(&mut self) -> Option<()> {
        let (kind, _) = self.design.strokes?;
        let from = *self.nib.get_or_insert(self.pointer);
        let span = self.pointer - from;
        if span.length() < STROKE_STEP || self.ink < 1.0 {
            return None;
        }
        let span = span.clamp_length_max(self.ink);
        (self.nib, self.ink) = (Some(from + span), (self.ink - span.length()).max(0.0));
        let body = self.spawn(kind, from + span / 2.0)?;
        (body.shape, body.half) = (Shape::Segment, span / 2.0);
        let thing = body.thing();
        self.raise(Happening::Draw, &[thing]);
        Some(())
    }
}
