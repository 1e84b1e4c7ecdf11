//! The land about a lair's front door, drawn with the atlas's own trees, reeds and dunes.

use std::f32::consts::TAU;

use rng::maths::{angle_of, heading};
use rng::{Dice, Vec2};
use world::model::Biome;

use super::{Layout, OUTSIDE, prop};
use crate::geometry::*;
use crate::land::{glyph_of, ground_of};

/// What a lair's shape takes from its site.
pub struct Setting {
    pub biome: Biome,
    /// The words of the site's `outside`, such as "fallen", "water" or "stone*11".
    pub words: &'static str,
}

impl Setting {
    pub fn has(&self, word: &str) -> bool {
        self.words.split(' ').any(|it| it == word)
    }
}

impl Layout {
    pub(super) fn add_grounds(&mut self, setting: &Setting, dice: &mut Dice) -> Option<()> {
        let door = self.links.iter().find(|it| it.ends[0] == OUTSIDE)?;
        let arrow = door.at_ends[0].first()?.1.clone();
        let built: Vec<Line> = self
            .grounds
            .iter()
            .filter(|it| it.1.len() > 2)
            .map(|it| it.1.clone())
            .collect();
        let (patch, centre) = match built.is_empty() {
            true => {
                let centre = arrow[0] - (arrow[1] - arrow[0]) * 1.7;
                (blob(centre, 4.4, 0.9, dice), centre)
            }
            false => {
                let width = if setting.words.contains("hut*") {
                    4.8
                } else {
                    2.4
                };
                (lawn(&built.concat(), width, dice), middle(&built.concat()))
            }
        };
        // Nothing outside may have to make room for what lies under the ground.
        if built.is_empty()
            && self
                .chambers
                .iter()
                .any(|it| depth(&it.cell, centre) > -3.9)
        {
            return None;
        }
        let arrows = self.links.iter().filter(|it| it.ends[0] == OUTSIDE);
        let mut taken: Line = arrows.map(|it| it.at_ends[0][0].1[0]).collect();
        taken.extend(&door.shapes[0].1);
        let spars = self.grounds.iter().filter(|it| it.0 == "spar");
        taken.extend(spars.flat_map(|it| divided(&it.1, 1.0)));
        let (low, high) = bounds(&patch);
        let is_wet = setting.has("water");
        let counted = setting.words.split(' ').filter_map(|it| it.split_once('*'));
        let counted = counted.map(|(kind, count)| (kind, count.parse().unwrap_or(1), true));
        let wild = match glyph_of(setting.biome) {
            _ if is_wet => "wave",
            "hill" => "rock",
            glyph => glyph,
        };
        let plenty = (area(&patch) / 9.0).min(if wild == "rock" { 12.0 } else { 26.0 }) as u32;
        let mut things = Vec::new();
        if let Some(kind) = ["maze", "mound", "seats"]
            .into_iter()
            .find(|it| setting.has(it))
        {
            things.push(prop(kind, centre, (arrow[1] - arrow[0]) * 2.2));
            taken.extend(regular(centre, 1.5, 8).into_iter().chain([centre]));
        }
        if is_wet && !built.is_empty() {
            let causeway = divided(
                &[arrow[0].lerp(arrow[1], 1.4), arrow[0].lerp(arrow[1], -2.6)],
                1.0,
            );
            things.push(("terrace", ribbon(&causeway, |_| 1.0)));
            taken.extend(causeway);
        }
        if setting.has("race") {
            let (low, high) = bounds(&built.concat());
            let x = low.x - 1.4;
            let mut line = divided(&[xy(x, low.y - 3.0), xy(x, high.y + 3.0)], 1.0);
            let middle = low.midpoint(high).y;
            line.iter_mut()
                .for_each(|it| it.x -= (it.y - middle) * (it.y - middle) * 0.012);
            self.grounds
                .push(("shallows", ribbon(&line, |_| dice.within(0.7..0.9))));
            things.push(prop("millwheel", xy(x + 0.2, middle), -Vec2::Y));
            taken.extend(line);
        }
        for (kind, count, is_made) in counted.chain([(wild, plenty, false)]) {
            let is_ring = kind == "stone";
            let gap = if matches!(kind, "hut" | "dune") {
                1.5
            } else {
                1.0
            };
            let mut placed = 0;
            for turn in 0..count * if is_ring { 1 } else { 12 } {
                let around =
                    heading((turn as f32 + 0.5) * TAU / count as f32).rotate(arrow[1] - arrow[0]);
                let at = match is_ring {
                    true => centre + around * 2.3,
                    false => low + (high - low) * xy(dice.unit(), dice.unit()),
                };
                let at = if kind == "grave" {
                    (at / 1.4).round() * 1.4
                } else {
                    at
                };
                let is_free = depth(&patch, at) > 0.6
                    && built.iter().all(|it| depth(it, at) < -0.3 - gap)
                    && taken.iter().all(|it| it.distance(at) > gap * 1.35);
                if is_ring || is_free && placed < count {
                    let facing = match kind {
                        "grave" => Vec2::Y,
                        _ if is_made => (centre - at).normalize_or(Vec2::Y),
                        _ => Vec2::Y * dice.within(1.0..1.45),
                    };
                    things.push(prop(kind, at, facing));
                    taken.push(at);
                    placed += 1;
                }
            }
        }
        let ground = if is_wet {
            "shallows"
        } else {
            ground_of(setting.biome)
        };
        // Every way in opens on some ground, which players see only once they have found it.
        let doors = self.links.iter_mut().filter(|it| it.ends[0] == OUTSIDE);
        for door in doors.skip(1).filter(|_| built.is_empty()) {
            let arrow = door.at_ends[0][0].1.clone();
            let patch = blob(arrow[0].lerp(arrow[1], -0.2), 1.9, 0.7, dice);
            door.at_ends[0].push((ground, patch));
        }
        self.grounds.insert(0, (ground, patch));
        self.grounds.extend(things);
        Some(())
    }
}

/// An uneven outline about `width` squares clear of `walls`.
fn lawn(walls: &[Vec2], width: f32, dice: &mut Dice) -> Line {
    let (centre, wave) = (middle(walls), ripple(dice));
    let point = |step: u32| {
        let out = heading(step as f32 * TAU / 40.0);
        let furthest = least(walls, |it| -(**it - centre).dot(out));
        furthest.copied().unwrap_or(centre) + out * width
    };
    let mut line = divided(&closed(&(0..40).map(point).collect::<Line>()), 1.5);
    line.pop();
    for point in &mut line {
        let out = (*point - centre).normalize_or_zero();
        *point += out * 0.9 * wave(angle_of(out) * 2.0) + any_heading(dice) * 0.2;
    }
    world::atlas::relaxed(&line, true)
}
