//! Plans, as a game master and the players get them.

mod kept;
mod labels;
mod lairs;
mod players;
mod sweep;
mod towns;

use plans::{PlanChange, PlanOptions, PlanSheet};
use rng::Vec2;
use world::model::{Collection, Figure, SitePlan};
use world::{Edit, Editor, Language, Lore, Recipe, RecordId, World};

fn lore() -> &'static Lore {
    Lore::built_in()
}

/// Odd seeds are in Portuguese.
fn forged(seed: u64) -> World {
    let language = [Language::English, Language::Portuguese][seed as usize % 2];
    world::forge(&Recipe::new(seed, language), lore()).unwrap()
}

fn lairs(world: &World) -> Vec<RecordId> {
    let lairs = world.places.iter().filter(|it| it.is_lair());
    lairs
        .map(|it| RecordId {
            list: Collection::Places,
            id: it.id.to_string(),
        })
        .collect()
}

fn city(world: &World, row: usize) -> RecordId {
    RecordId {
        list: Collection::Cities,
        id: world.cities[row].id.to_string(),
    }
}

fn plan(world: &World, record: &RecordId) -> SitePlan {
    plans::plan(world, lore(), record).unwrap()
}

const PLAYERS: PlanOptions = PlanOptions {
    for_players: true,
    all_rooms: false,
    black_and_white: false,
    without_frame: false,
};

fn sheet(world: &World, record: &RecordId) -> PlanSheet {
    plans::sheet(world, lore(), record, PlanOptions::default()).unwrap()
}

/// Every word of a sheet's key.
fn words(sheet: &PlanSheet) -> String {
    let rooms = sheet.rooms.iter();
    let parts = rooms.clone().flat_map(|it| &it.parts).chain(&sheet.notes);
    let ways = rooms
        .clone()
        .flat_map(|it| &it.ways)
        .chain(&sheet.entrances);
    let lines = rooms.map(|it| format!("{} {}", it.name, it.aloud));
    let lines = lines
        .chain(parts.map(|it| it.line()))
        .chain(ways.map(|it| it.line()));
    lines.collect::<Vec<_>>().join("\n")
}

fn edited(world: &World, edit: Edit) -> World {
    let mut editor = Editor::open(world.clone(), lore()).unwrap();
    editor.apply(lore(), edit).unwrap();
    editor.world().clone()
}

fn updated(world: &World, list: Collection, id: &str, fields: serde_json::Value) -> World {
    let fields = fields.as_object().unwrap().clone();
    edited(
        world,
        Edit::Update {
            list,
            id: id.into(),
            fields,
        },
    )
}

fn changed(world: &World, record: &RecordId, change: PlanChange) -> World {
    edited(
        world,
        plans::change(world, lore(), record, &change).unwrap(),
    )
}

fn lines<'f>(figures: &'f [Figure], kinds: &[&str]) -> Vec<&'f Vec<Vec2>> {
    let own = figures.iter().filter(|it| kinds.contains(&it.kind()));
    own.flat_map(Figure::lines).collect()
}

fn is_inside(polygon: &[Vec2], point: Vec2) -> bool {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = sides.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    });
    crossed.count() % 2 == 1
}

fn centre(points: &[Vec2]) -> Vec2 {
    points.iter().sum::<Vec2>() / points.len() as f32
}
