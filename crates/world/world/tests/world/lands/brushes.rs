//! Brush strokes, and what follows from them.

use rng::{Dice, Vec2};
use world::map::{Brush, MapChange, Remark, RemarkKind, Stroke};
use world::model::*;
use world::{Edit, EditError, Grid, travel};

use super::{masses, recipe};
use crate::worlds::*;

pub fn map(world: &World) -> &Map {
    world.map.as_deref().unwrap()
}

pub fn shares(world: &World, cell: Cell) -> [f32; 2] {
    let grid = Grid::of(map(world));
    (grid.point(cell) / grid.size())
        .clamp(Vec2::ZERO, Vec2::ONE)
        .into()
}

pub fn stroke(brush: Brush, points: &[[f32; 2]], radius: u32) -> Edit {
    let points = points.to_vec();
    let change = MapChange::Stroke(Stroke {
        brush,
        points,
        radius,
    });
    Edit::Map { change }
}

/// The world after a stroke through these cells, and what was remarked.
fn painted(world: &World, brush: Brush, cells: &[Cell], radius: u32) -> (World, Vec<Remark>) {
    let points: Vec<_> = cells.iter().map(|&it| shares(world, it)).collect();
    let (world, applied) = world.after(lore(), stroke(brush, &points, radius)).unwrap();
    (world, applied.remarks)
}

fn seat(world: &World, row: usize) -> Cell {
    world.cities[row].cell.unwrap()
}

fn kingdom_at(world: &World, cell: Cell) -> Option<&KingdomId> {
    Some(&world.cities.get(map(world).seat(cell)?)?.kingdom)
}

#[test]
fn a_causeway_gives_two_islands_a_road_and_one_undo_takes_it_back() {
    let isles = world::forge(&recipe(3, LandShape::Archipelago, (2, 1)), lore()).unwrap();
    assert_eq!(isles.routes[0].kind, RouteKind::Sea);
    let mut editor = editor(isles.clone());
    let lane: Vec<_> = isles.routes[0]
        .cells
        .0
        .iter()
        .map(|&it| shares(&isles, it))
        .collect();
    let applied = editor
        .apply(lore(), stroke(Brush::Raise, &lane, 2))
        .unwrap();
    let route = &editor.world().routes[0];
    assert_eq!(route.kind, RouteKind::Road);
    assert!(route.days > isles.routes[0].days);
    let landlocked = applied
        .remarks
        .iter()
        .filter(|it| it.kind == RemarkKind::Landlocked);
    assert_eq!(landlocked.count(), 2);
    assert!(editor.undo() && editor.world() == &isles);
}

#[test]
fn a_strait_parts_the_land_and_drowns_no_city_or_lair() {
    let before = world::forge(&recipe(1, LandShape::Continent, (4, 3)), lore()).unwrap();
    let across = |row| shares(&before, seat(&before, row))[0];
    let row = (0..12)
        .min_by_key(|&row| (across(row) - 0.5).abs().to_bits())
        .unwrap();
    let x = across(row);
    let edit = stroke(Brush::Sink, &[[x, 0.0], [x, 1.0]], 5);
    let (world, applied) = before.after(lore(), edit).unwrap();
    assert!(masses(map(&world))[1].len() > 200);
    let is_spared =
        |it: &Remark| it.kind == RemarkKind::Spared && it.name == world.cities[row].name;
    assert!(applied.remarks.iter().any(is_spared));
    assert!(world.cities == before.cities && world.places == before.places);
    assert!(world.npcs == before.npcs && world.quests == before.quests);
    let lairs = world.places.iter().filter_map(|it| it.cell);
    assert!(
        lairs
            .chain([seat(&world, row)])
            .all(|it| map(&world).biome(it).is_land())
    );
    let first = &world.cities[row].id;
    assert!(
        world
            .cities
            .iter()
            .all(|it| travel(&world, first, &it.id).is_some())
    );
    let mut own = world
        .routes
        .iter()
        .filter(|it| [&it.a, &it.b].contains(&first));
    assert!(own.all(|it| it.kind != RouteKind::Road));
}

#[test]
fn the_notes_on_a_route_that_a_stroke_ends_go_to_its_cities() {
    let world = usual(1);
    let write = |it: &Route| {
        let marks = serde_json::json!({ "mestre": { "anotacoes": format!("Toll of {}.", it.id) } });
        update(Collection::Routes, &it.id, marks)
    };
    let before = edited(&world, world.routes.iter().map(write));
    let after = edited(
        &before,
        [stroke(Brush::Sink, &[[0.0, 0.5], [1.0, 0.5]], 15)],
    );
    let gone = before
        .routes
        .iter()
        .filter(|it| after.routes.get(&it.id).is_none());
    let gone: Vec<_> = gone.collect();
    assert!(!gone.is_empty());
    for route in gone {
        for id in [&route.a, &route.b] {
            assert!(
                after
                    .cities
                    .get(id)
                    .unwrap()
                    .marks
                    .notes
                    .contains(&route.marks.notes)
            );
        }
    }
}

