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
    /// The input that was last played from it.
    performed: Input,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, seed: u32, level: Option<usize>) -> Result<Self, JsError> {
        let design = Design::read(source)?;
        Ok(Self::of(
            &design,
            seed.into(),
            level.unwrap_or(0),
            Vec::new(),
        ))
    }

    fn of(design: &Arc<Design>, seed: u64, level: usize, mut script: Vec<Input>) -> Self {
        script.reverse();
        Self {
            game: Arcade::at_level(design, seed, level).watched(),
            design: design.clone(),
            script,
            performed: Input::default(),
        }
    }

    /// Whether the current level has a solution that wins. An edit may have spoilt it.
    pub fn can_demonstrate(&self) -> bool {
        !self.is_over() && self.design.replayed(self.game.level()).is_some()
    }

    /// A new run in which [`perform`](Self::perform) plays that solution, if there is one.
    pub fn demonstration(&self) -> Option<Self> {
        let level = self.game.level();
        let script = self.design.solution(level).collect();
        (self.can_demonstrate()).then(|| Self::of(&self.design, 0, level, script))
    }

    /// A new run of a bot's replay, advanced to tick `from`. [`perform`](Self::perform) plays
    /// the rest.
    pub fn replay(&self, seed: u64, level: usize, steps: &str, from: usize) -> Self {
        let mut run = Self::of(
            &self.design,
            seed,
            level,
            arcade::inputs_of(steps).collect(),
        );
        for _ in 0..from.min(run.script.len()) {
            run.perform();
        }
        run
    }

    /// Plays the next tick of the solution or replay. False once there is none.
    pub fn perform(&mut self) -> bool {
        let Some(input) = self.script.pop() else {
            return false;
        };
        self.performed = input;
        self.game.step(input);
        true
    }

    /// 1 or 0 for whether the solution or replay has the main button down, and the second.
    pub fn buttons(&self) -> Vec<u8> {
        vec![self.performed.main.into(), self.performed.switch.into()]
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

    /// For each body: id, kind, shape, x, y, half width, half height, vx, vy, charge, health, load,
    /// and the share of its warning that is left.
    pub fn bodies(&self) -> Vec<f32> {
        let rows = self.game.bodies().flat_map(|it| {
            let head = [it.id as f32, it.kind.into(), (it.shape as u8).into()];
            let vectors = [it.position, it.half, it.velocity]
                .into_iter()
                .flat_map(|it| it.to_array());
            head.into_iter().chain(vectors).chain([
                it.charge,
                it.health,
                self.game.load(it) as f32,
                self.game.warning(it),
            ])
        });
        rows.collect()
    }

    /// For each cue of the last tick: its type (fired, removed, failed, cleared, hit, hurt, forgiven,
    /// beam), an index, x, y, and the x and y at which a beam ends.
    pub fn cues(&self) -> Vec<f32> {
        let rows = self.game.cues().iter().flat_map(|cue| match *cue {
            Cue::Fired { rule, at } => [0.0, rule as f32, at.x, at.y, 0.0, 0.0],
            Cue::Removed { kind, at } => [1.0, kind.into(), at.x, at.y, 0.0, 0.0],
            Cue::Failed { at } => [2.0, 0.0, at.x, at.y, 0.0, 0.0],
            Cue::Cleared => [3.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            Cue::Hit { kind, at } => [4.0, kind.into(), at.x, at.y, 0.0, 0.0],
            Cue::Hurt { at } => [5.0, 0.0, at.x, at.y, 0.0, 0.0],
            Cue::Forgiven { kind, at } => [6.0, kind.into(), at.x, at.y, 0.0, 0.0],
            Cue::Beam { from, to } => [7.0, 0.0, from.x, from.y, to.x, to.y],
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

    pub fn sight(&self) -> f32 {
        self.game.sight()
    }

    pub fn focus(&self) -> Vec<f32> {
        self.game.focus().to_array().into()
    }

    pub fn down(&self) -> Vec<f32> {
        self.game.down().to_array().into()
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
