//! The bindings of the single-file player: one run of a rule game. Lists cross to JavaScript as
//! flat arrays of numbers, which `web/player/scene.ts` reads.

use std::sync::Arc;

use arcade::{Arcade, Cue, Design, Input};
use playtest::{Game, Status};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Run {
    game: Arcade,
    design: Arc<Design>,
    /// The inputs that remain of the solution or replay being shown, in reverse order.
    script: Vec<Input>,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, seed: u32) -> Result<Self, JsError> {
        let design = Design::read(source)?;
        Ok(Self {
            game: Arcade::new(&design, seed.into()).watched(),
            design,
            script: Vec::new(),
        })
    }

    /// A new run in which [`perform`](Self::perform) plays the current level's solution. `None`
    /// if the level has none.
    pub fn demonstration(&self) -> Option<Self> {
        let mut script: Vec<_> = self.design.solution(self.game.level()).collect();
        script.reverse();
        (!script.is_empty()).then(|| Self {
            game: Arcade::at_level(&self.design, 0, self.game.level()).watched(),
            design: self.design.clone(),
            script,
        })
    }

    /// A new run of a bot's replay, advanced to tick `from`. [`perform`](Self::perform) plays
    /// the rest.
    pub fn replay(&self, seed: u64, level: usize, steps: &str, from: usize) -> Self {
        let mut game = Arcade::at_level(&self.design, seed, level).watched();
        let mut inputs = arcade::inputs_of(steps);
        inputs.by_ref().take(from).for_each(|it| game.step(it));
        let mut script: Vec<_> = inputs.collect();
        script.reverse();
        Self {
            game,
            design: self.design.clone(),
            script,
        }
    }

    /// Plays the next tick of the solution or replay. False once there is none.
    pub fn perform(&mut self) -> bool {
        self.script
            .pop()
            .map(|input| self.game.step(input))
            .is_some()
    }

    /// Plays one tick. `pointer` is the x and y at which the pointer is held down, or empty.
    pub fn step(&mut self, main: bool, other: bool, right: i8, down: i8, pointer: &[i16]) {
        let pointer = pointer.try_into().ok();
        self.game.step(Input {
            main,
            switch: other,
            steer: [right, down],
            pointer,
        });
    }

    /// For each body: id, kind, shape, x, y, half width, half height, vx, vy, charge, health.
    pub fn bodies(&self) -> Vec<f32> {
        let rows = self.game.bodies().flat_map(|it| {
            let head = [it.id as f32, it.kind.into(), (it.shape as u8).into()];
            let vectors = [it.position, it.half, it.velocity]
                .into_iter()
                .flat_map(|it| it.to_array());
            head.into_iter()
                .chain(vectors)
                .chain([it.charge, it.health])
        });
        rows.collect()
    }

    /// For each cue of the last tick: its type (fired, removed, failed, cleared, hit, hurt), an
    /// index, x, y.
    pub fn cues(&self) -> Vec<f32> {
        let rows = self.game.cues().iter().flat_map(|cue| match *cue {
            Cue::Fired { rule, at } => [0.0, rule as f32, at.x, at.y],
            Cue::Removed { kind, at } => [1.0, kind.into(), at.x, at.y],
            Cue::Failed { at } => [2.0, 0.0, at.x, at.y],
            Cue::Cleared => [3.0, 0.0, 0.0, 0.0],
            Cue::Hit { kind, at } => [4.0, kind.into(), at.x, at.y],
            Cue::Hurt { at } => [5.0, 0.0, at.x, at.y],
            Cue::Forgiven { kind, at } => [1.0, kind.into(), at.x, at.y],
            Cue::Beam { to, .. } => [4.0, 0.0, to.x, to.y],
        });
        rows.collect()
    }

    pub fn meters(&self) -> Vec<f32> {
        self.game.machine().meters().to_vec()
    }

    pub fn score(&self) -> f32 {
        self.game.score()
    }

    pub fn lives(&self) -> f32 {
        self.game.lives()
    }

    pub fn ink(&self) -> f32 {
        self.game.ink()
    }

    pub fn level(&self) -> usize {
        self.game.level()
    }

    /// The id of the avatar in control, or zero.
    pub fn avatar(&self) -> u32 {
        self.game.avatar().map_or(0, |it| it.id)
    }

    pub fn travel(&self) -> f32 {
        self.game.travel()
    }

    pub fn pace(&self) -> f32 {
        self.game.pace()
    }

    pub fn is_over(&self) -> bool {
        self.game.status() != Status::Playing
    }

    pub fn is_won(&self) -> bool {
        self.game.status() == Status::Won
    }

    pub fn digest(&self) -> String {
        self.game.digest()
    }
}
