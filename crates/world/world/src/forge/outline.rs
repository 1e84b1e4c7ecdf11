//! Forges a world on a map that was made elsewhere: its land, realms and towns are given.

use std::sync::Arc;

use rng::{Dice, Vec2};

use super::{NameGenerator, Recipe, add_inhabitants, empty_world, realms, region_names, setting};
use crate::geography::sites::Terrain;
use crate::geography::tracing::trace;
pub use crate::geography::tracing::{Land, Sample, Stream};
use crate::geography::{Grid, roads};
use crate::limits::{self, LimitError, at_most};
use crate::lore::Lore;
use crate::model::*;
use crate::story::theme::Theme;
use crate::text::SetGenerated;

const MIN_CELLS: u32 = 12_000;
/// The cells of a map whose land is too small for `MIN_CELLS`.
const FEWEST_CELLS: u32 = 1_500;
const CELLS_PER_CITY: u32 = 64;
/// How many cells a town may move to stand on land, or a port to reach the shore.
const MAX_SHIFT_CELLS: f32 = 2.2;

pub struct Outline {
    pub name: String,
    /// The corner and the size of the part to keep, in the outline's own units.
    pub corner: Vec2,
    pub size: Vec2,
    pub km_per_unit: f32,
    pub land: Land,
    /// The lore fills whichever fields of these kingdoms are empty.
    pub kingdoms: Vec<Kingdom>,
    pub towns: Vec<Town>,
    /// Places of interest, with their positions. Each is assigned to the nearest town.
    pub sights: Vec<(Vec2, Place)>,
    /// Gods and faiths, with the ids by which they refer to each other.
    pub articles: Vec<Article>,
}

pub struct Town {
    pub at: Vec2,
    /// Its kingdom's position in the outline.
    pub kingdom: usize,
    pub is_capital: bool,
    pub is_port: bool,
    pub city: City,
}

/// Forges a world on `outline`. The recipe's counts of kingdoms and cities are not used.
pub fn forge_on(outline: &Outline, recipe: &Recipe, lore: &Lore) -> Result<World, LimitError> {
    let towns = outline.towns.len().min(u32::MAX as usize) as u32;
    at_most("kingdoms", outline.kingdoms.len() as u64, limits::KINGDOMS)?;
    let counts = super::Counts {
        kingdoms: 1,
        cities: towns,
        ..recipe.counts
    };
    counts.check(0)?;
    let dice = Dice::new(recipe.seed);
    let (grid, km_per_cell, size) = grid_for(outline, towns);
    let (scale, corner) = (
        (grid.size() / size).min_element(),
        outline.corner - (size - outline.size) / 2.0,
    );
    let place = |at: Vec2| (at - corner) * scale;
    let mut map = trace(grid, &outline.land, place, dice.stream("land"));
    map.km_per_cell = km_per_cell;
    let cells = place_towns(&mut map, &outline.towns, place);

    let mut world = empty_world(recipe, map);
    world.metadata.name = outline.name.clone();
    for article in &outline.articles {
        world.articles.insert(article.clone());
    }
    add_kingdoms_and_cities(&mut world, outline, &cells, lore, dice.stream("realms"));
    roads::redraw_routes(&mut world);
    let mut name_generator = NameGenerator::new(lore, &world);
    region_names::name_regions(
        &mut world,
        lore,
        &mut name_generator,
        dice.stream("regions"),
    );
    // The map has its own gods and wars, so none are invented unless they were asked for.
    if world.premise != Premise::default() {
        setting::add_setting(&mut world, lore, 0, dice.stream("setting"));
    }
    add_inhabitants(&mut world, lore, &mut name_generator, counts, &dice);

    for (row, given) in outline.kingdoms.iter().enumerate() {
        if !given.conflict.is_empty() {
            world.kingdoms[row].set_generated("conflito", given.conflict.clone().into());
        }
    }
    let Some(map) = world.map.as_mut().map(Arc::make_mut) else {
        return Ok(world);
    };
    for (at, sight) in &outline.sights {
        let held = |cell| map.seat(cell).is_some();
        let cell = grid.nearest(place(*at), 40.0, held);
        if let Some(city) = cell.and_then(|cell| map.seat(cell)) {
            world.places.add(Place {
                city: city.clone(),
                ..sight.clone()
            });
        }
    }
    Ok(world)
}

