//! A plan as a Universal VTT file: a picture, with its walls, doors and lights in squares.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rng::Vec2;
use rng::maths::angle_of;
use serde_json::{Value, json};
use world::View;
use world::model::{PlanKind, SitePlan};

use crate::draw;
use crate::geometry::{closed, mean};
use crate::lair::{SQUARE, lines_of};

const MAX_PIXELS_PER_SQUARE: f32 = 70.0;
/// The widest picture that a phone's browser can draw.
const MAX_PIXELS: f32 = 4096.0;
/// What gives light: how many squares it reaches, and its colour as AARRGGBB.
const LIGHTS: [(&str, u32, &str); 6] = [
    ("arrow", 5, "ffffffff"),
    ("fire", 6, "ffffad58"),
    ("brazier", 5, "ffffad58"),
    ("candle", 2, "ffffd9a0"),
    ("shroom", 2, "ff7fe0c0"),
    ("crystal", 2, "ff9fc0ff"),
];

pub struct Tabletop {
    /// The picture, with no frame, key or mark. It is to be drawn at twice its size, as maps are.
    pub svg: String,
    file: Value,
}

impl Tabletop {
    pub(crate) fn of(view: &View, plan: &SitePlan, black_and_white: bool) -> Self {
        let (low, high) = draw::extent(plan);
        let squares = (high - low) / SQUARE;
        let pixels =
            ((MAX_PIXELS / squares.max_element()).min(MAX_PIXELS_PER_SQUARE) / 2.0).floor() * 2.0;
        let point = |point: &Vec2| {
            let [x, y] = ((*point - low) / SQUARE)
                .to_array()
                .map(|it| (f64::from(it) * 1e3).round() / 1e3);
            json!({ "x": x, "y": y })
        };
        let line = |line: &[Vec2]| Value::Array(line.iter().map(point).collect());
        let rooms = plan.rooms.iter().map(|it| &it.figures);
        let ways = plan.ways.iter().flat_map(|it| [&it.figures, &it.near]);
        let all: Vec<_> = rooms.chain(ways).chain([&plan.figures]).collect();
        let of = |kinds: &[&str]| {
            all.iter()
                .flat_map(|it| lines_of(it, kinds))
                .collect::<Vec<_>>()
        };
        let walls: Vec<Value> = match plan.kind {
            PlanKind::Town => {
                let halls = of(&["hall"]).into_iter().map(|it| line(&closed(it)));
                of(&["wall", "palisade", "curtain"])
                    .into_iter()
                    .map(line)
                    .chain(halls)
                    .collect()
            }
            _ => draw::walls(plan).iter().map(|it| line(&it.line)).collect(),
        };
        let portal = |door: &[Vec2]| {
            json!({
                "position": point(&mean(door)),
                "bounds": line(&[door[0], door[door.len() - 1]]),
                "rotation": angle_of(door[door.len() - 1] - door[0]),
                "closed": true,
                "freestanding": false,
            })
        };
        // Importers read a portal that is not closed as a window, so a grate is a door too.
        let portals: Vec<Value> = of(&["door", "grate", "gate"])
            .into_iter()
            .map(portal)
            .collect();
        let mut lights = Vec::new();
        for (kind, range, colour) in LIGHTS {
            lights.extend(of(&[kind]).into_iter().map(|it| {
                json!({ "position": point(&it[0]), "range": range, "intensity": 1, "color": colour, "shadows": true })
            }));
        }
        let ambient = if plan.kind == PlanKind::Town {
            "ffffffff"
        } else {
            "ff404040"
        };
        Self {
            svg: draw::bare(view, plan, pixels / 2.0 / SQUARE, black_and_white),
            file: json!({
                "format": 0.3,
                "resolution": {
                    "map_origin": { "x": 0, "y": 0 },
                    "map_size": { "x": squares.x as u32, "y": squares.y as u32 },
                    "pixels_per_grid": pixels as u32,
                },
                "line_of_sight": walls,
                "objects_line_of_sight": [],
                "portals": portals,
                "environment": { "baked_lighting": false, "ambient_light": ambient },
                "lights": lights,
            }),
        }
    }

    /// The file's text, given [`Self::svg`] as a PNG.
    pub fn file(mut self, png: &[u8]) -> String {
        self.file["image"] = STANDARD.encode(png).into();
        self.file.to_string()
    }
}