#[test]
fn a_river_goes_round_new_hills_and_distant_rivers_stay() {
    let before = usual(2);
    let (grid, old) = (Grid::of(map(&before)), &map(&before).rivers[0]);
    let is_low = |cell| map(&before).biome(cell).is_land() && map(&before).altitude[cell] < 500;
    let is_in_a_plain = |&&cell: &&Cell| grid.disc(cell, 3.0).all(is_low);
    let dam = *old.cells.0[3..].iter().find(is_in_a_plain).unwrap();
    let (world, _) = painted(&before, Brush::Raise, &[dam], 2);
    let new = &map(&world).rivers[0];
    assert_eq!((&new.name, new.cells.0[0]), (&old.name, old.cells.0[0]));
    assert!(map(&world).biome(dam) == Biome::Hills && !new.cells.0.contains(&dam));
    let is_far = |&cell: &Cell| grid.point(cell).distance(grid.point(dam)) > 25.0;
    let distant = map(&before)
        .rivers
        .iter()
        .filter(|it| it.cells.0.iter().all(is_far));
    assert!(distant.clone().count() > 3);
    assert!(
        distant
            .into_iter()
            .all(|it| map(&world).rivers.contains(it))
    );
}

#[test]
fn a_painted_desert_slows_its_road_and_gets_a_name() {
    let mut recipe = recipe(5, LandShape::Continent, (2, 1));
    recipe.idea.climate = Some(ClimateKind::Temperate);
    let before = world::forge(&recipe, lore()).unwrap();
    let road = &before.routes[0].cells.0;
    let (meadows, _) = painted(&before, Brush::Grassland, road, 20);
    let (world, _) = painted(&meadows, Brush::Desert, road, 20);
    assert!(world.routes[0].days > meadows.routes[0].days);
    let is_desert = |it: &Region| it.kind == RegionKind::Desert && !it.name.is_empty();
    assert!(map(&world).regions.iter().any(is_desert));
    let again = stroke(Brush::Desert, &[shares(&world, road[0])], 3);
    assert!(matches!(
        world.after(lore(), again),
        Err(EditError::Unchanged)
    ));
}

#[test]
fn a_border_moves_by_what_was_painted_and_outlasts_a_redrawing() {
    let before = usual(1);
    let (grid, winner) = (Grid::of(map(&before)), before.kingdoms[0].id.clone());
    let (capital, town) = (seat(&before, 3), seat(&before, 4));
    let (world, remarks) = painted(&before, Brush::Border(winner.clone()), &[town], 3);
    assert_eq!(remarks[0].kind, RemarkKind::Annexed);
    assert_eq!(
        (&world.cities[4].kingdom, kingdom_at(&world, town)),
        (&winner, Some(&winner))
    );
    let mut far = grid
        .cells()
        .filter(|&it| grid.point(it).distance(grid.point(town)) > 5.0);
    assert!(far.all(|it| kingdom_at(&world, it) == kingdom_at(&before, it)));

    let (world, remarks) = painted(&world, Brush::Border(winner.clone()), &[capital], 6);
    assert_eq!(remarks[0].kind, RemarkKind::Unconquered);
    assert_eq!(kingdom_at(&world, capital), Some(&before.kingdoms[1].id));
    let (redrawn, _) = painted(&world, Brush::Desert, &[capital], 8);
    let claim = map(&world)
        .claims
        .iter()
        .find(|it| world.kingdoms[0].cities.contains(&it.city));
    let claim = claim.unwrap();
    assert!(
        claim
            .cells
            .0
            .iter()
            .all(|&it| kingdom_at(&redrawn, it) == Some(&winner))
    );

    let hidden = edited(&world, [hide(Collection::Cities, &claim.city)]);
    assert!(!seen_text(&hidden).contains(claim.city.as_ref()));
}

#[test]
fn any_strokes_leave_a_valid_world_whose_rivers_reach_water() {
    for seed in 0..2 {
        let (mut editor, mut dice) = (editor(after(usual(seed), 3)), Dice::new(seed));
        for _ in 0..10 {
            let kingdom = editor.world().kingdoms[dice.below(4) as usize].id.clone();
            use Brush::*;
            let brushes = [Raise, Raise, Sink, Sink, Forest, Border(kingdom)];
            let points = [(); 2].map(|()| [dice.unit(), dice.unit()]);
            let edit = stroke(
                dice.pick(&brushes).unwrap().clone(),
                &points,
                dice.between(1..=9),
            );
            let outcome = editor.apply(lore(), edit);
            assert!(
                matches!(outcome, Ok(_) | Err(EditError::Unchanged)),
                "{outcome:?}"
            );
            let map = map(editor.world());
            for (row, river) in map.rivers.iter().enumerate() {
                let (end, course) = river.cells.0.split_last().unwrap();
                let joins = map.rivers[..row].iter().any(|it| it.cells.0.contains(end));
                assert!(map.biome(*end) == Biome::Sea || joins, "{seed}: {river:?}");
                assert!(course.iter().all(|&it| map.biome(it) != Biome::Sea));
            }
        }
        assert_eq!(&read(&json(editor.world())), editor.world());
        after(editor.world().clone(), 3);
    }
}

#[test]
fn a_stroke_that_cannot_be_made_is_refused() {
    let world = usual(1);
    for (edit, cause) in [
        (stroke(Brush::Raise, &[[0.5, 1.5]], 3), "off the map"),
        (stroke(Brush::Raise, &[[f32::NAN, 0.5]], 3), "off the map"),
        (stroke(Brush::Raise, &[[0.5, 0.5]], 21), "limit of 20"),
        (stroke(Brush::Sink, &[], 3), "changes nothing"),
        (
            stroke(Brush::Border("none".to_owned().into()), &[[0.5, 0.5]], 3),
            "no record",
        ),
    ] {
        let error = world.after(lore(), edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
