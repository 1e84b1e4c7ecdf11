//! The state of one attempt at one level, and how things enter it.

use std::collections::VecDeque;
use std::sync::Arc;

use rng::Vec2;
use rules::{Event, KindSet, Thing};

use crate::body::{Constraint, MAX_BODIES};
use crate::ledger::Ledger;
use crate::vocabulary::EngineEvent;
use crate::{Body, Design, Input, Shape};

/// The largest coordinate or speed that a body can be given.
pub const MAX_MAGNITUDE: f32 = 1e6;
/// A sight that takes in the whole of any game.
pub const FULL_SIGHT: f32 = 5000.0;
const MAX_CUES_PER_TICK: usize = 64;

/// Something from the last tick that the player should see or hear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Fired {
        rule: usize,
        at: Vec2,
    },
    Removed {
        kind: u8,
        at: Vec2,
    },
    Failed {
        at: Vec2,
    },
    Cleared,
    /// A thing lost health, and is still there.
    Hit {
        kind: u8,
        at: Vec2,
    },
    /// A life was lost, and play goes on.
    Hurt {
        at: Vec2,
    },
    /// A `forgiving` thing vanished, where it would have cost a life.
    Forgiven {
        kind: u8,
        at: Vec2,
    },
    Beam {
        from: Vec2,
        to: Vec2,
    },
}

/// One tick of a recorded path.
#[derive(Clone, Copy, Debug)]
pub struct Footstep {
    pub position: Vec2,
    /// Whether the main button went down.
    pub pressed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won,
    Lost,
}

#[derive(Clone, Debug)]
pub struct World {
    pub design: Arc<Design>,
    /// In order of id.
    pub bodies: Vec<Body>,
    pub last_id: u32,
    pub events: VecDeque<Event>,
    /// The pairs that were touching last tick, in order.
    pub contacts: Vec<(u32, u32)>,
    /// `None` when the game is not being shown.
    pub cues: Option<Vec<Cue>>,
    pub ending: Option<Ending>,
    pub score: f32,
    pub lives: f32,
    pub gravity: f32,
    pub down: Vec2,
    pub scroll: f32,
    pub pace: f32,
    pub ink: f32,
    /// How far from the player things can be seen.
    pub sight: f32,
    pub travel: f32,
    pub time: f32,
    /// Seconds since the main button last went down.
    pub rest: f32,
    /// Seconds for which the main button has been held.
    pub held: f32,
    /// The id of the avatar that has been given control, or zero for the first avatar.
    pub controlled: u32,
    /// Where the avatar last stood.
    pub foothold: Vec2,
    /// All the health that hazards have lost in this run.
    pub hazard_damage: f32,
    pub ledger: Ledger,
    /// The things of the event whose rules are running.
    pub cause: [Thing; 2],
    /// The kinds that will yet forgive once in this run.
    pub forgiving: KindSet,
    pub input: Input,
    pub pointer: Vec2,
    /// The end of the stroke that is being drawn.
    pub stroke_end: Option<Vec2>,
    /// The body being recorded, and its path so far.
    pub recording: Option<(u32, Arc<Vec<Footstep>>)>,
    /// The path that `replay` follows.
    pub recorded_path: Arc<Vec<Footstep>>,
}

impl World {
    pub fn new(design: Arc<Design>) -> Self {
        Self {
            bodies: Vec::new(),
            last_id: 0,
            events: VecDeque::new(),
            contacts: Vec::new(),
            cues: None,
            ending: None,
            score: 0.0,
            lives: design.lives,
            gravity: design.gravity,
            down: Vec2::Y,
            scroll: design.scroll,
            pace: 1.0,
            ink: design.ink,
            sight: FULL_SIGHT,
            travel: 0.0,
            time: 0.0,
            rest: 0.0,
            held: 0.0,
            controlled: 0,
            foothold: Vec2::ZERO,
            hazard_damage: 0.0,
            ledger: Ledger::default(),
            cause: Default::default(),
            forgiving: design.forgiving,
            input: Input::default(),
            pointer: Vec2::ZERO,
            stroke_end: None,
            recording: None,
            recorded_path: Arc::default(),
            design,
        }
    }

