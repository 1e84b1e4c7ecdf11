//! The land between the cities: its lairs and their monsters.

use std::collections::HashMap;

use rng::Dice;

use super::NameGenerator;
use super::fill::Strays;
use crate::geography::sites::Terrain;
use crate::lore::{Deck, Facts, Fit, Lore, Narrator, Needs, Species, Tags};
use crate::model::*;
use crate::story::passage::Passage;
use crate::story::state::land_tags;
use crate::story::theme::Theme;

/// The highest level of monster in each of a city's lairs: one for a new party, one to grow into.
const LAIR_LEVELS: [u32; 2] = [4, 20];
/// A creature of this level or more can be made a match for a party of any.
const FEARSOME_FROM: u32 = 5;

/// Gives each of `cities` its lairs, and the world the monsters that live in them.
pub fn add_lairs(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    cities: Vec<usize>,
    dice: Dice,
) {
    let theme = Theme::of(world, lore);
    let mut bestiary = Deck::themed(&lore.monster, 0, dice.stream("monsters"), &|it| match theme
        .fit(&Needs::default(), it.is_spared_by(&theme.bans))
    {
        Fit::Plain if Tags::nature(&it.nature).meets(theme.monsters()) => Fit::Favoured,
        fit => fit,
    });
    let known = world
        .monsters
        .iter()
        .map(|known| (known.name.clone(), known.id.clone()));
    let mut recorded: HashMap<String, MonsterId> = known.collect();
    let mut strays = Strays::of(world, lore);
    let tenant = |world: &mut World, tags, lair: usize| {
        let levels = world.premise.levels(lair > 0);
        let (least, most) = levels.map_or((0, LAIR_LEVELS[lair]), |it| it.into_inner());
        if let Some(own) = strays.take(tags, most) {
            return Some(own);
        }
        // The lore has few creatures of the highest levels, so lesser ones are made stronger.
        let floors = [least, least.min(FEARSOME_FROM), 0].into_iter();
        let floors = floors.skip((least > 2 * FEARSOME_FROM).into());
        let species = { floors }.find_map(|floor| {
            bestiary.draw(|it: &Species| {
                it.habitat.meets(tags) && (floor..=most).contains(&it.level.into())
            })
        })?;
        let monster = species.monster(lore, world, lair > 0);
        let id = recorded.entry(monster.name.clone()).or_insert_with(|| {
            let row = world.monsters.add(monster);
            world.monsters[row].id.clone()
        });
        Some(id.clone())
    };
    lay(
        world,
        lore,
        name_generator,
        cities,
        LAIR_LEVELS.len(),
        dice,
        tenant,
    );
}

/// Gives each city of an imported world a lair for one of the monsters that it already has.
pub fn add_lairs_for_existing_monsters(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    dice: Dice,
) {
    let monsters: Vec<_> = world
        .monsters
        .iter()
        .map(|m| (m.id.clone(), hinted(lore, &m.habitat)))
        .collect();
    let mut deck = Deck::new(&monsters, dice.stream("monsters"));
    let cities = (0..world.cities.len()).collect();
    lay(
        world,
        lore,
        name_generator,
        cities,
        1,
        dice,
        |_, tags, _| {
            let at_home =
                deck.draw(|(_, biome)| biome.is_some_and(|biome| Tags::biome(biome).meets(tags)));
            at_home
                .or_else(|| deck.draw(|_| true))
                .map(|(id, _)| id.clone())
        },
    );
}

/// The biome that the game master's description seems to mean.
pub fn hinted(lore: &Lore, words: &str) -> Option<Biome> {
    let words = fold(words);
    words.split([' ', '-', ',']).find_map(|word| {
        let meant = lore
            .biome
            .iter()
            .find(|biome| biome.hints.0.iter().any(|hint| word.starts_with(hint)));
        meant.map(|biome| biome.key)
    })
}

fn lay(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    cities: Vec<usize>,
    per_city: usize,
    dice: Dice,
    mut tenant: impl FnMut(&mut World, Tags, usize) -> Option<MonsterId>,
) {
    let Some(map) = world.map.clone() else { return };
    let terrain = Terrain::of(&map);
    let mut narrator = Narrator::new(lore.parts(), dice.stream("parts"));
    let theme = Theme::of(world, lore);
    let mut sites = Deck::themed(&lore.lair, 1, dice.stream("sites"), &|it| {
        theme.fit(
            &it.needs,
            theme.bans.spare(&it.name) && theme.bans.spare(&it.text),
        )
    });
    let mut busy = vec![false; terrain.grid.len()];
    world
        .routes
        .iter()
        .flat_map(|route| &route.cells.0)
        .for_each(|&cell| busy[cell as usize] = true);
    for row in cities {
        let mut dice = dice.nth(row as u64);
        let city = &world.cities[row];
        let (id, culture) = (
            city.id.clone(),
            name_generator.culture(world.kingdoms.get(&city.kingdom)),
        );
        let Some(seat) = city.cell else { continue };
        let mut keep_clear = vec![seat];
        for lair in 0..per_city {
            let point = |cell| terrain.grid.point(cell);
            let room = |cell| {
                keep_clear
                    .iter()
                    .map(|&other| point(other).distance(point(cell)))
                    .fold(6.0, f32::min)
            };
            let own = |&cell: &Cell| {
                map.provinces[cell] == map.provinces[seat] && map.biome(cell).is_land()
            };
            // In an archipelago the greater lair lies across the water, if the city holds land there.
            let is_overseas = |&cell: &Cell| {
                let midway = terrain.grid.cell_at(point(cell).midpoint(point(seat)));
                map.biome(midway) == Biome::Sea
            };
            let mut spots: Vec<Cell> = Vec::new();
            if lair > 0 && map.shape == Some(LandShape::Archipelago) {
                spots.extend(
                    terrain
                        .grid
                        .disc(seat, 16.0)
                        .filter(own)
                        .filter(is_overseas),
                );
            }
            if spots.is_empty() {
                spots.extend(terrain.grid.disc(seat, 10.0).filter(own));
            }
            let remote = |&cell: &Cell| {
                // Most cells are at least 6 away, and 6⁶ is 46,656, so the power is skipped for
                // them.
                let room = Some(room(cell)).filter(|&room| room < 6.0);
                room.map_or(46_656.0, |room| libm::powf(room, 6.0))
                    * if busy[cell as usize] { 0.01 } else { 1.0 }
            };
            let cell = dice.pick_weighted(&spots, remote).copied().unwrap_or(seat);
            keep_clear.push(cell);
            let facts = Facts::default().and(land_tags(&terrain, cell) | theme.tags);
            let Some(site) = sites.draw(|site| site.needs.met(&facts)) else {
                continue;
            };
            let mut passage = Passage::new(world, lore, &mut narrator);
            let passage = passage.in_city(row).with_tags(facts.tags);
            passage.with_name(name_generator.legend(culture, &mut dice));
            let Some(place) = super::places::place(passage, site) else {
                continue;
            };
            let Some(monster) = tenant(world, facts.tags, lair) else {
                continue;
            };
            world.places.add(Place {
                city: id.clone(),
                cell: Some(cell),
                monster: Some(monster),
                ..place
            });
        }
    }
}
