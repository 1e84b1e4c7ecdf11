//! Draws a lair: its grounds, its rock and walls, its floors and furniture, and then its marks.

use rng::Vec2;
use rng::maths::heading;
use world::atlas::{BORDER_INK, INK, WATER_INK, relaxed};
use world::markup::put;
use world::model::{Barrier, Figure, SitePlan};

use super::pen::{BOLD, ITALIC, Pen, path, style};
use super::walls::{hatching, walls};
use super::{FLOOR, SHALLOWS};
use crate::geometry::*;
use crate::key::letter;
use crate::lair::{FLOORS, SQUARE, is_known, lines_of};
use crate::land::{GLYPHS, GROUNDS};

const STONE: &str = "#c9b994";
const WOOD: &str = "#c9a66e";
const BUTT: &str = r#"stroke-linecap="butt""#;

/// Every figure that stands in the place itself, and is no mark of the game master's.
pub fn figures(plan: &SitePlan) -> Vec<&Figure> {
    let rooms = plan.rooms.iter().flat_map(|it| &it.figures);
    let ways = plan
        .ways
        .iter()
        .flat_map(|it| [&it.figures, &it.near, &it.far]);
    plan.figures
        .iter()
        .chain(rooms)
        .chain(ways.flatten())
        .collect()
}

struct Drawing<'d> {
    pen: &'d mut Pen,
    figures: Vec<&'d Figure>,
}

