//! Draws a city: its land and water, its streets, its roofs and its walls.

use rng::Vec2;
use world::World;
use world::atlas::{INK, ROAD_INK, WATER_INK, refined, scatter};
use world::model::SitePlan;

use super::SHALLOWS;
use super::pen::{Pen, path};
use crate::geometry::*;
use crate::lair::{SQUARE, lines_of};
use crate::land::{GLYPHS, GROUNDS};
use crate::town::{PAGE, house_size};

const STREET: &str = "#f8f0d9";
const STONE: &str = "#e9e0c8";
/// The lit and the shaded side of each kind of roof.
const TILES: [&str; 2] = ["#e5b892", "#c28a64"];
const OLD_TILES: [&str; 2] = ["#e6c298", "#c09062"];
const THATCH: [&str; 2] = ["#e0cb8a", "#b59a58"];
const SHINGLES: [&str; 2] = ["#cdbba4", "#9c8771"];
const CLAY: [&str; 2] = ["#f6ead0", "#d9bf94"];
const BUTT: &str = r#"stroke-linecap="butt""#;

pub fn draw(pen: &mut Pen, world: &World, plan: &SitePlan) {
    let of = |kinds: &[&str]| lines_of(&plan.figures, kinds);
    let house = house_size(plan.scale);
    for (kind, colour) in GROUNDS {
        pen.fill(&path(&of(&[kind]), true), colour);
    }
    fields(pen, &of(&["field"]));
    pen.fill(&path(&of(&["paving"]), true), STREET);
    pen.fill(&path(&of(&["yard"]), true), "#d8caa0");
    pen.outline(&path(&of(&["garden"]), true), "#d0d8a2", "#9aa470", 0.5);
    pen.outline(&path(&of(&["graveyard"]), true), "#cdd3ab", INK, 0.9);
    let smooth = |kind| {
        path(
            &of(&[kind])
                .iter()
                .map(|it| refined(it, false, 0.0))
                .collect::<Vec<_>>(),
            false,
        )
    };
    let roads = [
        (path(&of(&["path"]), false), house * 0.2),
        (smooth("lane"), house * 0.3 + 1.5),
        (smooth("road"), house * 0.45 + 2.6),
    ];
    roads
        .iter()
        .for_each(|(data, width)| pen.stroke(data, ROAD_INK, width + 1.3));
    if !of(&["green"]).is_empty() {
        pen.stroke(&path(&of(&["market"]), true), ROAD_INK, 1.3);
    }
    roads
        .iter()
        .for_each(|(data, width)| pen.stroke(data, STREET, *width));
    pen.fill(&path(&of(&["market"]), true), STREET);
    pen.outline(&path(&of(&["green"]), true), "#d0d8a2", "#9aa470", 0.5);

    water(pen, &of(&["shore", "lakeshore"]), &of(&["river"]));
    for exit in &plan.exits {
        pen.dash(
            &path(&lines_of(&exit.figures, &["sealane"]), false),
            WATER_INK,
            1.9,
            r#"stroke-dasharray=".1 6""#,
        );
    }
    for (kind, colour, width) in [
        ("quay", STONE, 2.0),
        ("pier", "#e2c898", house * 0.2 + 1.2),
        ("bridge", STREET, house * 0.45 + 2.6),
    ] {
        let data = path(&of(&[kind]), false);
        pen.dash(
            &data,
            INK,
            width + if kind == "bridge" { 3.0 } else { 1.4 },
            BUTT,
        );
        pen.dash(&data, colour, width, BUTT);
    }

    let is_ruined = world
        .cities
        .get(&plan.id.clone().into())
        .is_some_and(|it| it.ruined);
    let keyed: Vec<&[Vec2]> = plan
        .rooms
        .iter()
        .flat_map(|it| lines_of(&it.figures, &["keyed"]))
        .collect();
    let (houses, halls) = (of(&["house"]), of(&["hall"]));
    let all = path(&[&houses[..], &halls].concat(), true);
    if is_ruined {
        pen.dash(&all, INK, 1.1, r#"stroke-dasharray="7 2 3 3""#);
    } else {
        pen.path(
            &all,
            &format!(r#"fill="{INK}" fill-opacity=".22" transform="translate(1 1.3)""#),
        );
        // People roof their houses with what the land gives.
        let is = |kinds: &[&str]| !of(kinds).is_empty();
        let kinds = match () {
            _ if is(&["sand"]) => [CLAY; 3],
            _ if is(&["scrub"]) => [CLAY, CLAY, THATCH],
            _ if is(&["snow", "scree"]) => [SHINGLES, SHINGLES, OLD_TILES],
            _ if is(&["bog", "bounds"]) => [THATCH, THATCH, SHINGLES],
            _ if is(&["wood"]) => [SHINGLES, OLD_TILES, THATCH],
            _ => [OLD_TILES, TILES, THATCH],
        };
        for (index, colours) in kinds.into_iter().enumerate() {
            let own = houses
                .iter()
                .copied()
                .filter(|it| (scatter(it[0], 1) * 3.0) as usize == index);
            roofs(pen, &own.collect::<Vec<_>>(), colours, 0.55);
        }
        halls
            .iter()
            .for_each(|it| roofs(pen, &[it], ["#b9c0c4", "#8793a0"], 0.9));
    }
    keyed
        .iter()
        .for_each(|it| roofs(pen, &[it], ["#b8432d", "#8a2c1e"], 1.0));

    pen.dash(
        &path(&of(&["palisade"]), false),
        INK,
        3.0,
        r#"stroke-dasharray=".1 3.4""#,
    );
    pen.dash(
        &path(&of(&["gate"]), false),
        INK,
        1.2,
        r#"stroke-dasharray="1.5 2""#,
    );
    for (kind, width) in [("wall", 5.4), ("curtain", 3.6)] {
        pen.stroke(&path(&of(&[kind]), false), INK, width);
        pen.stroke(&path(&of(&[kind]), false), "#a3947a", width - 3.0);
    }
    for (kind, radius) in [("tower", 4.4), ("turret", 2.7)] {
        let towers: Vec<Line> = of(&[kind])
            .iter()
            .map(|it| regular(it[0], radius, 10))
            .collect();
        pen.outline(&path(&towers, true), STONE, INK, 1.5);
    }
    // A gate stands between two square towers.
    let half = if of(&["wall"]).is_empty() { 3.2 } else { 5.2 };
    for gate in of(&["gate"]) {
        let along = (gate[gate.len() - 1] - gate[0]).normalize_or(Vec2::X);
        let posts = [gate[0] - along, gate[gate.len() - 1] + along];
        let towers = posts.map(|it| turned_box(it, along, xy(half * 0.85, half * 1.3)));
        pen.outline(&path(&towers, true), "#a3947a", INK, 1.5);
    }
    for kind in GLYPHS.into_iter().chain([
        "bush",
        "stall",
        "well",
        "ship",
        "grave",
        "millwheel",
        "sails",
    ]) {
        let lines = of(&[kind]);
        let heights: Vec<f32> = lines.iter().map(|it| it[0].y).collect();
        for line in ranked(&heights).into_iter().map(|it| lines[it]) {
            let size =
                if kind == "bush" { house / 9.0 } else { 1.4 } * (0.85 + 0.3 * scatter(line[0], 2));
            pen.symbol(
                kind,
                line[0],
                line.get(1)
                    .map_or(Vec2::Y * size, |it| (*it - line[0]) / SQUARE),
            );
        }
    }
}

fn fields(pen: &mut Pen, fields: &[&[Vec2]]) {
    for (index, colour) in ["#e9dfa8", "#d9dca2", "#e6d3a2"].into_iter().enumerate() {
        let own = fields
            .iter()
            .filter(|it| (scatter(it[0] + 100.0, 1) * 3.0) as usize == index);
        pen.outline(
            &path(&own.collect::<Vec<_>>(), true),
            colour,
            "#a09c68",
            0.5,
        );
    }
    let mut furrows = Vec::new();
    for field in fields {
        let (centre, along) = (mean(field), grain(field));
        furrows.extend(
            (-9..=9).filter_map(|it| chord(field, centre + along.perp() * it as f32 * 4.5, along)),
        );
    }
    pen.dash(
        &path(&furrows, false),
        "#b5ab74",
        0.5,
        r#"stroke-dasharray="5 1.5""#,
    );
}

fn water(pen: &mut Pen, shores: &[&[Vec2]], rivers: &[&[Vec2]]) {
    let (coast, river) = (path(shores, true), path(rivers, true));
    pen.stroke(&river, WATER_INK, 2.2);
    if !coast.is_empty() {
        // The frame runs against the land, so that what lies between them is the sea.
        let frame: Line = rectangle(Vec2::splat(-1200.0), PAGE + 1200.0)
            .into_iter()
            .rev()
            .collect();
        let sea = path(&[frame], true) + &coast;
        pen.fill(&sea, "#a9c6c6");
        pen.within(&sea, &mut |pen| {
            // Each band lies inside the last, as on the atlas.
            for (width, colour) in [
                (92.0, "#8aa3a8"),
                (91.0, "#aecac8"),
                (52.0, "#7f9ea4"),
                (50.8, "#b4cfcb"),
                (26.0, "#7a9ba2"),
                (24.6, "#b7d1cc"),
                (10.0, "#6f949c"),
                (8.6, SHALLOWS),
            ] {
                pen.stroke(&coast, colour, width);
            }
        });
        pen.stroke(&coast, INK, 1.2);
    }
    pen.fill(&river, SHALLOWS);
    let currents: Vec<Line> = rivers
        .iter()
        .flat_map(|it| {
            let across = |share: f32| {
                (0..it.len() / 2)
                    .map(|at| it[at].lerp(it[it.len() - 1 - at], share))
                    .collect()
            };
            [across(0.25), across(0.75)]
        })
        .collect();
    pen.dash(
        &path(&currents, false),
        "#6f949c",
        0.5,
        r#"stroke-dasharray="22 9 8 13""#,
    );
}

/// Draws roofs with a ridge along their length, lit from the north-west.
fn roofs(pen: &mut Pen, outlines: &[&[Vec2]], [lit, shaded]: [&str; 2], width: f32) {
    let shade = |roof: &&[Vec2]| {
        let across = grain(roof).perp();
        clipped(roof, mean(roof), across * across.dot(xy(0.6, 1.0)).signum())
    };
    let (whole, shades) = (
        path(outlines, true),
        path(&outlines.iter().map(shade).collect::<Vec<_>>(), true),
    );
    pen.outline(&whole, lit, INK, width);
    pen.outline(&shades, shaded, INK, width * 0.6);
}
