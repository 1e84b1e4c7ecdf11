//! One battle, stepped by the page's clock and read by its renderer.

use arena::{Battle, Bot, Event, Input, Loadout, Skill};
use dice::{Dice, Vec2};
use wasm_bindgen::prelude::*;

use crate::status::Status;

#[wasm_bindgen]
pub struct Fight {
    battle: Battle,
    seed: u64,
    bot: Option<Bot>,
    untold: Vec<Event>,
}

#[wasm_bindgen]
impl Fight {
    #[wasm_bindgen(constructor)]
    pub fn new(loadout: &str, seed: &str) -> Result<Fight, JsError> {
        let loadout: Loadout = serde_json::from_str(loadout)?;
        let seed = seed.parse()?;
        let battle = Battle::new(loadout.into(), Dice::new(seed));
        Ok(Self {
            battle,
            seed,
            bot: None,
            untold: Vec::new(),
        })
    }

    /// From now on this bot plays in the player's place.
    #[wasm_bindgen(js_name = handTo)]
    pub fn hand_to(&mut self, skill: &str) -> Result<(), JsError> {
        self.bot = Some(Bot::new(Skill::named(skill)?, self.seed));
        Ok(())
    }

    pub fn step(&mut self, x: f32, y: f32, dash: bool, nova: bool, pick: u8) {
        let input = match &mut self.bot {
            Some(bot) => bot.input(&self.battle),
            None => Input {
                dash,
                nova,
                pick,
                ..Input::steer(Vec2::new(x, y))
            },
        };
        self.untold.extend_from_slice(self.battle.step(input));
    }

    /// Each `Event` since this was last asked.
    pub fn events(&mut self) -> Result<String, JsError> {
        let events = serde_json::to_string(&self.untold)?;
        self.untold.clear();
        Ok(events)
    }

    /// The `Status`.
    pub fn status(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&Status::of(&self.battle))?)
    }

    // In these, `blend` is the share of the latest tick that has been shown.

    /// x, y, facing x and y, the speed as a share of a walk, dashing, invulnerable.
    pub fn hero(&self, blend: f32) -> Vec<f32> {
        let hero = self.battle.hero();
        let Vec2 { x, y } = hero.previous.lerp(hero.position, blend);
        let speed = hero.previous.distance(hero.position) * arena::TICKS_PER_SECOND as f32;
        let (dashing, safe) = (hero.dashing().into(), hero.invulnerable().into());
        vec![
            x,
            y,
            hero.facing.x,
            hero.facing.y,
            speed / hero.speed,
            dashing,
            safe,
        ]
    }

    /// For each: its kind's row, id, x, y, radius, age, and the time since it was hit.
    pub fn enemies(&self, blend: f32) -> Vec<f32> {
        let rows = self.battle.enemies().iter().flat_map(|enemy| {
            let Vec2 { x, y } = enemy.previous.lerp(enemy.position, blend);
            let (age, since_hit) = (seconds(enemy.age, blend), seconds(enemy.since_hit, blend));
            [
                enemy.kind.index() as f32,
                enemy.id as f32,
                x,
                y,
                enemy.radius,
                age,
                since_hit,
            ]
        });
        rows.collect()
    }

    /// For each: its weapon's row, x, y, direction x and y, hit radius and age.
    pub fn pieces(&self, blend: f32) -> Vec<f32> {
        let rows = self.battle.pieces().flat_map(|piece| {
            let Vec2 { x, y } = piece.previous.lerp(piece.position, blend);
            let (row, way) = (piece.weapon.index() as f32, piece.direction);
            [
                row,
                x,
                y,
                way.x,
                way.y,
                piece.size,
                seconds(piece.age, blend),
            ]
        });
        rows.collect()
    }

    /// For each: x, y, value and age.
    pub fn crystals(&self, blend: f32) -> Vec<f32> {
        let rows = self.battle.crystals().iter().flat_map(|crystal| {
            let Vec2 { x, y } = crystal.previous.lerp(crystal.position, blend);
            [
                x,
                y,
                crystal.value as f32,
                seconds(self.battle.tick() - crystal.dropped, blend),
            ]
        });
        rows.collect()
    }

    /// For each: x, y, radius and progress.
    pub fn warnings(&self) -> Vec<f32> {
        let warnings = self.battle.warnings().iter();
        warnings
            .flat_map(|w| [w.position.x, w.position.y, w.radius, w.progress()])
            .collect()
    }
}

fn seconds(ticks: u32, blend: f32) -> f32 {
    (ticks as f32 + blend) / arena::TICKS_PER_SECOND as f32
}