    /// Begins an attempt. The score, the lives, the recorded path and kept things carry over.
    pub fn lay_out(&mut self, level: usize) {
        let design = self.design.clone();
        let old = std::mem::replace(self, Self::new(design.clone()));
        (self.score, self.lives, self.last_id) = (old.score, old.lives, old.last_id);
        (self.cues, self.input, self.hazard_damage) = (old.cues, old.input, old.hazard_damage);
        (self.ledger, self.forgiving) = (old.ledger, old.forgiving);
        self.recorded_path = old.recording.map_or(old.recorded_path, |(_, path)| path);
        for mut body in old.bodies.into_iter().filter(|it| it.kept && it.in_play()) {
            if design.kinds[usize::from(body.kind)].scrolls {
                body.position.x += old.travel;
            }
            (body.born_at, body.stood_at, body.passed) = (0.0, 0.0, false);
            self.bodies.push(body);
        }
        for placement in &design.levels[level].placements {
            if let (Some(body), Some(half)) = (
                self.spawn(placement.kind, placement.position),
                placement.half,
            ) {
                (body.shape, body.half) = (Shape::Box, half);
            }
        }
    }

    pub fn spawn(&mut self, kind: u8, position: Vec2) -> Option<&mut Body> {
        if self.bodies.len() >= MAX_BODIES {
            return None;
        }
        let plan = &self.design.kinds[usize::from(kind)];
        self.last_id += 1;
        let body = Body {
            id: self.last_id,
            kind,
            shape: plan.shape,
            position: position.clamp(Vec2::splat(-MAX_MAGNITUDE), Vec2::splat(MAX_MAGNITUDE)),
            velocity: plan.velocity,
            half: plan.half,
            charge: 0.0,
            health: plan.health,
            stood_at: self.time - 1.0,
            born_at: self.time,
            constraint: match plan.warns > 0.0 {
                true => Constraint::Warning,
                false => Constraint::Free,
            },
            gone: false,
            kept: false,
            passed: false,
            evolved: false,
            edges: 0,
        };
        self.raise(EngineEvent::Spawn, &[body.thing()]);
        self.bodies.push(body);
        self.bodies.last_mut()
    }

    pub fn raise(&mut self, event: EngineEvent, things: &[Thing]) {
        self.events.push_back(Event::new(event as u16, things));
    }

    pub fn cue(&mut self, cue: Cue) {
        if let Some(cues) = self.cues.as_mut().filter(|it| it.len() < MAX_CUES_PER_TICK) {
            cues.push(cue);
        }
    }

    /// A removed body can still be found until the end of its tick, so rules can ask where it was.
    pub fn body(&self, id: u32) -> Option<&Body> {
        let index = self.bodies.binary_search_by_key(&id, |it| it.id).ok()?;
        Some(&self.bodies[index])
    }

    pub fn body_mut(&mut self, id: u32) -> Option<&mut Body> {
        let index = self.bodies.binary_search_by_key(&id, |it| it.id).ok()?;
        Some(&mut self.bodies[index])
    }

    pub fn avatar(&self) -> Option<&Body> {
        let given = (self.controlled != 0).then(|| self.body(self.controlled));
        (given.flatten().filter(|it| it.in_play()))
            .or_else(|| self.of_kinds(self.design.avatars).next())
    }

    /// Where the player is: the avatar, or in a game with none, the pointer.
    pub fn focus(&self) -> Vec2 {
        self.avatar().map_or(self.pointer, |it| it.position)
    }

    /// Whether any of a body lies within the player's sight.
    pub fn is_lit(&self, body: &Body) -> bool {
        self.sight >= FULL_SIGHT || {
            let apart = ((body.position - self.focus()).abs() - body.half.abs()).max(Vec2::ZERO);
            self.sight
                > if body.shape == Shape::Gap {
                    apart.x
                } else {
                    apart.length()
                }
        }
    }
}
