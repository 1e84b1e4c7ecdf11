//! One battle, stepped by the page's clock and read by its renderer.

use arena::{Battle, Bot, Event, Input, ModEffect, Recorder, Replay, Skill};
use rng::Vec2;
use wasm_bindgen::prelude::*;

use crate::json;
use crate::rejection::Rejection;
use crate::seekable_replay::SeekableReplay;
use crate::status::Status;

/// The most hits, kills and mod effects that are kept for the page. A mod can cause thousands a
/// tick.
const MAX_QUEUED_EVENTS: usize = 1200;

enum Source {
    Played(Recorder),
    Watched(SeekableReplay),
}

#[wasm_bindgen]
pub struct Fight {
    source: Source,
    seed: u64,
    bot: Option<Bot>,
    events: Vec<Event>,
    mod_effects: Vec<ModEffect>,
}

impl Fight {
    fn of(source: Source, seed: u64) -> Self {
        Self {
            source,
            seed,
            bot: None,
            events: Vec::new(),
            mod_effects: Vec::new(),
        }
    }

    fn battle(&self) -> &Battle {
        self.source.battle()
    }

    fn watched(&self) -> Option<&SeekableReplay> {
        match &self.source {
            Source::Played(_) => None,
            Source::Watched(watched) => Some(watched),
        }
    }
}

impl Source {
    fn battle(&self) -> &Battle {
        match self {
            Self::Played(recorder) => recorder.battle(),
            Self::Watched(watched) => watched.playback.battle(),
        }
    }
}

#[wasm_bindgen]
impl Fight {
    /// A battle of this `Setup`, which is recorded as it is played.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, seed: &str) -> Result<Fight, JsError> {
        let seed = seed.parse()?;
        let recorder = Recorder::new(serde_json::from_str(setup)?, seed);
        Ok(Self::of(Source::Played(recorder), seed))
    }

    /// A replay, which is not to be shown until `check` says so. Throws a `Rejection`.
    pub fn watch(text: &str) -> Result<Fight, Rejection> {
        let replay = Replay::from_json(text)?;
        Ok(Self::of(
            Source::Watched(SeekableReplay::new(&replay)?),
            replay.seed(),
        ))
    }

    /// Checks one more tick, and says whether the whole replay is true. Throws a `Rejection`.
    pub fn check(&mut self) -> Result<bool, Rejection> {
        match &mut self.source {
            Source::Played(_) => Ok(true),
            Source::Watched(watched) => Ok(watched.check()?),
        }
    }

    /// A replay's length in ticks.
    pub fn length(&self) -> u32 {
        self.watched()
            .map_or(0, |watched| watched.playback.length())
    }

    /// The ticks between two neighbouring places that `seek` can reach in a replay.
    pub fn spacing(&self) -> u32 {
        self.watched().map_or(0, SeekableReplay::spacing)
    }

    pub fn seek(&mut self, tick: u32) {
        if let Source::Watched(watched) = &mut self.source {
            watched.seek(tick);
        }
    }

    pub fn tick(&self) -> u32 {
        self.battle().tick()
    }

    pub fn seed(&self) -> String {
        self.seed.to_string()
    }

    /// The battle's `Setup`, as JSON.
    pub fn setup(&self) -> String {
        json(self.battle().setup())
    }

    /// The replay file's text, once a battle that was played here has ended.
    pub fn replay(&self) -> Option<String> {
        match &self.source {
            Source::Played(recorder) => Some(recorder.replay()?.to_json()),
            Source::Watched(_) => None,
        }
    }

    #[wasm_bindgen(js_name = goOn)]
    pub fn go_on(&mut self) {
        if let Source::Played(recorder) = &mut self.source {
            recorder.go_on();
        }
    }

    pub fn retire(&mut self) {
        if let Source::Played(recorder) = &mut self.source {
            recorder.retire();
        }
    }

    /// From now on this bot plays in the player's place.
    #[wasm_bindgen(js_name = handTo)]
    pub fn hand_to(&mut self, skill: &str) -> Result<(), JsError> {
        self.bot = Some(Bot::new(Skill::named(skill)?, self.seed));
        Ok(())
    }

    /// Plays one tick with this input. A replay or a bot ignores it and uses its own.
    pub fn step(&mut self, x: f32, y: f32, dash: bool, nova: bool, pick: u8) {
        // A bot that went on thinking would play the endless part differently at each frame rate.
        if self.battle().outcome().is_some() {
            return;
        }
        let events = match (&mut self.source, &mut self.bot) {
            (Source::Watched(watched), _) => watched.playback.step(),
            (Source::Played(recorder), Some(bot)) => recorder.step(bot.input(recorder.battle())),
            (Source::Played(recorder), None) => recorder.step(Input {
                dash,
                nova,
                pick,
                ..Input::steer(Vec2::new(x, y))
            }),
        };
        for &event in events {
            let is_frequent = matches!(
                event,
                Event::Hit { .. } | Event::Kill { .. } | Event::Pickup { .. } | Event::NovaReady
            );
            if !is_frequent || self.events.len() < MAX_QUEUED_EVENTS {
                self.events.push(event);
            }
        }
        if self.mod_effects.len() < MAX_QUEUED_EVENTS {
            self.mod_effects
                .extend_from_slice(self.source.battle().mod_effects());
        }
    }

    /// Each `Event` since this was last asked.
    pub fn events(&mut self) -> String {
        let events = json(&self.events);
        self.events.clear();
        events
    }

    /// Each `ModEffect` since this was last asked.
    #[wasm_bindgen(js_name = modEffects)]
    pub fn mod_effects(&mut self) -> String {
        let mod_effects = json(&self.mod_effects);
        self.mod_effects.clear();
        mod_effects
    }

    /// The battle's `Status`, as JSON.
    pub fn status(&self) -> String {
        json(&Status::of(self.battle()))
    }

    // The methods below give flat arrays for the renderer. `blend`, from 0 to 1, interpolates
    // between the previous tick and the latest.

    /// One row: x, y, facing x and y, the speed as a share of a walk, dashing, invulnerable.
    pub fn hero(&self, blend: f32) -> Vec<f32> {
        let hero = self.battle().hero();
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

    /// A row for each enemy: its kind's index, id, x, y, radius, age, and the time since it was
    /// hit.
    pub fn enemies(&self, blend: f32) -> Vec<f32> {
        let rows = self.battle().enemies().iter().flat_map(|enemy| {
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

    /// A row for each orbiter, blade and shot: its weapon's index, x, y, direction x and y, hit
    /// radius and age.
    pub fn pieces(&self, blend: f32) -> Vec<f32> {
        let rows = self.battle().pieces().flat_map(|piece| {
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

    /// A row for each crystal: x, y, value and age.
    pub fn crystals(&self, blend: f32) -> Vec<f32> {
        let rows = self.battle().crystals().iter().flat_map(|crystal| {
            let Vec2 { x, y } = crystal.previous.lerp(crystal.position, blend);
            [
                x,
                y,
                crystal.value as f32,
                seconds(self.battle().tick() - crystal.dropped, blend),
            ]
        });
        rows.collect()
    }

    /// A row for each warning circle: x, y, radius and progress.
    pub fn warnings(&self) -> Vec<f32> {
        (self.battle().dangers())
            .flat_map(|w| [w.position.x, w.position.y, w.radius, w.progress()])
            .collect()
    }
}

fn seconds(ticks: u32, blend: f32) -> f32 {
    (ticks as f32 + blend) / arena::TICKS_PER_SECOND as f32
}
