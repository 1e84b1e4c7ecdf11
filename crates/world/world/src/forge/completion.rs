//! Completes a world that came from WorldForge 1.2, or that was edited by hand. It only adds.

use std::collections::VecDeque;
use std::sync::Arc;

use rng::{Dice, Digest};

use super::{Counts, Idea, NameGenerator, region_names, wilds};
use crate::geography::sites::Terrain;
use crate::geography::{self, roads};
use crate::lore::Lore;
use crate::model::*;
use crate::{limits, text};

/// Gives a valid world whichever of these it lacks: a seed, a map, sites for its cities,
/// routes and a calendar.
pub fn complete_world(world: &mut World, lore: &Lore) {
    if world.format < 3 {
        text::recover_templates(world, lore);
    }
    world.format = FORMAT;
    world.set_turn(world.turn());
    if world.seed().is_none() {
        let mut digest = Digest::default();
        digest
            .bytes(world.metadata.name.as_bytes())
            .bytes(world.metadata.forged_at.as_bytes());
        // Below 2^53, so that JavaScript reads it exactly.
        world.metadata.adopted_seed = Some(Dice::new(0).stream(&digest.hex()).next_u64() >> 11);
    }
    for row in 0..world.cities.len() {
        if world.cities[row].normal_population == 0 && world.cities[row].population > 0 {
            world.cities[row].normal_population = world.cities[row].population;
        }
    }
    let dice = world.dice().stream("adoption");
    if world.map.is_none() {
        add_map(world, lore, dice);
    } else if world.cities.iter().any(|city| city.cell.is_none()) || !are_routes_current(world) {
        give_sites(world);
        roads::redraw_routes(world);
    }
    crate::days::add_calendar(world, lore);
}

/// Whether provinces and routes still match where the cities stand.
fn are_routes_current(world: &World) -> bool {
    let cell = |id: &CityId| world.cities.get(id).and_then(|city| city.cell.as_ref());
    let joins = |route: &Route| {
        route.cells.0.first() == cell(&route.a) && route.cells.0.last() == cell(&route.b)
    };
    let seated = |map: &Arc<Map>| {
        map.seats
            .iter()
            .eq(world.cities.iter().map(|city| &city.id))
    };
    world.map.as_ref().is_some_and(seated) && world.routes.iter().all(joins)
}

/// Gives each city that has no cell a good empty one, in its kingdom's own land if that has any.
fn give_sites(world: &mut World) {
    let realm = |city: &City| world.kingdoms.position(&city.kingdom).unwrap_or(0);
    let mut ranks = vec![0; world.kingdoms.len()];
    let mut unplaced = Vec::new();
    for (row, city) in world.cities.iter().enumerate() {
        if city.cell.is_none() {
            ranks[realm(city)] += 1;
            unplaced.push((ranks[realm(city)], row, realm(city)));
        }
    }
    let Some(map) = world.map.clone().filter(|_| !unplaced.is_empty()) else {
        return;
    };
    let terrain = Terrain::of(&map);
    let mut settled = vec![false; terrain.grid.len()];
    for cell in world.cities.iter().filter_map(|city| city.cell) {
        settled[cell as usize] = true;
    }
    let mut room = terrain.grid.depth(|cell| settled[cell as usize]);
    let holder = |cell| world.cities.get(map.seat(cell)?).map(realm);
    let mut holders = Vec::from_iter(terrain.grid.cells().map(holder));
    let land = terrain.grid.cells().filter(|&it| map.biome(it).is_land());
    let land = Vec::from_iter(land.map(|it| (it as usize, terrain.appeal(it) as u32)));

    // Every kingdom's first city comes before any second one, so that each has land to grow into.
    unplaced.sort_unstable();
    for (_, row, realm) in unplaced {
        let free = land.iter().filter(|it| room[it.0] > 0);
        let worth = |&&(cell, appeal): &&(usize, u32)| {
            (holders[cell] == Some(realm), room[cell].min(10) + appeal)
        };
        let Some(&(site, _)) = free.max_by_key(worth) else {
            return;
        };
        world.cities[row].cell = Some(site as Cell);
        let mut claimed = VecDeque::from([(site, 0)]);
        while let Some((cell, steps)) = claimed.pop_front() {
            if steps < room[cell] {
                (room[cell], holders[cell]) = (steps, Some(realm));
                let around = terrain.grid.neighbours(cell as Cell);
                claimed.extend(around.map(|next| (next as usize, steps + 1)));
            }
        }
    }
}

