//! `world brush` and `world name`: reshape the land, and name its seas, ranges and rivers.

use std::path::PathBuf;

use serde_json::json;
use world::map::{self, Feature, MapChange, Remark, RemarkKind, Stroke};
use world::model::{Collection, fold};
use world::{Edit, Lore, World};

use super::idea::chosen;
use super::pin::percent;
use super::{lookup, store};
use crate::failure::Failure;
use crate::output::{self, say};

/// A point such as `32,61`, as fractions of the map's width and height.
fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let wanted = "give percents from the left and from the top, such as 32,61";
    let (x, y) = text.split_once(',').ok_or(wanted)?;
    let share = |text| percent(text).map(|it| it / 100.0).map_err(|_| wanted);
    Ok([share(x)?, share(y)?])
}

#[derive(Clone, Copy, PartialEq)]
enum BrushKind {
    Raise,
    Sink,
    Forest,
    Desert,
    Grassland,
    Border,
}

fn brush_kind(word: &str) -> Result<BrushKind, String> {
    let kinds = [
        (BrushKind::Raise, ["erguer", "raise"]),
        (BrushKind::Sink, ["afundar", "sink"]),
        (BrushKind::Forest, ["floresta", "forest"]),
        (BrushKind::Desert, ["deserto", "desert"]),
        (BrushKind::Grassland, ["campo", "grassland"]),
        (BrushKind::Border, ["fronteira", "border"]),
    ];
    chosen(word, &kinds)
}

#[derive(clap::Args)]
pub struct Brush {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    /// raise, sink, forest, desert, grassland or border
    #[arg(value_parser = brush_kind)]
    brush: BrushKind,
    /// The points that the stroke passes through, in percent from the left and the top
    #[arg(required = true, value_name = "X,Y", value_parser = point)]
    points: Vec<[f32; 2]>,
    /// The brush's radius, in cells. A cell of a forged map is 6 km wide
    #[arg(long, visible_alias = "tamanho", value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=i64::from(map::MAX_BRUSH_CELLS)))]
    size: u32,
    /// For a border, the kingdom that gets the land
    #[arg(long, visible_alias = "reino")]
    kingdom: Option<String>,
    /// Print what the stroke did as JSON
    #[arg(long)]
    json: bool,
}

impl Brush {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let (world, locked) = store::open_locked(&self.file, lore)?;
        let brush = match (self.brush, &self.kingdom) {
            (BrushKind::Border, Some(name)) => {
                let row = lookup::row(&world, Collection::Kingdoms, "kingdom", name)?;
                map::Brush::Border(world.kingdoms[row].id.clone())
            }
            (BrushKind::Border, None) | (_, Some(_)) => {
                return Err(Failure::Unusable(
                    "the border brush needs --kingdom, and no other brush takes it.".into(),
                ));
            }
            (BrushKind::Raise, None) => map::Brush::Raise,
            (BrushKind::Sink, None) => map::Brush::Sink,
            (BrushKind::Forest, None) => map::Brush::Forest,
            (BrushKind::Desert, None) => map::Brush::Desert,
            (BrushKind::Grassland, None) => map::Brush::Grassland,
        };
        let change = MapChange::Stroke(Stroke {
            brush,
            points: self.points,
            radius: self.size,
        });
        let (world, applied) = world.after(lore, Edit::Map { change })?;
        locked.save(&world)?;
        if self.json {
            return output::json(&json!({ "remarks": applied.remarks }));
        }
        say("Painted. Rivers, routes and borders have followed.")?;
        applied.remarks.iter().map(sentence).try_for_each(say)
    }
}

fn sentence(Remark { kind, name }: &Remark) -> String {
    match kind {
        RemarkKind::Spared => format!("{name} would have drowned, and keeps its ground."),
        RemarkKind::Landlocked => format!("{name} no longer lies on the water."),
        RemarkKind::Annexed => format!("{name} has changed kingdom."),
        RemarkKind::Unconquered => format!("{name} is a capital, and stays in its kingdom."),
        RemarkKind::Gone => format!("Nothing is left of {name}."),
    }
}

#[derive(clap::Args)]
pub struct Name {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    /// The present name, or a point such as 32,61. Without it, every name is listed
    #[arg(value_name = "NAME|X,Y")]
    feature: Option<String>,
    /// The new name, or "" for none. Without it, what lies there is listed
    new: Option<String>,
    /// Which of several to name, by its number in that list
    #[arg(long, visible_alias = "qual", value_name = "N", requires = "new")]
    which: Option<usize>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

impl Name {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let Some(name) = &self.new else {
            let features = self.features(&store::open(&self.file, lore)?)?;
            return match self.json {
                true => output::json(&features),
                false => say(listed(&features)),
            };
        };
        let (world, locked) = store::open_locked(&self.file, lore)?;
        let features = self.features(&world)?;
        let which = self.which.or((features.len() == 1).then_some(1));
        let old = which.and_then(|number| features.get(number.checked_sub(1)?));
        let old = old.ok_or_else(|| {
            Failure::Unusable(format!("choose one with --which:\n{}", listed(&features)))
        })?;
        let change = MapChange::Name {
            feature: old.id.clone(),
            name: name.clone(),
        };
        locked.change(world, lore, Edit::Map { change })?;
        match (self.json, &*old.name, name.trim()) {
            (true, old, new) => output::json(&json!({ "old": old, "new": new })),
            (_, "", new) => say(format_args!("Named {new}.")),
            (_, old, "") => say(format_args!("Took the name {old} off the map.")),
            (_, old, new) => say(format_args!("{old} is now {new}.")),
        }
    }

    /// What the command's argument could mean.
    fn features(&self, world: &World) -> Result<Vec<Feature>, Failure> {
        let map = world.map.clone().unwrap_or_default();
        let Some(asked) = &self.feature else {
            return Ok(map.features());
        };
        let mut features = map.features();
        features.retain(|it| fold(&it.name) == fold(asked));
        if let Some(at) = point(asked).ok().filter(|_| features.is_empty()) {
            features = map.features_at(at);
        }
        match features.is_empty() {
            true => Err(Failure::Unusable(format!(
                "the map has no sea, range, river or region by {asked:?}. `oddforge world name {}` lists them.",
                self.file.display()
            ))),
            false => Ok(features),
        }
    }
}

fn listed(features: &[Feature]) -> String {
    let line = |(number, feature): (usize, &Feature)| {
        let [x, y] = feature.at.map(|share| (share * 100.0).round());
        let name = Some(&*feature.name).filter(|it| !it.is_empty());
        let name = name.unwrap_or("no name yet");
        let kind = in_english(&feature.kind);
        format!("{number:3}. {name} ({kind}) at {x},{y}")
    };
    let lines: Vec<_> = (1..).zip(features).map(line).collect();
    lines.join("\n")
}

/// The file's word for a kind of feature is Portuguese, and the command line's messages are not.
fn in_english(kind: &str) -> &str {
    match kind {
        "rio" => "river",
        "mar" => "sea",
        "lago" => "lake",
        "ilha" => "island",
        "serra" => "range",
        "floresta" => "forest",
        "deserto" => "desert",
        "pântano" => "marsh",
        "planície" => "plain",
        other => other,
    }
}