/// The grid, its kilometres per cell, and the size that it covers in the outline's units. A cell is a
/// whole number of kilometres, so the count of columns keeps the scale. A land that is only a few
/// cells wide gets more around it.
fn grid_for(outline: &Outline, towns: u32) -> (Grid, u32, Vec2) {
    let shape = (outline.size.x / outline.size.y).clamp(0.2, 5.0);
    let columns_for = |cells: u32| Grid::shaped(cells, shape).columns as f32;
    let wanted = columns_for(MIN_CELLS.max(towns * CELLS_PER_CITY));
    let km = (outline.size.x * outline.km_per_unit).max(0.001);
    let km_per_cell = (km / wanted).round().clamp(1.0, 1000.0);
    let fewest = columns_for(FEWEST_CELLS.max(towns * CELLS_PER_CITY / 4));
    let columns = (km / km_per_cell).clamp(fewest, wanted * 1.5);
    let size = outline.size * (fewest / km).max(1.0);
    (
        Grid::across(columns as u32, shape),
        km_per_cell as u32,
        size,
    )
}

/// Chooses a cell for each town, largest first. A town far from any land turns its cell into an
/// islet.
fn place_towns(map: &mut Map, towns: &[Town], place: impl Fn(Vec2) -> Vec2) -> Vec<Cell> {
    let grid = Grid::of(map);
    let mut order: Vec<usize> = (0..towns.len()).collect();
    order.sort_by_key(|&town| std::cmp::Reverse(towns[town].city.population));
    let (mut cells, mut taken) = (vec![0; towns.len()], vec![false; grid.len()]);
    for town in order {
        let at = place(towns[town].at);
        let free = |cell: Cell| !taken[cell as usize];
        let dry = |cell| free(cell) && map.biome(cell).is_land();
        let shore = |cell| dry(cell) && grid.neighbours(cell).any(|n| !map.biome(n).is_land());
        let harbour = grid
            .nearest(at, MAX_SHIFT_CELLS, shore)
            .filter(|_| towns[town].is_port);
        let cell = harbour
            .or_else(|| grid.nearest(at, MAX_SHIFT_CELLS, dry))
            .or_else(|| grid.nearest(at, f32::MAX, free))
            .unwrap_or_default();
        if !map.biome(cell).is_land() {
            map.biomes.0[cell as usize] = Biome::Grassland as i16;
            map.altitude.0[cell as usize] = map.altitude[cell].max(0);
        }
        (cells[town], taken[cell as usize]) = (cell, true);
    }
    cells
}

/// Adds the outline's kingdoms and cities. They count as the game master's own, so turns never ruin
/// or rewrite them.
fn add_kingdoms_and_cities(
    world: &mut World,
    outline: &Outline,
    cells: &[Cell],
    lore: &Lore,
    mut dice: Dice,
) {
    let Some(map) = world.map.clone() else { return };
    let (terrain, language) = (Terrain::of(&map), world.language());
    let theme = Theme::of(world, lore);
    let mut cultures = realms::cultures(lore, &theme, dice.stream("cultures"));
    for given in &outline.kingdoms {
        let culture = lore.culture.iter().find(|it| it.key == given.tongue);
        let culture = culture.or_else(|| cultures.draw(|_| true));
        let drawn = realms::kingdom(culture, None, language);
        world.kingdoms.add(Kingdom {
            tongue: drawn.tongue,
            culture: match given.culture.as_str() {
                "" => drawn.culture,
                name => format!("{name}: {}", drawn.culture),
            },
            ..given.clone()
        });
    }
    for (town, &cell) in outline.towns.iter().zip(cells) {
        let drawn = setting::leaned(
            realms::city(&terrain, cell, town.is_capital, &mut dice),
            &theme,
        );
        let kingdom = &mut world.kingdoms[town.kingdom];
        let row = world.cities.add(City {
            kingdom: kingdom.id.clone(),
            cell: Some(cell),
            normal_population: town.city.population,
            now: drawn.now,
            normal: drawn.normal,
            ..town.city.clone()
        });
        kingdom.cities.push(world.cities[row].id.clone());
        if town.is_capital {
            kingdom.capital = Some(world.cities[row].id.clone());
        }
    }
}
