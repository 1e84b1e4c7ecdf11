//! Picks an interesting moment of a game's play, for its thumbnail.

use std::collections::BTreeSet;

use arcade::{Arcade, Design, inputs_of};
use lineage::replay::Replay;
use lineage::{Host, page};
use playtest::Game;
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::{Answer, json, parse};

#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct Scene {
    sky: String,
    size: [f32; 2],
    travel: f32,
    /// The height at which most is going on.
    focus: f32,
    /// Where the player is, and how far from there anything can be seen.
    sight: ([f32; 2], f32),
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
    load: u32,
    warning: f32,
}

/// Ranks a moment by how many kinds of thing are in view, counting darkness as one, and then by how
/// many things.
fn interest(game: &Arcade) -> (usize, usize) {
    let size = game.design().size;
    let seen = game.bodies().filter(|it| {
        (0.05 * size.x..0.9 * size.x).contains(&it.position.x)
            && (0.0..size.y).contains(&it.position.y)
    });
    let kinds: Vec<_> = seen.map(|it| it.kind).collect();
    let is_dark = game.sight() < size.y / 2.0;
    (
        BTreeSet::from_iter(&kinds).len() + usize::from(is_dark),
        kinds.len(),
    )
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
    let replay = page::replay_to_show(&design, parse::<Option<Replay>>(replay)?.as_ref());
    let (seed, from) = (replay.seed.parse().unwrap_or(0), replay.from as usize);
    let mut game = Arcade::at_level(&design, seed, replay.level as usize);
    let mut best = game.clone();
    for (tick, input) in inputs_of(&replay.inputs).enumerate() {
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
            load: best.load(body),
            warning: best.warning(body),
        }
    });
    let figures: Vec<_> = figures.collect();
    let mean = figures.iter().map(|it| it.y).sum::<f32>() / figures.len().max(1) as f32;
    Ok(json(&Scene {
        sky: design.sky.clone(),
        size: design.size.to_array(),
        travel: best.travel(),
        focus: best.avatar().map_or(mean, |it| it.position.y),
        sight: (best.focus().to_array(), best.sight()),
        figures,
    }))
}
