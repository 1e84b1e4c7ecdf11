//! Picks an interesting moment of a game's play, for its thumbnail.

use std::collections::BTreeSet;
use std::sync::Arc;

use arcade::{Arcade, Design, Input, inputs_of};
use lineage::replay::Replay;
use lineage::{Host, page};
use playtest::{Bot, Game, Planner};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::{Answer, json, parse};

/// How long a bot plays a game that brings no replay, in ticks.
const BOT_PLAY_TICKS: u32 = 420;

#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct Scene {
    sky: String,
    size: [f32; 2],
    travel: f32,
    /// The height at which most is going on.
    focus: f32,
    figures: Vec<Figure>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio/")]
#[serde(rename_all = "camelCase")]
struct Figure {
    look: String,
    colour: String,
    role: String,
    #[ts(type = r#""circle" | "box" | "gap" | "segment""#)]
    shape: String,
    id: u32,
    kind: u8,
    x: f32,
    y: f32,
    half_width: f32,
    half_height: f32,
    vx: f32,
    vy: f32,
    charge: f32,
    health: f32,
}

/// The play to pick a moment from: a bot's use of the new mechanic, or else a puzzle's solution, or
/// else a bot's run. It also gives the first tick that is worth showing.
fn start_and_inputs(design: &Arc<Design>, replay: Option<Replay>) -> (Arcade, Vec<Input>, usize) {
    if let Some(replay) = replay.filter(|it| (it.level as usize) < design.level_count()) {
        let seed = replay.seed.parse().unwrap_or(0);
        let start = Arcade::at_level(design, seed, replay.level as usize);
        return (
            start,
            inputs_of(&replay.inputs).collect(),
            replay.from as usize,
        );
    }
    if design.is_puzzle {
        let level = 1.min(design.level_count().saturating_sub(1));
        let inputs: Vec<_> = design.solution(level).collect();
        let from = inputs.len() / 2;
        return (Arcade::at_level(design, 0, level), inputs, from);
    }
    let start = Arcade::new(design, 1);
    // Rules that spend every tick's budget would make planning crawl.
    let is_tame = Bot::Spam
        .play(start.clone(), 60, 0)
        .game
        .machine()
        .overruns()
        == 0;
    let bot = if is_tame {
        Bot::Planner(Planner::HUMAN)
    } else {
        Bot::Idle
    };
    (start.clone(), bot.play(start, BOT_PLAY_TICKS, 1).inputs, 0)
}

/// Ranks a moment by how many kinds of thing are in view, and then by how many things.
fn interest(game: &Arcade) -> (usize, usize) {
    let size = game.design().size;
    let seen = game.bodies().filter(|it| {
        (0.05 * size.x..0.9 * size.x).contains(&it.position.x)
            && (0.0..size.y).contains(&it.position.y)
    });
    let kinds: Vec<_> = seen.map(|it| it.kind).collect();
    (BTreeSet::from_iter(&kinds).len(), kinds.len())
}

/// A `Scene` as JSON, or for a mod a `Film` of one frame.
#[wasm_bindgen]
pub fn scene(source: &str, replay: &str) -> Answer {
    if Host::of(source) == Host::Arena {
        return Ok(json(&page::still(
            source,
            parse::<Option<Replay>>(replay)?.as_ref(),
        )?));
    }
    let design = Design::read(source)?;
    let (mut game, inputs, from) = start_and_inputs(&design, parse(replay)?);
    let mut best = game.clone();
    for (tick, input) in inputs.into_iter().enumerate() {
        game.step(input);
        if game.machine().overruns() > 0 {
            break;
        } else if tick == from
            || (tick > from && tick % 10 == 0 && interest(&game) >= interest(&best))
        {
            best = game.clone();
        }
    }
    let figures = best.bodies().map(|body| {
        let kind = usize::from(body.kind);
        Figure {
            look: design.kinds[kind].look.clone(),
            colour: design.kinds[kind].colour.clone(),
            role: design.document.kinds[kind].roles[0].text.clone(),
            shape: format!("{:?}", body.shape).to_lowercase(),
            id: body.id,
            kind: body.kind,
            x: body.position.x,
            y: body.position.y,
            half_width: body.half.x,
            half_height: body.half.y,
            vx: body.velocity.x,
            vy: body.velocity.y,
            charge: body.charge,
            health: body.health,
        }
    });
    let figures: Vec<_> = figures.collect();
    let mean = figures.iter().map(|it| it.y).sum::<f32>() / figures.len().max(1) as f32;
    Ok(json(&Scene {
        sky: design.sky.clone(),
        size: design.size.to_array(),
        travel: best.travel(),
        focus: best.avatar().map_or(mean, |it| it.position.y),
        figures,
    }))
}
