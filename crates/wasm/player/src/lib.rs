//! A run of a rule game, for the single-file player. Lists cross as flat arrays of numbers.

use arcade::{Arcade, Cue, Design, Input};
use playtest::{Game, Status};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Run(Arcade);

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, seed: u32) -> Result<Self, JsError> {
        Ok(Self(
            Arcade::new(&Design::read(source)?, seed.into()).watched(),
        ))
    }

    /// `pointer` is empty, or where it is held down.
    pub fn step(&mut self, main: bool, other: bool, right: i8, down: i8, pointer: &[i16]) {
        let pointer = pointer.try_into().ok();
        self.0.step(Input {
            main,
            switch: other,
            steer: [right, down],
            pointer,
        });
    }

    /// For each body: id, kind, shape, x, y, half width, half height, vx, vy, charge.
    pub fn bodies(&self) -> Vec<f32> {
        let rows = self.0.bodies().flat_map(|it| {
            let head = [it.id as f32, it.kind.into(), (it.shape as u8).into()];
            let vectors = [it.position, it.half, it.velocity]
                .into_iter()
                .flat_map(|it| it.to_array());
            head.into_iter().chain(vectors).chain([it.charge])
        });
        rows.collect()
    }

    /// For each cue of the last tick: its type (fired, removed, failed, cleared), an index, x, y.
    pub fn cues(&self) -> Vec<f32> {
        let rows = self.0.cues().iter().flat_map(|cue| match *cue {
            Cue::Fired { rule, at } => [0.0, rule as f32, at.x, at.y],
            Cue::Removed { kind, at } => [1.0, kind.into(), at.x, at.y],
            Cue::Failed { at } => [2.0, 0.0, at.x, at.y],
            Cue::Cleared => [3.0, 0.0, 0.0, 0.0],
        });
        rows.collect()
    }

    pub fn meters(&self) -> Vec<f32> {
        self.0.machine().meters().to_vec()
    }

    pub fn score(&self) -> f32 {
        self.0.score()
    }

    pub fn lives(&self) -> f32 {
        self.0.lives()
    }

    pub fn travel(&self) -> f32 {
        self.0.travel()
    }

    pub fn pace(&self) -> f32 {
        self.0.pace()
    }

    pub fn is_over(&self) -> bool {
        self.0.status() != Status::Playing
    }

    pub fn is_won(&self) -> bool {
        self.0.status() == Status::Won
    }

    pub fn digest(&self) -> String {
        self.0.digest()
    }
}