fn add_map(world: &mut World, lore: &Lore, dice: Dice) {
    let count = world.cities.len().min(limits::CITIES as usize);
    let counts = Counts {
        kingdoms: 1,
        cities: count as u32,
        ..Counts::default()
    };
    let map = geography::generate(&Idea::default(), counts, dice.stream("land"));
    let terrain = Terrain::of(&map);
    let mut members = vec![Vec::new(); world.kingdoms.len()];
    for (row, city) in world.cities.iter().enumerate() {
        if let Some(realm) = world.kingdoms.position(&city.kingdom) {
            members[realm].push((
                world.kingdoms[realm].capital.as_ref() != Some(&city.id),
                row,
            ));
        }
    }
    members.retain(|cities| !cities.is_empty());
    let mut sites = terrain.choose(count, &[], dice.stream("sites"));
    terrain.group(
        &mut sites,
        &members.iter().map(Vec::len).collect::<Vec<_>>(),
    );
    let mut taken = sites.clone();
    let rows = members.into_iter().flat_map(|mut cities| {
        cities.sort_unstable();
        cities.into_iter().map(|(_, row)| row)
    });
    for (row, site) in rows.zip(sites) {
        let city = &mut world.cities[row];
        let is_port = city.kind == CityKind::Port
            || fold(&city.name)
                .split(' ')
                .any(|word| matches!(word, "porto" | "port"));
        let cell = Some(site)
            .filter(|_| is_port)
            .and_then(|site| nearest_shore(&terrain, site, &taken));
        taken.extend(cell);
        city.cell = Some(cell.unwrap_or(site));
    }
    world.map = Some(Arc::new(map));
    roads::redraw_provinces(world);
    paint_biomes(world, lore, dice.stream("biomes"));
    roads::redraw_routes(world);
    let mut name_generator = NameGenerator::new(lore, world);
    region_names::name_regions(world, lore, &mut name_generator, dice.stream("regions"));
    if world.places.is_empty() {
        wilds::add_lairs_for_existing_monsters(
            world,
            lore,
            &mut name_generator,
            dice.stream("lairs"),
        );
    }
}

fn nearest_shore(terrain: &Terrain, site: Cell, taken: &[Cell]) -> Option<Cell> {
    let grid = terrain.grid;
    let distance =
        |&cell: &Cell| (grid.point(cell).distance_squared(grid.point(site)) * 16.0) as u32;
    let shore = |&cell: &Cell| {
        terrain.map.biome(cell).is_land()
            && terrain.touches(cell, Biome::Sea)
            && (cell == site || !taken.contains(&cell))
    };
    [4.0, 16.0, 64.0, 1000.0]
        .into_iter()
        .find_map(|radius| grid.disc(site, radius).filter(shore).min_by_key(distance))
}

/// Makes the lowland around each city the biome that its kingdom is said to have.
fn paint_biomes(world: &mut World, lore: &Lore, mut dice: Dice) {
    let Some(map) = world.map.as_mut().map(Arc::make_mut) else {
        return;
    };
    let grid = geography::Grid::of(map);
    let ragged = geography::noise(&mut dice, 9.0, 2);
    let is_lowland = |biome: Biome| biome.is_land() && biome != Biome::Mountains;
    for city in world.cities.iter() {
        let said = world
            .kingdoms
            .get(&city.kingdom)
            .and_then(|kingdom| wilds::hinted(lore, &kingdom.biome));
        let said = said.map(|biome| {
            if biome == Biome::Mountains {
                Biome::Hills
            } else {
                biome
            }
        });
        let (Some(biome), Some(seat)) = (said.filter(|&biome| is_lowland(biome)), city.cell) else {
            continue;
        };
        for cell in grid.disc(seat, 16.0) {
            let point = grid.point(cell);
            let near = point.distance(grid.point(seat)) < 11.0 + 6.0 * ragged(point);
            if near && map.provinces[cell] == map.provinces[seat] && is_lowland(map.biome(cell)) {
                map.biomes.0[cell as usize] = biome as i16;
            }
        }
    }
}