impl<'d> Drawing<'d> {
    fn lines(&self, kinds: &[&str]) -> Vec<&'d [Vec2]> {
        let mut lines: Vec<&[Vec2]> = Vec::new();
        for figure in self.figures.iter().filter(|it| kinds.contains(&it.kind())) {
            // Each room of a floor has a copy of its outer wall.
            let own = figure.lines().iter().map(Vec::as_slice);
            lines.extend(own.filter(|it| !lines.contains(it)).collect::<Vec<_>>());
        }
        lines
    }

    /// Shapes that run the same way round add up, where others would cancel out.
    fn shapes(&self, kinds: &[&str]) -> String {
        let shapes: Vec<Line> = self
            .lines(kinds)
            .into_iter()
            .map(|it| clockwise(it.to_vec()))
            .collect();
        path(&shapes, true)
    }

    fn grounds(&mut self) {
        for (kind, colour) in GROUNDS.into_iter().chain([("shallows", SHALLOWS)]) {
            let data = self.shapes(&[kind]);
            self.pen.dash(&data, colour, 16.0, r#"stroke-opacity=".3""#);
            self.pen.dash(&data, colour, 7.0, r#"stroke-opacity=".4""#);
            self.pen.fill(&data, colour);
        }
        for terrace in self.lines(&["terrace"]) {
            self.pen
                .outline(&path(&[terrace], true), "#e6dcc2", INK, 0.9);
        }
    }

    fn shells(&mut self) {
        let spars = path(&self.lines(&["spar"]), false);
        self.pen.stroke(&spars, INK, 8.0);
        self.pen.stroke(&spars, WOOD, 5.4);
        for (kind, colour, width) in [("shell", STONE, 17.0), ("hull", WOOD, 13.0)] {
            let data = self.shapes(&[kind]);
            let shadow = r#"stroke-opacity=".16" transform="translate(3 4)""#;
            self.pen.dash(&data, INK, width, shadow);
            self.pen
                .dash(&data, INK, width, r#"stroke-linejoin="miter""#);
            let inner = format!(
                r#"fill="{colour}" stroke="{colour}" stroke-width="{}" stroke-linejoin="miter""#,
                width - 3.0
            );
            self.pen.path(&data, &inner);
        }
    }

    fn floors(&mut self, walls: &str, (low, high): (Vec2, Vec2)) {
        let all = self.shapes(&FLOORS);
        self.pen.fill(&all, FLOOR);
        self.pen.fill(&self.shapes(&["yard"]), GROUNDS[0].1);
        let ruled = |step: f32, is_grid: bool| {
            let count = ((high - low) / step).ceil();
            let across = (0..count.y as u32)
                .map(|it| [0.0, high.x - low.x].map(|x| low + xy(x, it as f32 * step)));
            let down = (0..count.x as u32)
                .map(|it| [0.0, high.y - low.y].map(|y| low + xy(it as f32 * step, y)));
            path(
                &across.chain(down.filter(|_| is_grid)).collect::<Vec<_>>(),
                false,
            )
        };
        let decks = self.shapes(&["deck"]);
        self.pen.fill(&decks, "#f3e5c3");
        self.pen.within(&decks, &mut |pen| {
            pen.stroke(&ruled(5.0, false), "#dcc79b", 0.5)
        });
        let pools = self.lines(&["pool", "spring"]);
        let mud = self.shapes(&["mud"]);
        let streams: Vec<Line> = self
            .lines(&["stream"])
            .into_iter()
            .map(|it| relaxed(&divided(it, 14.0), false))
            .collect();
        let (rails, pits) = (self.lines(&["rails"]), self.lines(&["pit", "chasm"]));
        self.pen.within(&all, &mut |pen| {
            let (stream, pool) = (path(&streams, false), path(&pools, true));
            pen.fill(&mud, "#cdbf9f");
            pen.stroke(&stream, WATER_INK, 10.0);
            pen.stroke(&pool, WATER_INK, 2.0);
            pen.stroke(&stream, SHALLOWS, 8.2);
            pen.fill(&pool, SHALLOWS);
            for (shift, dashes) in [(1.5, "4 15 7 21"), (-1.5, "6 19 3 12")] {
                pen.dash(
                    &stream,
                    WATER_INK,
                    0.5,
                    &format!(
                        r#"stroke-dasharray="{dashes}" transform="translate({shift} {shift})""#
                    ),
                );
            }
            let ripples: Vec<Line> = pools
                .iter()
                .map(|it| it.iter().map(|at| at.lerp(middle(it), 0.3)).collect())
                .collect();
            pen.dash(
                &path(&ripples, true),
                WATER_INK,
                0.6,
                r#"stroke-dasharray="11 6""#,
            );
            pen.dash(
                &ruled(SQUARE, true),
                "#8f7f60",
                0.5,
                r#"stroke-opacity=".6""#,
            );
            let banks = rails.iter().map(|it| ribbon(it, |_| 3.6));
            let banks: Vec<Line> = banks
                .flat_map(|it| {
                    it.chunks(it.len().div_ceil(2))
                        .map(<[_]>::to_vec)
                        .collect::<Vec<_>>()
                })
                .collect();
            pen.dash(
                &path(&rails, false),
                "#a58a5c",
                12.0,
                &format!(r#"{BUTT} stroke-dasharray="2 6""#),
            );
            pen.stroke(&path(&banks, false), INK, 1.0);
            let pit = path(&pits, true);
            pen.dash(
                &pit,
                INK,
                8.0,
                &format!(r#"{BUTT} stroke-dasharray=".7 2.6""#),
            );
            pen.outline(&pit, "#5b4a38", INK, 1.2);
            pen.dash(
                walls,
                INK,
                5.0,
                r#"stroke-opacity=".13" transform="translate(1.8 2.4)""#,
            );
        });
    }

    fn furniture(&mut self) {
        let timbers = self.lines(&["timber"]).concat();
        for post in timbers {
            self.pen.symbol("post", post, Vec2::Y);
        }
        // Rugs lie under all else, and bridges over it.
        for is_rug in [true, false] {
            for figure in self
                .figures
                .iter()
                .filter(|it| (it.kind() == "rug") == is_rug)
            {
                let scale = match figure.kind() {
                    "bush" => 2.2,
                    kind if GLYPHS.contains(&kind) => 1.7,
                    _ => 1.0,
                };
                for line in figure.lines() {
                    if let [at, ahead] = line[..] {
                        self.pen
                            .symbol(figure.kind(), at, (ahead - at) / SQUARE * scale);
                    }
                }
            }
        }
    }
}

/// The place as someone in it would see it, with each secret door that was not found as a wall.
pub fn draw(pen: &mut Pen, plan: &SitePlan, extent: (Vec2, Vec2)) {
    let walls = walls(plan);
    let lines: Vec<&Line> = walls.iter().map(|it| &it.line).collect();
    let (outline, (patches, strokes)) = (path(&lines, false), hatching(&walls));
    let mut drawing = Drawing {
        pen,
        figures: figures(plan),
    };
    drawing.grounds();
    drawing
        .pen
        .outline(&path(&patches, true), "#e6d7ae", "#e6d7ae", 2.0);
    drawing.pen.stroke(&path(&strokes, false), "#54432f", 0.7);
    drawing.shells();
    drawing.pen.stroke(&outline, INK, 5.4);
    drawing.floors(&outline, extent);
    drawing.pen.stroke(&outline, INK, 1.6);
    drawing.furniture();
    for way in &plan.ways {
        for (kind, is_grate) in [("door", false), ("grate", true)] {
            for mouth in lines_of(&way.figures, &[kind]) {
                let (a, b) = (mouth[0], mouth[mouth.len() - 1]);
                let leaf = turned_box(
                    a.midpoint(b),
                    (b - a).normalize_or_zero(),
                    xy(a.distance(b) / 2.0, 3.6),
                );
                match (is_known(way), is_grate) {
                    (false, _) => pen.stroke(&path(&[mouth], false), INK, 4.6),
                    (_, true) => pen.dash(
                        &path(&[mouth], false),
                        INK,
                        3.0,
                        r#"stroke-dasharray=".1 5""#,
                    ),
                    (_, false) => {
                        pen.outline(&path(&[leaf], true), "#ecd9ab", INK, 1.2);
                        // A wide door has two leaves.
                        let (middle, across) =
                            (a.midpoint(b), (b - a).normalize_or_zero().perp() * 3.6);
                        if a.distance(b) > 1.6 * SQUARE {
                            pen.stroke(
                                &path(&[[middle - across, middle + across]], false),
                                INK,
                                1.2,
                            );
                        }
                    }
                }
            }
        }
    }
}

/// Adds the names of the floors and the letters of the stairs and, if it `is_keyed`, the numbers,
/// locks, traps and secret doors. Returns the symbols that the legend should explain.
pub fn mark(pen: &mut Pen, plan: &SitePlan, is_keyed: bool) -> Vec<&'static str> {
    let (mut legend, mut taken) = (vec!["arrow", "doorway"], Line::new());
    let mut floors: Vec<&str> = Vec::new();
    for (number, room) in (1..).zip(&plan.rooms) {
        for line in lines_of(&room.figures, &["caption"]) {
            if !floors.contains(&&*room.floor) {
                floors.push(&room.floor);
                pen.text(&room.floor, style(17.0, INK, ITALIC), line[0]);
            }
        }
        for figure in room.parts.iter().flat_map(|it| &it.figures) {
            for line in figure.lines() {
                pen.symbol(figure.kind(), line[0], Vec2::Y);
                taken.push(line[0]);
            }
            legend.extend((figure.kind() == "trap").then_some("trap"));
        }
        for line in lines_of(&room.figures, &["number"])
            .into_iter()
            .filter(|_| is_keyed)
        {
            super::badge(pen, number, line[0]);
            taken.push(line[0]);
        }
    }
    for way in &plan.ways {
        let kind = match way.barrier {
            Barrier::None => continue,
            Barrier::Locked => "lock",
            Barrier::Secret => "secret",
        };
        legend.push(kind);
        let mut mouths = lines_of(&way.figures, &["door", "grate"]);
        // A passage too short for a mark at each end gets one.
        mouths.dedup_by(|a, b| mean(a).distance(mean(b)) < 18.0);
        for mouth in mouths {
            pen.symbol(kind, mean(mouth), Vec2::Y);
            taken.push(mean(mouth));
        }
    }
    let furniture: Line = figures(plan)
        .into_iter()
        .flat_map(Figure::lines)
        .filter(|it| it.len() == 2)
        .map(|it| it[0])
        .collect();
    for (index, way) in plan.ways.iter().enumerate() {
        let Some(letter) = letter(plan, index) else {
            continue;
        };
        for (end, figures) in [(way.from, &way.near), (way.to, &way.far)] {
            let floor = plan
                .room(end)
                .map(|it| lines_of(&it.figures, &FLOORS).concat())
                .unwrap_or_default();
            for stair in figures.iter().flat_map(Figure::lines) {
                let around = (0..16).map(|it| stair[0] + heading(it as f32 * 0.393) * 22.0);
                let cost = |&at: &Vec2| {
                    let gap = |points: &[Vec2]| {
                        points.iter().map(|it| it.distance(at)).fold(24.0, f32::min)
                    };
                    -4.0 * gap(&taken) - gap(&furniture) - 2.0 * depth(&floor, at).min(7.0)
                };
                let at = least(around, cost).unwrap_or(stair[0]);
                let halo = world::atlas::lettering::Style {
                    halo: true,
                    ..style(15.0, BORDER_INK, BOLD)
                };
                pen.text(&letter.to_string(), halo, at);
                taken.push(at);
            }
        }
    }
    for (number, room) in (1..).zip(&plan.rooms).filter(|_| is_keyed) {
        let (floor, revealed) = (path(&lines_of(&room.figures, &FLOORS), true), room.revealed);
        put!(
            pen.svg,
            r#"<path d="{floor}" fill="none" pointer-events="all" data-room="{number}" data-revealed="{revealed}"/>"#
        );
    }
    ["arrow", "doorway", "lock", "secret", "trap"]
        .into_iter()
        .filter(|it| legend.contains(it))
        .collect()
}
